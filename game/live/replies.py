"""The messages that the server sends."""

from typing import Any

import msgspec

from game.engine.moves import format_route
from game.engine.rules import legal_moves
from game.engine.view import snapshot
from game.models import Kind, Status
from game.runtime.refusal import Refusal
from game.services.advice.hints import Advice, Outlook
from game.services.play import clock
from game.services.play.livegame import LiveGame
from game.solver.jobs import Judged, Retraced
from game.solver.verdict import Verdict

PROTOCOL_VERSION = 1

Message = dict[str, Any]


def encode(message: Message) -> str:
    return msgspec.json.encode(message).decode()


def state(game: LiveGame) -> Message:
    return {"type": "state", "game": _game(game)}


def ticked(game: LiveGame) -> Message:
    return {"type": "ok", "version": game.record.version, "clock": _clock(game)}


def hint(version: int, advice: Advice) -> Message:
    move = advice.move and str(advice.move)
    return {"type": "hint", "version": version, "move": move, "dead_end": advice.dead_end}


def outlook(version: int, seen: Outlook) -> Message:
    finish = seen.finish and format_route(seen.finish)
    return {"type": "outlook", "version": version, "dead_end": seen.dead_end, "finish": finish}


def verdict(game: LiveGame, judged: Judged) -> Message:
    message = {"type": "verdict", "version": game.record.version, "verdict": judged.verdict}
    if judged.verdict is Verdict.WINNABLE:
        message["route"] = judged.route
    return message


def turning_point(game: LiveGame, found: Retraced) -> Message:
    moves = () if found.ply is None else game.line.moves(found.ply, game.line.ply)
    return {
        "type": "turning_point",
        "version": game.record.version,
        "ply": found.ply,
        "route": None if found.ply is None else found.route,
        "move": str(moves[0]) if moves else None,
        "after": found.after,
    }


def error(refusal: Refusal) -> Message:
    message: Message = {"type": "error", "code": refusal.code, "message": refusal.message}
    if refusal.reason:
        message["reason"] = refusal.reason
    if refusal.game:
        message["game"] = _game(refusal.game)
    return message


def _game(game: LiveGame) -> Message:
    record, line = game
    legal = legal_moves(line.position) if record.status is Status.PLAYING else []
    return {
        "id": record.id,
        "version": record.version,
        "deal": record.deal,
        "suits": line.deal.suits,
        "difficulty": record.difficulty,
        "verified": record.par is not None,
        "par": record.par,
        "assisted": record.assisted,
        "kind": record.kind,
        "date": record.day if record.kind is Kind.DAILY else None,
        "race": record.race if record.kind is Kind.RACE else None,
        "status": record.status,
        **snapshot(line.position),
        "ply": record.ply,
        "plies": record.plies,
        "legal": [str(move) for move in legal],
        "clock": _clock(game),
        "left_ply": record.left_ply,
        "undos": record.undos,
        "hints": record.hints,
        "restarts": record.restarts,
    }


def _clock(game: LiveGame) -> Message:
    record = game.record
    return {"ms": clock.reading(record, clock.now_ms()), "running": record.ticked_at is not None}
