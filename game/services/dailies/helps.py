"""What a player's other games on a daily add to the helps of one.

A help is a hint, or a card that was seen and then taken back. Leaving a game for another takes back
every card that it had shown.
"""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from game.engine.deal import parse_deal
from game.engine.kinds import Kind
from game.engine.moves import unpack
from game.engine.position import opening
from game.engine.rules import play_route
from game.engine.view import unseen
from game.models import Game, KeptBatch
from game.models.game import GameQuerySet
from game.services.play import actions
from game.services.play.livegame import LiveGame
from game.services.play.seat import act_now
from game.store.current import current_store


class Elsewhere(NamedTuple):
    hints: int
    seen: frozenset[int]

    def helps_with(self, hints: int, taken_back: Iterable[int]) -> int:
        return hints + self.hints + len(self.seen.union(taken_back))


def in_games(others: GameQuerySet, kept_by: Iterable[str], deal: str) -> Elsewhere:
    """It adds the hints of the lines that those players made offline and that became no game."""
    kept = KeptBatch.objects.filter(player__in=kept_by, deal=deal)
    hints = sum(words.split().count("hint") for words in kept.values_list("commands", flat=True))
    rows = list(others.select_related("deal"))
    # A row lags behind the live game.
    live = current_store().peek([(row.player_id or "", row.id) for row in rows if row.is_open])
    seen: set[int] = set()
    for row in rows:
        newer = live.get(row.id)
        game, packed = (newer.record, newer.packed) if newer else (row, row.moves)
        start = opening(parse_deal(row.deal.cards))
        seen.update(game.taken_back, unseen(start) - unseen(play_route(start, unpack(packed))))
        hints += game.hints
    return Elsewhere(hints, frozenset(seen))


def beside(player: str, deal: str, game_id: str) -> Elsewhere:
    return in_games(
        Game.objects.filter(player=player, deal=deal).exclude(id=game_id), [player], deal
    )


def note_elsewhere(player: str, deal: str | None = None) -> None:
    """Brings the count that the table shows up to date. Ranking adds it up anew."""
    games = Game.objects.current().filter(player=player, kind=Kind.DAILY)
    ranked = games.filter(deal__daily__results__player=player).values("id")
    waiting = (games.filter(deal=deal) if deal else games).exclude(id__in=ranked)
    for game_id, code in list(waiting.values_list("id", "deal")):
        if any(found := beside(player, code, game_id)):
            act_now(player, game_id, partial(_note, found))


def _note(found: Elsewhere, game: LiveGame, now: int) -> LiveGame:
    record, seen = game.record, tuple(sorted(found.seen))
    if record.finished or (record.hints_elsewhere, record.seen_elsewhere) == (found.hints, seen):
        return game
    return actions.note(game, now, hints_elsewhere=found.hints, seen_elsewhere=seen)
