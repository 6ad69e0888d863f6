"""The mark that the coach leaves on a player's games. Nothing else sets `assisted`."""

from django.db import connection
from django.db.models import Q
from msgspec.structs import replace

from game.models import Game, Review
from game.services.play import actions
from game.services.play.livegame import LiveGame
from game.services.play.seat import act_now
from game.store.current import current_store
from game.store.record import Record

# A finished game keeps its result, so there its revealed review stands for the mark.
_COACHED = Q(assisted=True) | Q(review__revealed=True)
# The same for one player and deal. Every new game asks, and the ORM is slow to build it.
_ANY_COACHED = (
    f"SELECT 1 FROM {Game._meta.db_table} AS game WHERE player_id = %s AND deal_id = %s AND"
    f" (assisted OR EXISTS (SELECT 1 FROM {Review._meta.db_table}"
    " WHERE game_id = game.id AND revealed))"
)


def mark(game: LiveGame, now: int) -> LiveGame:
    """A game that was won before the coach was asked stays unassisted."""
    if game.record.assisted or game.record.finished:
        return game
    return actions.note(game, now, assisted=True, ticked_at=game.record.ticked_at and now)


def mark_deal(player: str, deal: str, held: LiveGame | None = None) -> None:
    """The marks are in SQL when this returns, which is where later games inherit them from."""
    unmarked = Game.objects.unfinished().filter(player=player, deal=deal, assisted=False)
    ids = list(unmarked.values_list("id", flat=True))
    for game_id in ids:
        act_now(player, game_id, mark, held)
    current_store().save([(player, game_id) for game_id in ids])


def inherit(record: Record) -> Record:
    """For a game that is about to begin."""
    with connection.cursor() as cursor:
        cursor.execute(_ANY_COACHED, [record.player, record.deal])
        return replace(record, assisted=record.assisted or cursor.fetchone() is not None)


def spread_marks(player: str) -> None:
    """After a merge, one browser's coach counts against the other's open games too."""
    own = Game.objects.filter(player=player)
    coached = own.filter(_COACHED).values("deal")
    unmarked = own.unfinished().filter(deal__in=coached, assisted=False)
    for deal in set(unmarked.values_list("deal", flat=True)):
        mark_deal(player, deal)
