from io import BytesIO
from random import Random

import pytest

from game.engine.deal import shuffled
from game.engine.dealfile import (
    MAX_FILE_BYTES,
    MAX_LINE_LENGTH,
    MAX_NAME_LENGTH,
    Entry,
    read_deals,
)
from game.engine.errors import Malformed
from game.engine.line import Line
from game.engine.moves import format_route
from tests.engine.games import corner_line

DEAL = shuffled(4, Random(1))
CLEAN = str(DEAL)
CARDS = [card.name for card in DEAL.cards]


def read(content):
    return read_deals(BytesIO(content.encode() if isinstance(content, str) else content))


def with_suits(symbols):
    return CLEAN.translate(dict(zip(map(ord, "SHCD"), symbols, strict=True)))


TOLERATED = {
    "clean": f"first: {CLEAN}\n",
    "lower case": f"first: {CLEAN.lower()}",
    "10 for T": f"first: {CLEAN.replace('T', '10')}",
    "black suit symbols": f"first: {with_suits('♠♥♣♦')}",
    "white suit symbols": f"first: {with_suits('♤♡♧♢')}",
    "emoji suit symbols": "first: " + with_suits([suit + "\ufe0f" for suit in "♠♥♣♦"]),
    "spaces": f"first: {' '.join(CARDS)}",
    "commas": f"first: {', '.join(CARDS)},",
    "semicolons": f"first: {';'.join(CARDS)}",
    "tabs and no-break spaces": "\tfirst :\t" + "\xa0".join(CARDS),
    "byte order mark": f"\ufefffirst: {CLEAN}",
    "byte order mark in the middle": f"# joined\n\ufefffirst: {CLEAN}",
    "UTF-16 little-endian": f"\ufefffirst: {CLEAN}\r\n".encode("utf-16-le"),
    "UTF-16 big-endian": f"\ufefffirst: {CLEAN}\r\n".encode("utf-16-be"),
    "CRLF": f"\r\nfirst: {CLEAN}\r\n",
    "CR": f"# old\rfirst: {CLEAN}\r",
    "blank lines": f"\n  \n,,,\nfirst: {CLEAN}\n\n",
    "comment lines": f"# note: a | b\n  # more\nfirst: {CLEAN}",
    "comment after the cards": f"first: {CLEAN} # note: a | b",
    "bar without moves": f"first: {CLEAN} |",
}


@pytest.mark.parametrize("form", TOLERATED)
def test_a_tolerated_form_reads_like_the_clean_one(form):
    assert read(TOLERATED[form]) == [Entry("first", Line.of(DEAL))]


@pytest.mark.parametrize("cards", [CLEAN, " ".join(CARDS)], ids=["joined", "spaced"])
@pytest.mark.parametrize("ending", ["", " # note: hard", " | d # note: hard"])
def test_a_deal_without_a_name_is_called_by_its_line_number(cards, ending):
    (entry,) = read(f"# deals\n\n{cards}{ending}")
    assert (entry.name, entry.line.deal) == ("3", DEAL)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_finnish_name_survives_the_usual_encodings(encoding):
    assert read(f"Päivän jako #2: {CLEAN}".encode(encoding))[0].name == "Päivän jako #2"


def test_deals_come_in_the_order_of_the_file_with_their_suit_counts():
    text = "\n".join(str(shuffled(suits, Random(1))) for suits in (2, 4, 1))
    assert [entry.line.deal.suits for entry in read(text)] == [2, 4, 1]


@pytest.mark.parametrize("separator", [" ", ", "])
def test_the_moves_after_a_bar_are_played(separator):
    won = corner_line("a win with 2 suits")
    moves = format_route(won.moves()).upper().replace(" ", separator)
    assert read(f"{won.deal} | {moves}") == [Entry("1", won)]


BAD = {
    "a deal has 104 cards, not 103": CLEAN[:-2],
    "a deal has 104 cards, not 105": CLEAN + "AS",
    "'XS' is not a card": "XS" + CLEAN[2:],
    "'AX' is not a card": "AX" + CLEAN[2:],
    "'A' is not a card": CLEAN + "A",
    "not a 4-suit deck (SHCD): too many KS, too few AS": CLEAN.replace("AS", "KS", 1),
    "not a 1-suit deck (S): too many AH, too few AS": with_suits("SSSS").replace("AS", "AH", 1),
    "move 2: 'x' is not a move": f"{CLEAN} | d x",
    "move 1: 0>1:2: those cards are not a group": f"{CLEAN} | 0>1:2",
    "move 6: the stock is empty": f"{CLEAN} | d d d d d d",
    "the name has control characters": f"a\x1bb: {CLEAN}",
    "a name has at most 100 characters, and no colon": f"at 12:30: {CLEAN}",
}


@pytest.mark.parametrize("cause", BAD)
@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["LF", "CRLF"])
def test_a_bad_deal_is_reported_with_its_line_and_cause(cause, newline):
    with pytest.raises(Malformed) as raised:
        read(newline.join(["# deals", CLEAN, "", BAD[cause], "also bad"]))
    assert str(raised.value) == f"line 4: {cause}"


@pytest.mark.parametrize("text", ["", "\ufeff", "# only a comment\n\n"])
def test_a_file_without_deals_is_refused(text):
    with pytest.raises(Malformed, match="no deals"):
        read(text)


def test_a_binary_file_is_refused_in_printable_words():
    with pytest.raises(Malformed, match="line 1: ") as raised:
        read(bytes(range(256)))
    assert str(raised.value).isprintable()


def test_a_name_may_reach_its_limit_but_not_pass_it():
    name = "n" * MAX_NAME_LENGTH
    assert read(f"{name}: {CLEAN}")[0].name == name
    with pytest.raises(Malformed, match="line 1: a name has at most"):
        read(f"{name}n: {CLEAN}")


def test_a_line_may_reach_its_limit_but_not_pass_it():
    text = CLEAN.ljust(MAX_LINE_LENGTH, ",")
    assert read(text)[0].line.deal == DEAL
    with pytest.raises(Malformed, match="line 1: longer than"):
        read(text + ",")


def test_a_file_may_reach_its_limit_and_a_larger_one_is_refused_unread():
    content = f"{CLEAN}\n#".encode().ljust(MAX_FILE_BYTES, b"#")
    assert len(read(content)) == 1
    file = BytesIO(content + b"#" * 100)
    with pytest.raises(Malformed, match="larger than 16 MiB"):
        read_deals(file)
    assert file.tell() == MAX_FILE_BYTES + 1
