"""A player who looks no moves ahead, sees only the face-up cards, and never undoes."""

from game.engine.moves import STOCK_DEAL, Move, TableMove
from game.engine.position import Position
from game.engine.rules import group_size, legal_moves
from game.engine.view import View, visible


def beginners_move(position: Position) -> Move | None:
    """The most appealing move, and a deal from the stock only when there is none."""
    if moves := appealing_moves(position):
        return moves[0]
    return STOCK_DEAL if position.stock else None


def appealing_moves(position: Position) -> list[TableMove]:
    """Those that look like progress, the most appealing first."""
    view = visible(position)
    moves = [move for move in legal_moves(position) if isinstance(move, TableMove)]
    moves = [move for move in moves if _is_progress(view, move)]
    return sorted(moves, key=lambda move: _appeal(view, move), reverse=True)


def _is_progress(view: View, move: TableMove) -> bool:
    """A whole group, to a better place than it has. So it never goes in a circle."""
    hidden, cards = view.columns[move.source]
    target = view.columns[move.target].cards
    if move.count < group_size(cards):
        return False
    if move.count == len(cards):
        return bool(target or hidden)
    head, under = cards[-move.count], cards[-move.count - 1]
    return under.rank != head.rank + 1 or bool(target and head.continues(target[-1]))


def _appeal(view: View, move: TableMove) -> tuple[bool, bool, int]:
    """Its own suit first, an empty column last, and high cards before low ones."""
    head = view.columns[move.source].cards[-move.count]
    target = view.columns[move.target].cards
    return bool(target and head.continues(target[-1])), bool(target), head.rank
