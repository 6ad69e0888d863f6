from random import Random

import pytest

from game.engine.deal import SUIT_COUNTS, parse_deal, shuffled
from game.engine.line import Line
from game.engine.moves import TableMove, parse_route
from game.engine.position import opening
from game.engine.rules import play, play_route
from game.solver.expert.network import NETWORK
from game.solver.expert.plan import plan
from game.solver.expert.player import QUICK, decisions, play_out, searcher_for
from game.solver.expert.search import Searcher
from game.solver.expert.shortcut import to_first_card
from game.solver.expert.sight import Sight, carrying, sight_of
from game.solver.expert.trial import reshuffled
from game.solver.expert.weights import FOLDER, read_network, write_network
from tests.support.games import LOST


def start(suits, seed):
    return opening(shuffled(suits, Random(seed)))


def unseen(position):
    return len(position.stock) + sum(len(column.hidden) for column in position.columns)


@pytest.mark.parametrize(("suits", "least"), [(1, 36), (2, 26), (4, 10)])
def test_even_a_quick_expert_wins_often_and_its_routes_replay(suits, least):
    wins = 0
    for seed in range(40):
        won, route = play_out(start(suits, seed), suits, QUICK)
        assert play_route(start(suits, seed), route).won == won
        wins += won
    assert wins >= least


@pytest.mark.parametrize("suits", SUIT_COUNTS)
def test_reshuffling_the_unseen_cards_changes_no_move_until_one_is_seen(suits):
    position, rng = start(suits, 1), Random(0)
    for moves, reached in decisions(position, suits, QUICK):
        assert next(decisions(reshuffled(position, rng), suits, QUICK))[0] == moves
        assert unseen(play_route(position, moves[:-1])) == unseen(position)
        position = reached


def test_a_reshuffle_moves_the_unseen_cards_and_forgets_where_they_lay():
    position = start(4, 0)
    other = reshuffled(position, Random(1))
    assert other.stock != position.stock
    assert sight_of(other, 4) == sight_of(position, 4)
    stocks = [reshuffled(each, Random(2)).stock for each in (position, other)]
    assert [card.name for card in stocks[0]] == [card.name for card in stocks[1]]


def test_a_search_owes_nothing_to_the_ones_before_it():
    position = start(4, 2)
    for moves, reached in decisions(position, 4, QUICK):
        assert plan(Searcher(searcher_for(4).network), sight_of(position, 4), QUICK).moves == moves
        position = reached


def test_it_gives_up_at_a_dead_end():
    line = Line.of(parse_deal(LOST["deal"]), parse_route(LOST["moves"]))
    assert play_out(line.position, 1) == (False, ())


def test_no_table_comes_twice_in_a_game():
    for seed in range(10):
        position = start(2, seed)
        seen = {sight_of(position, 2)}
        for move in play_out(position, 2, QUICK).route:
            position = play(position, move)
            assert sight_of(position, 2) not in seen
            seen.add(sight_of(position, 2))


def test_four_groups_are_carried_through_two_empty_columns():
    sequence = bytes([8, 16 + 7, 6, 16 + 5])
    sight = Sight((sequence, bytes([9]), b"", b""), 0, 2)
    for move in carrying(sight.sketch, 0, 1, 4):
        onto = sight.sketch[move.target]
        assert move.count == 1
        assert not onto or onto[-1] % 16 == sight.sketch[move.source][-1] % 16 + 1
        sight = sight.after(move)
    assert sight.sketch == (b"", bytes([9]) + sequence, b"", b"")


def test_moves_that_can_wait_are_left_until_a_card_has_been_seen():
    moves = parse_route("0>1:1 2>3:1 0>4:1 0>5:1 6>2:1")
    turns = [None, None, None, 0, 6]
    assert to_first_card(moves, turns, ()) == (TableMove(2, 3, 1), TableMove(6, 2, 1))
    assert to_first_card(moves, turns, {6}) == parse_route("0>1:1 0>4:1 0>5:1")
    assert to_first_card(moves, [None] * 5, ()) == moves


def test_the_weights_are_small_and_survive_being_written(tmp_path):
    assert sum(path.stat().st_size for path in FOLDER.iterdir()) < 1_000_000
    write_network(read_network(4), 4, tmp_path)
    assert (tmp_path / "4-suit.bin").read_bytes() == (FOLDER / "4-suit.bin").read_bytes()
    assert read_network(4, tmp_path).dtype == NETWORK


def test_a_damaged_network_is_refused(tmp_path):
    (tmp_path / "4-suit.bin").write_bytes((FOLDER / "4-suit.bin").read_bytes()[:-2])
    with pytest.raises(ValueError, match="does not hold a network"):
        read_network(4, tmp_path)
