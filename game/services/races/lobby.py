"""A race before it begins: making one, joining it, being there, and the start."""

from collections.abc import Collection
from datetime import timedelta
from random import SystemRandom

from django.db import transaction
from django.utils import timezone

from game.engine.states import GRADES
from game.models import Difficulty, Phase, Race, Racer, Shelf
from game.models.codes import tidy_code
from game.models.race import LOBBY_LIFE, TIME_LIMIT
from game.runtime import limits, messages, news
from game.runtime.refusal import Refusal
from game.services.deals import bank
from game.services.enrolment import as_player

FEWEST, MOST = 2, 8
COUNTDOWN = timedelta(seconds=5)
PRESENCE = timedelta(seconds=12)
# Someone who is reloading, or sending the link from another app, keeps their place this long.
_AWAY = timedelta(minutes=1)


def find(typed_code: str, *, lock: bool = False) -> Race:
    races = Race.objects.select_for_update() if lock else Race.objects.all()
    race = races.filter(code=tidy_code(typed_code)).first()
    if race is None:
        raise Refusal("not_found", messages.NO_RACE)
    if race.phase is Phase.EXPIRED:
        raise Refusal("not_found", messages.RACE_EXPIRED)
    return race


def racer_of(race: Race, player: str | None) -> Racer | None:
    return race.racers.select_related("game").filter(player=player or "").first()


def check_room(race: Race) -> None:
    """Raises `Refusal` unless a newcomer could join."""
    if race.phase is not Phase.LOBBY:
        ended = race.phase is Phase.ENDED
        raise Refusal("illegal", messages.RACE_ENDED if ended else messages.RACE_BEGUN)
    if race.racers.filter(present_until__gt=timezone.now() - _AWAY).count() >= MOST:
        raise Refusal("limit", messages.RACE_FULL)


def create(player: str, address: str, suits: int, difficulty: str) -> Racer:
    with limits.spending(limits.RACES, address), as_player(player, address):
        return join(player, Race.objects.create(suits=suits, difficulty=difficulty).code)


def step_out(code: str, player: str) -> None:
    Racer.objects.filter(race=code, player=player).update(present_until=timezone.now())
    news.announce(news.race_topic(code))


def delete_expired() -> None:
    # A day's delay lets a late visitor hear that it expired.
    since = timezone.now() - LOBBY_LIFE - timedelta(days=1)
    Race.objects.filter(starts_at=None, created_at__lt=since).delete()


def enter(player: str, address: str, code: str) -> Racer:
    with as_player(player, address):
        return join(player, code)


def join(player: str, code: str) -> Racer:
    """Call it within `as_player`."""
    race = find(code, lock=True)
    racer = racer_of(race, player)
    if racer is None:
        check_room(race)
        if race.racers.count() >= MOST:
            _drop_absent(race)
        racer = Racer(race=race, player_id=player)
    racer.present_until = timezone.now() + PRESENCE
    racer.save()
    news.announce(news.race_topic(race.code))
    return racer


@transaction.atomic
def start(player: str, code: str) -> Racer:
    race = find(code, lock=True)
    own = racer_of(race, player)
    if own and race.starts_at:
        return own  # The command was resent.
    present = [racer for racer in race.racers.all() if racer.connected]
    if own is None or present[:1] != [own]:
        raise Refusal("illegal", messages.NOT_HOST)
    if len(present) < FEWEST:
        raise Refusal("illegal", messages.TOO_FEW)
    race.starts_at = timezone.now() + COUNTDOWN
    race.deal = bank.take_reserved(
        race.suits,
        SystemRandom().sample(GRADES, len(GRADES))
        if race.difficulty == Difficulty.RANDOM
        else [race.difficulty],
        Shelf.RACE,
        opens_at=race.starts_at,
        contested_until=race.starts_at + TIME_LIMIT,
    )
    if race.deal is None:
        raise Refusal("unavailable", messages.NO_RACE_DEAL, reason="bank_empty")
    race.save()
    _drop_absent(race)
    news.announce(news.race_topic(race.code))
    return own


def keep_present(code: str, players: Collection[str]) -> None:
    now = timezone.now()
    fading = Racer.objects.filter(
        race=code, player__in=players, present_until__lt=now + PRESENCE / 2
    )
    if fading.exists():
        fading.update(present_until=now + PRESENCE)
        Race.objects.filter(code=code).update(visited_at=now)


def _drop_absent(race: Race) -> None:
    race.racers.filter(present_until__lte=timezone.now() - _AWAY).delete()
