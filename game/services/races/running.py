"""Advancing a race from its start: dealing, giving up, and the end.

No process owns a race or a timer. Its feeds and the worker all advance it, so a restarted server
loses nothing.
"""

from datetime import timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone

from game.engine.kinds import Kind
from game.engine.states import UNFINISHED, Status
from game.models import Phase, Race, Racer
from game.models.game import Cutoff
from game.models.race import TIME_LIMIT
from game.runtime import messages
from game.runtime.refusal import Refusal
from game.services.play import actions
from game.services.play.seat import act_now
from game.services.races import absence, lobby, places
from game.store import rows
from game.store.record import SavedGame


def advance(code: str) -> None:
    """Does whatever the clock has made due."""
    race = Race.objects.get(code=code)
    if race.phase is not Phase.RUNNING:
        return
    if race.racers.filter(game=None, player__isnull=False).exists():
        _deal(code)
    racers = list(race.racers.select_related("game").defer("game__moves"))
    absence.note(race, racers)
    if cutoff := _cutoff(race, racers):
        ending = partial(actions.cut_off, cutoff.value, TIME_LIMIT // timedelta(milliseconds=1))
        for racer in racers:
            if racer.is_playing:
                _end(racer, ending)
    # The last game to finish ends the race, unless it went with its player's data.
    if not race.racers.filter(game__status__in=UNFINISHED, player__isnull=False).exists():
        with transaction.atomic():
            places.settle(Race.objects.select_for_update().get(code=code))


def advance_all() -> None:
    begun = Race.objects.filter(ended_at=None, starts_at__lte=timezone.now())
    for code in list(begun.values_list("code", flat=True)):
        advance(code)
    lobby.delete_expired()


def take_seat(player: str, code: str) -> SavedGame | None:
    """The player's game in the race, if it has been dealt and not given up."""
    advance(code)
    own = Racer.objects.filter(race=code, player=player).values_list("game", flat=True).first()
    game = act_now(player, own, actions.sit_down) if own else None
    if game is None or game.record.status is Status.GIVEN_UP:
        return None
    return SavedGame(game.record, str(game.line.deal), game.line.packed)


def resign(player: str, code: str) -> Racer:
    race = lobby.find(code)
    advance(race.code)
    racer = lobby.racer_of(race, player)
    if racer is None or racer.game_id is None:
        raise Refusal("illegal", messages.NOT_RACING)
    _end(racer, actions.give_up)
    return racer


def _cutoff(race: Race, racers: list[Racer]) -> Cutoff | None:
    now, deadline = timezone.now(), absence.deadline(race, racers)
    if deadline and deadline <= now and not race.is_overdue_at(deadline):
        return Cutoff.ABSENCE
    return Cutoff.TIME if race.is_overdue_at(now) else None


def _end(racer: Racer, ending: actions.Action) -> None:
    if racer.player_id and racer.game_id:
        act_now(racer.player_id, racer.game_id, ending)


@transaction.atomic
def _deal(code: str) -> None:
    race = Race.objects.select_for_update().get(code=code)
    assert race.deal
    assert race.starts_at
    began = round(race.starts_at.timestamp() * 1000)
    for racer in race.racers.filter(game=None, player__isnull=False):
        assert racer.player_id
        record = rows.fresh_record(
            racer.player_id, race.deal, kind=Kind.RACE, race=code, ticked_at=began
        )
        if rows.insert(SavedGame(record, race.deal.cards, "")):
            Racer.objects.filter(pk=racer.pk).update(game=record.id)
