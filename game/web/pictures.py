"""The guide's pictures: engine positions, laid out for SVG and described in words.

Verdicts and outcomes come from `play`, so a picture cannot contradict the rules.
"""

from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from django.utils.translation import gettext, ngettext

from game.engine.cards import RANKS, Card, parse_card
from game.engine.deal import shuffled
from game.engine.errors import Illegal
from game.engine.moves import TableMove
from game.engine.position import COLUMNS, OPENING_SCORE, Column, Position, opening
from game.engine.rules import play
from game.web.wording.cards import card_name, listed

# In SVG units. The card's own size is that of the shapes in guide/pictures/shapes.html.
CARD_HEIGHT = 72
PITCH = 60
MARGIN = 16
FACE_UP_STEP = 27
FACE_DOWN_STEP = 9
FAN_STEP = 28
# A move picture leaves room above its columns for the arrow, and between its halves for the mark.
MOVE_TOP = 36
AFTER_LEFT = 192
STOCK_TOP = 46
TABLE_TOP = 184


class Shape(NamedTuple):
    """A face-up card, a card's `back` or an empty `place`, by its top left corner."""

    kind: str
    x: int
    y: int
    rank: str = ""
    suit: str = ""
    moving: bool = False
    # Its middle shows, so there is room for a large suit symbol.
    free: bool = False


class Picture(NamedTuple):
    shapes: tuple[Shape, ...]
    description: str
    allowed: bool = True

    @property
    def height(self) -> int:
        return max(shape.y for shape in self.shapes) + CARD_HEIGHT + MARGIN


def move_picture(source: str, target: str) -> Picture:
    """An attempt to move cards between two columns, and its outcome if the rules allow it.

    A column is written toward its free end, as in `4C | 9S [8H 7H]`: face-down cards come
    before the bar, and the cards to move are in brackets.
    """
    before, move = _scene(source, target)
    moving = before.columns[move.source].cards[-move.count :]
    shapes = tuple(_columns(before.columns[:2], MARGIN, MOVE_TOP, moving))
    moved = ngettext("Oikealle siirretään {cards}.", "Oikealle siirretään {cards}.", len(moving))
    attempt = f"{_describe(before)} {moved.format(cards=listed(map(card_name, moving)))}"
    try:
        after = play(before, move)
    except Illegal:
        return Picture(shapes, " ".join([attempt, gettext("Siirto ei onnistu.")]), allowed=False)
    shapes += tuple(_columns(after.columns[:2], AFTER_LEFT, MOVE_TOP, moving))
    return Picture(shapes, " ".join([attempt, gettext("Siirto onnistuu."), _describe(after)]))


def run_picture(suit: str) -> Picture:
    """The cards that leave the table when an ace completes their run, fanned sideways."""
    king_to_two = " ".join(rank + suit for rank in reversed(RANKS[1:]))
    (run,) = play(*_scene(f"[A{suit}]", king_to_two)).completed
    shapes = (
        _face(card, MARGIN + index * FAN_STEP, MARGIN, free=card is run[-1])
        for index, card in enumerate(run)
    )
    said = gettext("Valmis sarja: {cards}.").format(cards=listed(map(card_name, run)))
    return Picture(tuple(shapes), said)


def table_picture() -> Picture:
    """The opening of a two-suit game, the same one every time."""
    position = opening(shuffled(2, Random(7)))
    deals = len(position.stock) // COLUMNS
    last_column = MARGIN + (COLUMNS - 1) * PITCH
    stock = (
        Shape("back", last_column - index * FACE_DOWN_STEP, STOCK_TOP) for index in range(deals)
    )
    runs = Shape("place", MARGIN, STOCK_TOP)
    return Picture(
        (*stock, runs, *_columns(position.columns, MARGIN, TABLE_TOP)),
        gettext(
            "Pelipöytä pelin alussa. 1: jakopakka oikealla ylhäällä. 2: valmiiden sarjojen tyhjä"
            " paikka vasemmalla ylhäällä, ja siinä merkintä 0/8. 3: niiden alla pöytärivit, joissa"
            " vain viimeinen kortti on avoin."
        ),
    )


def position_picture(position: Position) -> Picture:
    """The ten columns, with room above them for their numbers."""
    said = (
        gettext("Rivi {column}: {cards}").format(column=number, cards=_contents(column))
        for number, column in enumerate(position.columns, 1)
    )
    return Picture(tuple(_columns(position.columns, MARGIN, MOVE_TOP)), ". ".join(said) + ".")


def _scene(source: str, target: str) -> tuple[Position, TableMove]:
    # Each card gets a place of its own, so that a twin of a moving card is not marked with it.
    places = iter(range(len(source + target)))

    def pile(names: str) -> tuple[Card, ...]:
        return tuple(parse_card(name.strip("[]"), next(places)) for name in names.split())

    def column(text: str) -> Column:
        hidden, _, cards = text.rpartition("|")
        return Column(pile(hidden), pile(cards))

    columns = tuple(column(text) for text in (source, target, *[""] * (COLUMNS - 2)))
    count = len(source[source.index("[") :].split())
    return Position(columns, (), (), OPENING_SCORE), TableMove(0, 1, count)


def _columns(
    columns: Iterable[Column], left: int, top: int, moving: tuple[Card, ...] = ()
) -> Iterator[Shape]:
    for index, (hidden, cards) in enumerate(columns):
        x, y = left + index * PITCH, top
        if not cards:
            yield Shape("place", x, y)
        for _ in hidden:
            yield Shape("back", x, y)
            y += FACE_DOWN_STEP
        for card in cards:
            yield _face(card, x, y, moving=card in moving, free=card is cards[-1])
            y += FACE_UP_STEP


def _face(card: Card, x: int, y: int, *, moving: bool = False, free: bool) -> Shape:
    return Shape("face", x, y, card.name[0], card.suit, moving, free)


def _describe(position: Position) -> str:
    left, right = map(_contents, position.columns[:2])
    return gettext("Vasemmalla on {left}. Oikealla on {right}.").format(left=left, right=right)


def _contents(column: Column) -> str:
    count = len(column.hidden)
    hidden = ngettext("yksi piilokortti", "{count} piilokorttia", count).format(count=count)
    names = [*([hidden] if count else []), *map(card_name, column.cards)]
    return listed(names) if names else gettext("tyhjä rivi")
