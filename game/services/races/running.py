"""A race from its start: dealing, the standings, giving up, and the end.

Nothing here waits on a timer. Whoever looks at a race brings it up to date, so a restarted server
loses nothing.
"""

import math
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone

from game.models import Deal, Game, Kind, Phase, Race, Racer, Status
from game.models.race import TIME_LIMIT
from game.runtime import messages
from game.runtime.refusal import Refusal
from game.runtime.threads import in_sql
from game.services.play import actions
from game.services.play.livegame import LiveGame
from game.services.play.seat import Seat
from game.services.races import lobby
from game.store import current_store, rows
from game.store.record import Record, SavedGame, fresh_record


@dataclass(frozen=True)
class Progress:
    """All that racers learn of one another."""

    status: Status
    runs: int
    hidden: int
    stock: int
    score: int
    # The time of a win.
    ms: int | None


@dataclass(frozen=True)
class Standing:
    id: int
    name: str
    connected: bool
    host: bool
    place: int | None
    progress: Progress | None
    # Once the race has ended.
    replay: str | None


@dataclass(frozen=True)
class Standings:
    race: Race
    racers: list[Standing]


async def standings(code: str) -> Standings:
    race, racers = await in_sql(_deal_if_due, code)
    if race.phase is Phase.RUNNING and race.is_overdue_at(timezone.now()):
        for racer in racers:
            await _give_up(racer)
        race, racers = await in_sql(_deal_if_due, code)
    games = {racer.pk: await _game_of(racer) for racer in racers}
    done = all(
        game is None or game.status in (Status.WON, Status.GIVEN_UP) for game in games.values()
    )
    if race.phase is Phase.RUNNING and done:
        race, racers = await in_sql(_end, code)
    return Standings(race, _rank(race, racers, games))


async def take_seat(seat: Seat, code: str) -> LiveGame | None:
    """The player's game in the race, if it has been dealt and not given up."""
    _, racers = await in_sql(_deal_if_due, code)
    own = next((racer.game_id for racer in racers if racer.player_id == seat.player), None)
    if own is None or await seat.open(own) is None:
        return None
    return await seat.act(own, None, actions.sit_down)


async def resign(player: str, code: str) -> Racer:
    race = await in_sql(lobby.find, code)
    racer = await in_sql(lobby.racer_of, race, player)
    if racer is None or racer.game_id is None:
        raise Refusal("illegal", messages.NOT_RACING)
    await _give_up(racer)
    return racer


async def end_overdue() -> None:
    overdue = Race.objects.filter(ended_at=None, starts_at__lte=timezone.now() - TIME_LIMIT)
    for code in await in_sql(lambda: list(overdue.values_list("code", flat=True))):
        await standings(code)
    await in_sql(lobby.delete_expired)


def _rank(
    race: Race, racers: list[Racer], games: dict[int, Record | Game | None]
) -> list[Standing]:
    def order(racer: Racer) -> tuple[float, ...]:
        game = games[racer.pk]
        if game is None:
            return (math.inf, math.inf)
        return (racer.finish or math.inf, -game.runs, game.hidden, -game.score)

    host = next((racer for racer in racers if racer.connected), None)
    ended = race.phase is Phase.ENDED
    found = []
    for racer in sorted(racers, key=order):
        game = games[racer.pk]
        found.append(
            Standing(
                id=racer.pk,
                name=racer.player.name if racer.player else messages.NAMELESS,
                connected=racer.connected,
                host=racer == host and race.starts_at is None,
                place=1 + sum(order(other) < order(racer) for other in racers) if game else None,
                progress=_progress(game) if game else None,
                replay=game.id if ended and game and game.ply and racer.player else None,
            )
        )
    return found


def _progress(game: Record | Game) -> Progress:
    ms = game.clock_ms if game.status == Status.WON else None
    return Progress(Status(game.status), game.runs, game.hidden, game.stock, game.score, ms)


async def _game_of(racer: Racer) -> Record | Game | None:
    """The live game, since its checkpoint lags; or the row, if that is final."""
    row = racer.game
    if row is None or racer.player_id is None or row.status in (Status.WON, Status.GIVEN_UP):
        return row
    saved = await current_store().load(racer.player_id, row.id)
    if saved and saved.record.finished:
        # Its place was written after the racers were read.
        await in_sql(racer.refresh_from_db, fields=["finish"])
    return saved.record if saved else row


async def _give_up(racer: Racer) -> None:
    if racer.player_id and racer.game_id:
        await Seat(racer.player_id).act_aside(racer.game_id, actions.give_up)


def _read(code: str) -> tuple[Race, list[Racer]]:
    race = Race.objects.select_related("rematch").get(code=code)
    return race, list(race.racers.select_related("player", "game").defer("game__moves"))


def _deal_if_due(code: str) -> tuple[Race, list[Racer]]:
    race, racers = _read(code)
    if race.phase is Phase.RUNNING and any(r.player_id and not r.game_id for r in racers):
        _deal(code)
        return _read(code)
    return race, racers


@transaction.atomic
def _deal(code: str) -> None:
    race = Race.objects.select_for_update().get(code=code)
    assert race.deal
    assert race.starts_at
    began = round(race.starts_at.timestamp() * 1000)
    for racer in race.racers.filter(game=None, player__isnull=False):
        assert racer.player_id
        record = fresh_record(
            racer.player_id, race.deal, kind=Kind.RACE, race=code, ticked_at=began
        )
        rows.insert(SavedGame(record, race.deal.cards, ""))
        Racer.objects.filter(pk=racer.pk).update(game=record.id)


@transaction.atomic
def _end(code: str) -> tuple[Race, list[Racer]]:
    now = timezone.now()
    if Race.objects.filter(code=code, ended_at=None).update(ended_at=now):
        Deal.objects.filter(race=code).update(contested_until=now)
    return _read(code)
