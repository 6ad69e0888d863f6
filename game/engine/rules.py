"""Which moves are legal, and what they do."""

from collections.abc import Iterable
from functools import reduce

from game.engine.cards import ACE
from game.engine.errors import Illegal
from game.engine.moves import STOCK_DEAL, Move, StockDeal, TableMove
from game.engine.position import COLUMNS, RUN_LENGTH, Column, Pile, Position

MOVE_COST = 1
RUN_BONUS = 100

_EACH = range(COLUMNS)
# Building a frozen dataclass costs more than finding it, and there are only about a thousand.
_MOVES = [
    [[TableMove(source, target, count + 1) for count in range(RUN_LENGTH)] for target in _EACH]
    for source in _EACH
]


def group_size(cards: Pile) -> int:
    """How many of a column's face-up cards can move together."""
    if not cards:
        return 0
    size, rank, suit = 0, cards[-1].rank, cards[-1].suit
    for card in reversed(cards):
        if card.rank != rank + size or card.suit != suit:
            break
        size += 1
    return size


def legal_moves(position: Position) -> list[Move]:
    piles = [column.cards for column in position.columns]
    free_ranks = [cards[-1].rank if cards else None for cards in piles]
    moves: list[Move] = []
    for source, rank in enumerate(free_ranks):
        if rank is None:
            continue
        size, onto = group_size(piles[source]), _MOVES[source]
        highest = rank + size
        for target, target_rank in enumerate(free_ranks):
            if target_rank is None:
                moves += onto[target][:size]
            elif rank < target_rank <= highest:
                moves.append(onto[target][target_rank - rank - 1])
    if position.stock:
        moves.append(STOCK_DEAL)
    return moves


def play(position: Position, move: Move) -> Position:
    """The position after `move` and all that it causes. Raises `Illegal`."""
    columns = list(position.columns)
    stock = position.stock
    landed: Iterable[int]
    if isinstance(move, StockDeal):
        if not stock:
            raise Illegal("the stock is empty")
        for index, (hidden, cards) in enumerate(columns):
            columns[index] = Column(hidden, (*cards, stock[index]))
        stock, landed = stock[COLUMNS:], range(COLUMNS)
    else:
        _check(position, move)
        source, target = columns[move.source], columns[move.target]
        columns[move.target] = Column(target.hidden, target.cards + source.cards[-move.count :])
        columns[move.source] = _without(source, move.count)
        landed = (move.target,)

    completed = position.completed
    score = max(0, position.score - MOVE_COST)
    for index in landed:
        cards = columns[index].cards
        if cards[-1].rank == ACE and group_size(cards) == RUN_LENGTH:
            completed += (cards[-RUN_LENGTH:],)
            columns[index] = _without(columns[index], RUN_LENGTH)
            score += RUN_BONUS
    return Position(tuple(columns), stock, completed, score)


def play_route(position: Position, route: Iterable[Move]) -> Position:
    return reduce(play, route, position)


def _check(position: Position, move: TableMove) -> None:
    if not (0 <= move.source < COLUMNS and 0 <= move.target < COLUMNS):
        raise Illegal(f"{move}: there is no such column")
    if move.source == move.target:
        raise Illegal(f"{move}: the cards are there already")
    source, target = position.columns[move.source].cards, position.columns[move.target].cards
    if not 0 < move.count <= group_size(source):
        raise Illegal(f"{move}: those cards are not a group")
    if target and target[-1].rank != source[-move.count].rank + 1:
        raise Illegal(f"{move}: {source[-move.count]} does not go on {target[-1]}")


def _without(column: Column, count: int) -> Column:
    """The column less its last cards, with a card turned if none is left face up."""
    cards = column.cards[:-count]
    if cards:
        return Column(column.hidden, cards)
    return Column(column.hidden[:-1], column.hidden[-1:])
