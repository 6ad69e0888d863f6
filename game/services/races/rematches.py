"""Rematches. A party's races form a chain, and whoever asks is led to its end."""

from game.models import Phase, Race, Racer
from game.runtime import limits, messages, news
from game.runtime.refusal import Refusal
from game.services.enrolment import as_player
from game.services.races import lobby


def ask(player: str, address: str, code: str) -> Racer:
    """The player's place in the party's next race. Whoever asks first makes its lobby."""
    with limits.spending(limits.RACES, address), as_player(player, address):
        race = lobby.find(code, lock=True)
        own = lobby.racer_of(race, player)
        if own is None or not own.is_done:
            raise Refusal("illegal", messages.NO_REMATCH)
        # Each race stays locked, so the last one cannot start before the player is in it.
        while not _has_place_for(race := _next(race), player):
            pass
        return lobby.join(player, race.code)


def asked_from(race: Race, player: str | None) -> str | None:
    """The race whose rematch the player may ask for here: this one, or the one that led to it."""
    own = lobby.racer_of(race, player)
    if own is None:
        own = Racer.objects.filter(race__rematch=race, player=player or "").first()
    return own.race_id if own and own.is_done else None


def _next(race: Race) -> Race:
    following = Race.objects.select_for_update().filter(code=race.rematch_id or "").first()
    if following is None or following.phase is Phase.EXPIRED:
        following = Race.objects.create(suits=race.suits, difficulty=race.difficulty)
        Race.objects.filter(code=race.code).update(rematch=following)
        news.announce(news.race_topic(race.code))
    return following


def _has_place_for(race: Race, player: str) -> bool:
    if race.phase is Phase.LOBBY:
        return True
    own = lobby.racer_of(race, player)
    return own is not None and not own.is_done and race.phase is not Phase.ENDED
