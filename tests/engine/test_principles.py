import pytest

from game.engine.cards import parse_card
from game.engine.moves import parse_route
from game.engine.principles import Outcome, Principle, Reason, main_reason, reasons
from game.engine.sketch import UNKNOWN, byte_of

SPADES = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
# A table, with # for a face-down card; the better line; the other; and where the principle shows.
EXAMPLES = {
    Principle.COMPLETE_RUN: (f"{SPADES} | 9H AS | 2H", "1>0:1", "1>2:1", 0),
    Principle.TURN_CARD: ("9H 5S | # 5H | 6C", "1>2:1", "0>2:1 d", 1),
    Principle.KINGS_WAIT: ("# KS | # 4H | ", "1>2:1", "0>2:1", 2),
    Principle.KEEP_COLUMN: ("# 5S | 6H | ", "0>1:1", "0>2:1", 2),
    Principle.EMPTY_COLUMN: ("5S | 9C 5H | 6C", "0>2:1", "1>2:1", 0),
    Principle.USE_COLUMN: ("KC 6S 5H | 7S | | # 2C", "0>2:1 0>1:1 2>1:1 3>2:1", "3>2:1", 2),
    Principle.TIDY_FIRST: ("6H 5S | 6S", "0>1:1 d", "d", 1),
    Principle.SAME_SUIT: ("# 5S | 6H | 6S", "0>2:1", "0>1:1", 2),
    Principle.HIGH_FIRST: ("# 6H | # 5S | 7C", "0>2:1", "1>0:1", 0),
    Principle.SHALLOW_PILE: ("# # # 5S | # 5H | 6C", "1>2:1", "0>2:1", 1),
    Principle.KEEP_ORDER: ("6H 5S | KC 5D | 6C", "1>2:1", "0>2:1", 1),
    Principle.FREE_RANK: ("# 5S | # 9H | 6C | TC | TD", "1>3:1", "0>2:1", 2),
    Principle.SPARE_COLUMN: ("# 5S | # # # 6H | 6C", "0>1:1", "0>2:1", 2),
    Principle.DEAL_IN_TIME: ("6H 5S | 6C", "d", "0>1:1 d", 0),
}


def outcomes(table, *routes):
    sketch = tuple(
        bytes(UNKNOWN if name == "#" else byte_of(parse_card(name, 0)) for name in column.split())
        for column in table.split("|")
    )
    return [Outcome.of(sketch, parse_route(route)) for route in routes]


@pytest.mark.parametrize("principle", EXAMPLES)
def test_a_principle_is_what_the_better_table_has_and_the_other_lacks(principle):
    table, better, other, column = EXAMPLES[principle]
    assert main_reason(*outcomes(table, better, other)) == (principle, column)
    assert reasons(*outcomes(table, better, better)) == []


def test_what_the_other_line_can_still_do_is_not_the_reason():
    lines = outcomes("# 5S | 6H | 6S | # 9D | TC", "0>2:1 3>4:1", "0>1:1")
    assert main_reason(*lines).principle == Principle.TURN_CARD
    assert main_reason(*lines, [Reason(Principle.SAME_SUIT)]) == (Principle.SAME_SUIT, 2)


def test_with_one_suit_no_line_is_better_for_following_suit():
    lines = outcomes("# 5S | KS 9S | 6S | TS", "1>3:1 0>2:1", "0>2:1")
    assert main_reason(*lines) == (Principle.KEEP_ORDER, 1)
