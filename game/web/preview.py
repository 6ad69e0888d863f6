"""A table as a PNG picture, for the preview of a link. Sharing services show no SVG."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from game.engine.cards import Card
from game.engine.position import Position
from game.web.wording.cards import card_letter

SIZE = (1200, 630)
_FELT, _SLOT, _BACK, _FACE, _EDGE = "#14523c", "#0f4231", "#27508f", "#fffdf8", "#9aa39d"
_INKS = {"S": "#1d2521", "C": "#1d2521", "H": "#b3201b", "D": "#b3201b"}
_MARGIN, _PITCH, _WIDTH, _HEIGHT = 26, 116, 104, 146
_FACE_UP_STEP, _FACE_DOWN_STEP = 46, 11
# Pillow does not smooth shapes, so they are drawn this much too large.
_ZOOM = 2

Shape = tuple[float, ...]
_STEM = (10, 10, 6.5, 20, 13.5, 20)
# On a grid of 20. Three numbers are a circle, and more are a polygon.
_SUITS: dict[str, tuple[Shape, ...]] = {
    "S": ((10, 0, 2, 9, 10, 13, 18, 9), (5.3, 11.7, 4.3), (14.7, 11.7, 4.3), _STEM),
    "H": ((10, 20, 1.6, 8.6, 10, 5, 18.4, 8.6), (5.5, 5.8, 4.8), (14.5, 5.8, 4.8)),
    "C": ((10, 5, 4.5), (5, 12, 4.5), (15, 12, 4.5), (10, 10, 2), _STEM),
    "D": ((10, 0, 18, 10, 10, 20, 2, 10),),
}


def picture_of(position: Position) -> bytes:
    image = Image.new("RGB", (SIZE[0] * _ZOOM, SIZE[1] * _ZOOM), _FELT)
    draw = ImageDraw.Draw(image)
    for index, (hidden, cards) in enumerate(position.columns):
        x, y = _MARGIN + index * _PITCH, float(_MARGIN)
        _outline(draw, x, y, _SLOT, _SLOT)
        for _ in hidden:
            _outline(draw, x, y, _BACK, _FACE)
            y += _FACE_DOWN_STEP
        step = min(_FACE_UP_STEP, (SIZE[1] - _MARGIN - _HEIGHT - y) / max(1, len(cards) - 1))
        for card in cards:
            _face(draw, card, x, y, _FACE_UP_STEP if card is cards[-1] else step)
            y += step
    file = BytesIO()
    image.reduce(_ZOOM).save(file, "PNG", compress_level=3)
    return file.getvalue()


def _outline(draw: ImageDraw.ImageDraw, x: float, y: float, fill: str, edge: str) -> None:
    box = [round(_ZOOM * each) for each in (x, y, x + _WIDTH, y + _HEIGHT)]
    draw.rounded_rectangle(box, 9 * _ZOOM, fill, edge, _ZOOM)


def _face(draw: ImageDraw.ImageDraw, card: Card, x: float, y: float, strip: float) -> None:
    """`strip` is as much as shows of it when it is covered."""
    _outline(draw, x, y, _FACE, _EDGE)
    ink, letter = _INKS[card.suit], card_letter(card.name[0])
    font = ImageFont.load_default(round(0.85 * strip * _ZOOM))
    at = (_ZOOM * (x + 9), _ZOOM * (y + strip / 2 + 1))
    draw.text(at, letter, ink, font, "lm", stroke_width=_ZOOM)
    _suit(draw, card.suit, x + _WIDTH - 9 - 0.65 * strip, y + 0.2 * strip, 0.65 * strip)
    _suit(draw, card.suit, x + 20, y + 64, 64)


def _suit(draw: ImageDraw.ImageDraw, suit: str, x: float, y: float, size: float) -> None:
    scale = size / 20
    for shape in _SUITS[suit]:
        pairs = zip(shape[::2], shape[1::2], strict=False)
        points = [(_ZOOM * (x + a * scale), _ZOOM * (y + b * scale)) for a, b in pairs]
        if len(points) == 1:
            draw.circle(points[0], _ZOOM * shape[2] * scale, _INKS[suit])
        else:
            draw.polygon(points, _INKS[suit])
