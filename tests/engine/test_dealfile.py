import re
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
    "row with semicolons": f"first;{' '.join(CARDS)}",
    "row with commas": f"first,{CLEAN},,",
    "row with tabs": f"\tfirst\t{', '.join(CARDS)}",
    "row with a card in each cell": f"first;{';'.join(CARDS)};;",
    "row with ten cards in each cell": "first," + ",".join(re.findall(".{1,20}", CLEAN)),
    "quoted cells": '"first",' + ",".join(f'"{card}"' for card in CARDS),
    "quoted commas": f'first,"{", ".join(CARDS)}",""',
    "typed line in one quoted cell": f'"# a, b";\n"";""\n"first: {", ".join(CARDS)}";',
    "title and columns' names": f"sep=;\nViikon jaot;\n;\nNimi;Kortit\nfirst;{CLEAN}",
    "name in the last cell": f"{CLEAN};first",
    "line break in a cell": f'first;{CLEAN};"two\r\nlines"',
    "row with a note": f"first;{CLEAN};vaikea: 3 tähteä",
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


@pytest.mark.parametrize("name", ["2D", "Tasks", "Klo 12:30", "Jako #2", "Helppo, kiva", "7"])
def test_a_first_cell_is_a_name_whatever_it_looks_like(name):
    assert read(f"{name};{' '.join(CARDS)}") == [Entry(name, Line.of(DEAL))]


def test_a_semicolon_may_be_part_of_a_name_where_commas_divide_cells():
    assert read(f"a; b,{CLEAN},d")[0].name == "a; b"


@pytest.mark.parametrize(
    "form", ["a;{cards};{moves}", "{moves};{cards};a", "a,{cards},|,{cells}", 'a,"{cards}|{moves}"']
)
def test_a_row_may_have_moves(form):
    won = corner_line("a win with 2 suits")
    moves = format_route(won.moves())
    text = form.format(cards=won.deal, moves=moves, cells=moves.replace(" ", ","))
    assert read(text) == [Entry("a", won)]


@pytest.mark.parametrize("line", [f"{CLEAN} d", f"a: {' '.join(CARDS)} d 9>0:1", f"{CLEAN}9>0:1"])
def test_moves_without_their_bar_are_told_as_such(line):
    with pytest.raises(Malformed, match="line 1: moves need a bar"):
        read(line)


def test_what_is_skipped_is_told_unless_it_is_a_plain_comment():
    lines = ["# note", "Nimi;Kortit", f"#1: {CLEAN}", f"a;{CLEAN};x", f"#2;{CLEAN}", f"b;{CLEAN};y"]
    skipped = []
    entries = read_deals(BytesIO("\n".join(lines).encode()), skipped.append)
    assert [entry.name for entry in entries] == ["a", "b"]
    assert skipped == [(2, "heading"), (3, "comment"), (4, "cells"), (5, "comment")]


def test_a_damaged_first_deal_is_no_heading():
    with pytest.raises(Malformed, match="line 1: a deal has 104 cards, not 5"):
        read(f"a;{CLEAN[:10]}\n{CLEAN}")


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
    "a deal is in spades (S), spades and hearts (S, H) or all suits, not in H": with_suits("HHHH"),
    "a deal is in spades (S), spades and hearts (S, H) or all suits, not in S, D": (
        with_suits("SDSD")
    ),
    "moves need a bar before them: cards | moves": f"{CLEAN} 9>0:1 d",
    "a name needs a colon after it: name: cards": f"Maanantai {' '.join(CARDS)}",
    "'XH' is not a card": f"Maanantai;{CLEAN[:8]}XH{CLEAN[10:]}",
    "'YH' is not a card": ",".join(["Maanantai", *CARDS[:5], "YH", *CARDS[6:]]),
    "a deal has 104 cards, not 102": f"Maanantai;{';'.join(CARDS[2:])}",
    "a deal has 104 cards, not 208": f"Maanantai;{CLEAN};{CLEAN}",
    "move 2: 'y' is not a move": f"Maanantai;{CLEAN};d y",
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
    with pytest.raises(Malformed, match="not text") as raised:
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
