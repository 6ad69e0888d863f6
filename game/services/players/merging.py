"""Making one player of two."""

from django.db.models import Q
from django.db.models.functions import Now

from game.engine.kinds import Kind
from game.engine.states import Status
from game.models import DailyResult, Game, Player
from game.runtime import messages
from game.runtime.refusal import Refusal
from game.services.dailies import ranking
from game.services.players import memberships
from game.services.puzzles import tries


def merge(own: Player, into: Player) -> None:
    """Call it in a transaction that has locked both. Raises `Refusal`."""
    # Without Redis, a first move could else land in a game that is deleted as untouched.
    list(own.games.unfinished().order_by("id").select_for_update(no_key=True).values_list("id"))
    memberships.merge(own, into)
    _merge_races(own, into)
    ranking.count_against(own, into)
    ranking.count_against(into, own)
    _merge_games(own, into)
    _merge_results(own, into)
    tries.merge(own, into)
    _merge_identities(own, into)
    own.delete()


def _merge_races(own: Player, into: Player) -> None:
    doubled = own.races.filter(race__racers__player=into, race__ended_at=None)
    if doubled.filter(race__starts_at__isnull=False).exists():
        raise Refusal("illegal", messages.SAME_RACE)
    doubled.delete()
    own.races.update(player=into)


def _merge_identities(own: Player, into: Player) -> None:
    own.kept_batches.update(player=into)
    own.forwardings.update(player=into)
    Player.objects.filter(key=into.key).update(created_at=min(own.created_at, into.created_at))
    if into.options is None and own.options is not None:
        Player.objects.filter(key=into.key).update(options=own.options)


def _merge_games(own: Player, into: Player) -> None:
    # The game that this browser was dealt on arriving must not hide the one in progress.
    untouched = own.games.filter(started_at=None, racer=None)
    untouched.filter(Q(hints=0) | ~Q(kind=Kind.DAILY), assisted=False).delete()
    # The rest stay as the only record that the coach, or a daily's hint, has been asked.
    untouched.update(status=Status.GIVEN_UP, ended_at=Now())
    Game.objects.filter(player=own).update(player=into, counted=False)


def _merge_results(own: Player, into: Player) -> None:
    # Where both have won the same daily, the first win is the ranked one.
    results = DailyResult.objects.filter(player__in=(own, into))
    dailies = set()
    for result in results.order_by("game__played_at"):
        if result.daily_id in dailies:
            result.delete()
        dailies.add(result.daily_id)
    results.update(player=into)
    # A transfer is no way out of being hidden, in either direction.
    if own.hidden or into.hidden:
        Player.objects.filter(key=into.key).update(hidden=True)
        into.results.update(hidden=True)
