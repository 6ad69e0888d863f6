"""Finished games, as the tables that their players saw."""

from collections.abc import Sequence
from typing import Any

from game.engine.deal import parse_deal
from game.engine.line import Line
from game.engine.moves import PACKED_WIDTH, Move, unpack
from game.engine.view import snapshot
from game.models import Game
from game.models.codes import is_game_id
from game.runtime import messages
from game.runtime.refusal import Refusal
from game.services.play import furthest

FRAMES_A_PAGE = 200


def find(game_id: str) -> Game:
    games = Game.objects.select_related("deal", "player")
    game = games.filter(id=game_id).first() if is_game_id(game_id) else None
    if game and game.deal.is_contested:
        raise Refusal("coach_closed", messages.REPLAY_CLOSED)
    if game is None or not game.has_replay:
        raise Refusal("not_found", messages.NO_REPLAY)
    return game


def moves_of(game: Game) -> list[Move]:
    """Up to the furthest table, which going back to the start does not take away."""
    shown = furthest.moves_left_behind(game) or game.moves[: game.ply * PACKED_WIDTH]
    return list(unpack(shown or game.moves))


def frames(cards: str, moves: Sequence[Move], page: int) -> list[dict[str, Any]]:
    """A page of the positions, each with the move that was played from it."""
    start = page * FRAMES_A_PAGE
    line = Line.of(parse_deal(cards), moves[: start + FRAMES_A_PAGE])
    return [
        snapshot(line.position_at(ply)) | {"move": str(moves[ply]) if ply < len(moves) else None}
        for ply in range(start, min(start + FRAMES_A_PAGE, len(moves) + 1))
    ]
