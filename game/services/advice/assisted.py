"""The mark that the coach leaves on a player's games. Later games inherit it as they begin."""

from game.models import Game
from game.runtime.threads import in_sql
from game.services.play import actions
from game.services.play.seat import Seat


async def mark_deal(player: str, deal: str) -> None:
    """A game that was won before the coach was asked stays unassisted."""
    for game_id in await in_sql(_mark_rows, player, deal):
        await Seat(player).act_aside(game_id, actions.mark_assisted)


async def spread_marks(player: str) -> None:
    """After a merge, one browser's coach counts against the other's open games too."""
    own = Game.objects.filter(player=player)
    coached = own.filter(assisted=True).values("deal")
    unmarked = own.unfinished().filter(deal__in=coached, assisted=False)
    for deal in await in_sql(lambda: set(unmarked.values_list("deal", flat=True))):
        await mark_deal(player, deal)


def _mark_rows(player: str, deal: str) -> list[str]:
    games = Game.objects.unfinished().filter(player=player, deal=deal, assisted=False)
    ids = list(games.values_list("id", flat=True))
    if ids:
        games.update(assisted=True)
    return ids
