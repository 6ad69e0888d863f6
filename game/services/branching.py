"""Going on from an earlier move in a second game, so that the first keeps its line."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from django.db import IntegrityError

from game.engine.deal import parse_deal
from game.engine.line import Line
from game.engine.moves import PACKED_WIDTH, unpack
from game.models import Deal, Game
from game.models.codes import GAME_ID_LENGTH
from game.runtime import messages
from game.runtime.refusal import Refusal
from game.services import opening
from game.services.advice import assisted
from game.services.play.livegame import LiveGame
from game.services.review import asking
from game.store.current import current_store
from game.store.record import SavedGame, now_ms


@dataclass
class _Reader:
    """A visitor on a page, who has no game open."""

    player: str
    address: str
    game: LiveGame | None = None


def from_review(player: str | None, address: str, game_id: str, tag: str, ply: int) -> SavedGame:
    review = asking.find(player, game_id, tag)
    game = review.game
    line = Line.of(parse_deal(game.deal.cards), unpack(review.moves))
    return _branch(_Reader(player or "", address), game.id, game.deal, line, ply, game.clock_ms)


def from_table(visitor: opening.Visitor, game: LiveGame, ply: int) -> SavedGame:
    record = game.record
    deal = Deal.objects.get(code=record.deal)
    return _branch(visitor, record.id, deal, game.line, ply, record.clock_ms)


def from_article(player: str, address: str, code: str, line: Line) -> SavedGame:
    """The deal is stored when its first reader asks for it."""
    fields = {"code": code, "suits": line.deal.suits}
    deal, _ = Deal.objects.get_or_create(cards=str(line.deal), defaults=fields)
    return _branch(_Reader(player, address), code, deal, line, line.ply, 0)


def _branch(
    visitor: opening.Visitor, source: str, deal: Deal, line: Line, ply: int, clock_ms: int
) -> SavedGame:
    """Asking again gives the same game, until it has been played on. Raises `Refusal`."""
    if deal.is_contested:
        raise Refusal("coach_closed", messages.COACH_CLOSED)
    if not 0 <= ply <= line.plies:
        raise Refusal("illegal", messages.NO_SUCH_PLY)
    position, packed = line.position_at(ply), line.packed[: ply * PACKED_WIDTH]
    if position.won:
        raise Refusal("illegal", messages.ALREADY_WON)
    fields = {
        "ply": ply,
        "plies": ply,
        "score": position.score,
        "stock": len(position.stock),
        "runs": len(position.completed),
        "hidden": sum(len(column.hidden) for column in position.columns),
        "clock_ms": clock_ms if ply else 0,
        "started_at": now_ms() if ply else None,
        "assisted": True,
    }
    for turn in count():
        # The id follows from the request, so two that come at once meet at the primary key.
        name = f"{visitor.player} {source} {packed} {turn}"
        game_id = hashlib.sha256(name.encode()).hexdigest()[:GAME_ID_LENGTH]
        if not Game.objects.filter(id=game_id).exists():
            with suppress(IntegrityError):
                opening.begin(visitor, deal, packed, id=game_id, **fields)
        game = current_store().load(visitor.player, game_id)
        if game and not game.record.finished and (game.packed, game.record.ply) == (packed, ply):
            break
    assisted.mark_deal(visitor.player, deal.code, visitor.game)
    assert game
    return game
