"""Hints, the dead-end notice and the offer to finish. They see only what the player sees."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from game.engine.deadend import is_dead_end
from game.engine.gathering import gathering_route
from game.engine.hints import hint
from game.engine.line import Line
from game.engine.moves import Move
from game.engine.position import Position
from game.engine.view import visible
from game.services.play import actions
from game.services.play.seat import Seat

# One thread: however many ask, the event loop shares the interpreter with one search only.
_searcher = ThreadPoolExecutor(max_workers=1, thread_name_prefix="hint")


class Advice(NamedTuple):
    move: Move | None
    dead_end: bool


class Outlook(NamedTuple):
    dead_end: bool
    finish: tuple[Move, ...] | None


async def give_hint(seat: Seat, game_id: str, version: int) -> Advice:
    game = await seat.act(game_id, version, actions.count_hint)
    return await asyncio.wrap_future(_searcher.submit(_advise, game.line))


async def give_outlook(seat: Seat, game_id: str, version: int) -> Outlook:
    game = await seat.act(game_id, version, actions.look)
    return await asyncio.wrap_future(_searcher.submit(_look_ahead, game.line.position))


def _advise(line: Line) -> Advice:
    return Advice(hint(line), is_dead_end(visible(line.position)))


def _look_ahead(position: Position) -> Outlook:
    return Outlook(is_dead_end(visible(position)), gathering_route(position))
