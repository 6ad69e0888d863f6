"""Practice games, which go on from a position that a review, the coach or an article showed."""

import hashlib
from contextlib import suppress
from itertools import count

from django.db import IntegrityError

from game.engine.kinds import Kind
from game.engine.line import Line
from game.engine.moves import PACKED_WIDTH
from game.models import Deal, Game
from game.models.codes import GAME_ID_LENGTH
from game.runtime import messages
from game.runtime.refusal import Refusal
from game.services.advice import assisted
from game.services.games import opening
from game.services.play.seat import Seat
from game.store.current import current_store
from game.store.record import SavedGame


def practise(seat: Seat, line: Line, ply: int, origin: str, code: str = "") -> SavedGame:
    """Asking again gives the same game, until it has been played on. Raises `Refusal`.

    `origin` is the Finnish address that it leads back to. A deal that the site does not have yet is
    stored under `code`.
    """
    fields = {"code": code, "suits": line.deal.suits}
    deal, _ = Deal.objects.get_or_create(fields, cards=str(line.deal))
    if deal.is_contested:
        raise Refusal("coach_closed", messages.COACH_CLOSED)
    if not 0 <= ply <= line.plies:
        raise Refusal("illegal", messages.NO_SUCH_PLY)
    if line.position_at(ply).won:
        raise Refusal("illegal", messages.ALREADY_WON)
    packed = line.packed[: ply * PACKED_WIDTH]
    for turn in count():
        # The id follows from the request, so two that come at once meet at the primary key.
        name = f"{seat.player} {origin} {deal.code} {packed} {turn}"
        game_id = hashlib.sha256(name.encode()).hexdigest()[:GAME_ID_LENGTH]
        if not Game.objects.filter(id=game_id).exists():
            like = {"kind": Kind.PRACTICE, "origin": origin, "assisted": True}
            with suppress(IntegrityError):
                opening.begin(seat, deal, line.moves(0, ply), id=game_id, **like)
        game = current_store().load(seat.player, game_id)
        if game and not game.record.finished and (game.packed, game.record.ply) == (packed, ply):
            break
    assisted.mark_deal(seat.player, deal.code, seat.game)
    assert game
    return game
