"""What the strategy page says of each position is true of its cards. Columns count from one."""

import pytest

from game.engine.beginner import beginners_move
from game.engine.moves import STOCK_DEAL, TableMove
from game.engine.rules import group_size, legal_moves, play, play_route
from game.solver.expert.player import decisions
from game.web.worked_positions import WORKED_DEALS, positions


def cards(position, column):
    return " ".join(card.name for card in position.columns[column - 1].cards)


def free(position, rank):
    """The columns that end in that rank."""
    return [number for number in range(1, 11) if cards(position, number)[-2:-1] == rank]


def turned(before, after):
    pairs = enumerate(zip(before.columns, after.columns, strict=True), 1)
    return [number for number, (old, new) in pairs for _ in old.hidden[len(new.hidden) :]]


def move(source, target, count=1):
    return TableMove(source - 1, target - 1, count)


@pytest.mark.parametrize(("index", "suits"), [(0, 1), (1, 2), (2, 4)])
def test_the_experts_moves_beat_the_beginners_and_lead_to_a_win(index, suits):
    worked = positions()[index]
    assert (len(positions()), worked.line.deal.suits) == (len(WORKED_DEALS), suits)
    assert beginners_move(worked.line.position) == worked.tempting
    assert next(decisions(worked.line.position, suits))[0] == worked.better
    assert worked.better_wins > worked.tempting_wins
    assert worked.win[: len(worked.better)] == worked.better
    assert play_route(worked.line.position, worked.win).won


def test_two_eights_want_one_nine():
    worked = positions()[0]
    here, hasty = worked.line.position, play(worked.line.position, worked.tempting)
    assert (free(here, "9"), free(here, "8")) == ([1], [3, 10])
    assert (worked.tempting, turned(here, hasty)) == (move(3, 1), [3])
    assert not [each for each in legal_moves(hasty) if getattr(each, "source", None) == 9]
    assert list(worked.steps()) == [
        (10, 1, "patakasi"),
        (10, 3, "pataseiska"),
        (10, 1, "pataseiska ja patakuutonen"),
    ]
    assert (turned(here, worked.solved), cards(worked.solved, 3)) == ([10], "8S 7S")


def test_the_empty_column_can_be_had_back():
    worked = positions()[1]
    here, solved = worked.line.position, worked.solved
    assert (cards(here, 8), cards(here, 10), free(here, "2")) == ("", "AH", [])
    assert (worked.tempting, turned(here, play(here, worked.tempting))) == (move(10, 8), [10])
    swapped = play_route(here, worked.better[:3])
    assert (cards(here, 2)[-8:], cards(here, 5)) == ("TH 9H 8H", "JS TH 9S")
    assert [cards(swapped, n)[-8:] for n in (2, 5, 8)] == ["JS TH 9S", "TH 9H 8H", ""]
    assert (turned(here, solved), cards(solved, 8), free(solved, "J")) == ([5], "TH 9H 8H", [6])
    assert cards(play(solved, move(8, 6, 3)), 8) == ""


def test_a_move_that_changes_nothing_opens_a_column():
    worked = positions()[2]
    here = worked.line.position
    assert worked.tempting == STOCK_DEAL
    for each in set(legal_moves(here)) - {STOCK_DEAL}:
        after = play(here, each)
        assert turned(here, after) == []
        assert group_size(after.columns[each.target].cards) == each.count
    assert worked.better == (move(1, 5, 2), move(1, 7, 2))
    assert [cards(here, 1), cards(here, 5)[-2:], cards(here, 7)[-2:]] == ["5D 4D 3H 2H", "4S", "6D"]
    assert (turned(here, worked.solved), len(worked.solved.columns[0].hidden)) == ([1], 1)
