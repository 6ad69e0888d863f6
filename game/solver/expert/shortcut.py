"""The part of a line that is played: the fewest of its moves that turn a card.

The other moves can wait until that card has been seen, and it may suggest better ones.
"""

from collections.abc import Collection, Sequence

from game.engine.moves import TableMove
from game.engine.position import COLUMNS


def to_first_card(
    moves: Sequence[TableMove], turns: Sequence[int | None], barred: Collection[int]
) -> tuple[TableMove, ...]:
    """`turns` has the column in which each move turns a card, if it turns one."""
    # A move depends only on the earlier moves of its two columns. Each bit stands for a move.
    history = [0] * COLUMNS
    turned = 0
    ways: list[int] = []
    for index, (move, turn) in enumerate(zip(moves, turns, strict=True)):
        needed = history[move.source] | history[move.target] | 1 << index
        history[move.source] = history[move.target] = needed
        if turn is not None:
            if not needed & turned and not (ways and turn in barred):
                ways.append(needed)
            turned |= 1 << index
    shortest = min(ways, key=int.bit_count, default=(1 << len(moves)) - 1)
    return tuple(move for index, move in enumerate(moves) if shortest >> index & 1)
