from contextlib import suppress
from itertools import accumulate, product
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from game.engine.deal import DEAL_SIZE, parse_deal
from game.engine.errors import Illegal
from game.engine.line import Line
from game.engine.moves import (
    PACKED_WIDTH,
    STOCK_DEAL,
    TableMove,
    format_route,
    pack,
    parse_move,
    parse_route,
    unpack,
)
from game.engine.position import COLUMNS, RUN_LENGTH, opening
from game.engine.rules import legal_moves, play
from tests.engine.drawing import places
from tests.engine.games import lines, seeded, wander


def positions(line):
    return list(accumulate(line.moves(), play, initial=opening(line.deal)))


@seeded
@given(lines())
def test_each_of_the_104_cards_is_always_in_exactly_one_place(line):
    for position in positions(line):
        assert places(position) == list(range(DEAL_SIZE))


@seeded
@given(lines())
def test_no_column_ends_face_down_and_the_score_is_never_negative(line):
    for position in positions(line):
        assert all(cards or not hidden for hidden, cards in position.columns)
        assert position.score >= 0


@seeded
@given(lines())
def test_undo_restores_every_position_exactly_and_redo_returns(line):
    undone = line
    for ply, position in reversed(list(enumerate(positions(line)))):
        undone = undone.goto(ply)
        assert undone.position == position
    assert undone.goto(line.plies) == line


@seeded
@given(lines(), st.integers(0, 2**32))
def test_playing_on_after_undo_is_like_never_having_made_the_undone_moves(line, seed):
    ply = Random(seed).randint(0, line.plies)
    branched = wander(line.goto(ply), 20, Random(seed))
    fresh = wander(Line.of(line.deal, line.moves(0, ply)), 20, Random(seed))
    assert branched.position == fresh.position
    if branched.ply > ply:
        assert branched == fresh


@seeded
@given(lines())
def test_the_legal_list_is_exactly_what_is_accepted(line):
    columns, counts = range(-1, COLUMNS + 1), range(-1, RUN_LENGTH + 2)
    accepted = []
    for move in [STOCK_DEAL, *(TableMove(*parts) for parts in product(columns, columns, counts))]:
        with suppress(Illegal):
            play(line.position, move)
            accepted.append(move)
    assert sorted(legal_moves(line.position), key=str) == sorted(accepted, key=str)


@seeded
@given(lines())
def test_a_game_survives_being_written_down(line):
    deal = parse_deal(str(line.deal))
    assert Line.of(deal, parse_route(format_route(line.moves()))) == line
    assert Line.of(deal, unpack(line.packed)) == line


def test_every_move_round_trips_in_notation_and_packed():
    parts = product(range(COLUMNS), range(COLUMNS), range(1, RUN_LENGTH + 1))
    for move in [STOCK_DEAL, *(TableMove(*part) for part in parts)]:
        assert parse_move(str(move)) == move
        assert len(pack(move)) == PACKED_WIDTH
        assert list(unpack(pack(move))) == [move]
