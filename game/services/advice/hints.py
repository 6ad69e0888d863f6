"""Hints, the dead-end notice and the offer to finish. They see only what the player sees."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from django.conf import settings

from game.engine.deadend import is_dead_end
from game.engine.gathering import gathering_route
from game.engine.hints import hint
from game.engine.line import Line
from game.engine.moves import PACKED_WIDTH, Move
from game.engine.position import Position
from game.engine.view import visible
from game.runtime import solvers
from game.services.advice.reasons import reason_for, reason_seen
from game.services.play import actions
from game.services.play.livegame import LiveGame
from game.services.play.seat import Seat
from game.solver.jobs import Advise, Advised, Idea

# With the light hint after it, an answer comes within a second.
EXPERT_SECONDS = 0.8
_QUEUE_SECONDS = 0.5

# One thread: however many ask, the event loop shares the interpreter with one search only.
_searcher = ThreadPoolExecutor(max_workers=1, thread_name_prefix="hint")
# The event loop keeps no hold of a task that nobody waits for.
_late: set[asyncio.Future[list[Idea]]] = set()


class Suggestion(NamedTuple):
    move: str
    reason: str


class Advice(NamedTuple):
    # The best first, and none if nothing helps.
    ideas: list[Suggestion]
    dead_end: bool


Advising = Coroutine[None, None, Advice]


class Outlook(NamedTuple):
    dead_end: bool
    finish: tuple[Move, ...] | None


class Hinter:
    """One socket's. The expert advises it on one position at a time."""

    __slots__ = ("_asking",)

    def __init__(self) -> None:
        self._asking = False

    @property
    def is_free(self) -> bool:
        return not self._asking

    def advise(self, game: LiveGame, may_ask: Callable[[], Awaitable[bool]]) -> Advising:
        """The expert's ideas if `may_ask` allows and they come in time, or else the light hint."""
        self._asking = True
        return self._advise(game.line, may_ask)

    async def _advise(self, line: Line, may_ask: Callable[[], Awaitable[bool]]) -> Advice:
        # Cancelling a late search would cost its process, and loading another takes seconds.
        asking = asyncio.ensure_future(self._ask_expert(line, may_ask))
        await asyncio.wait([asking], timeout=EXPERT_SECONDS)
        if asking.done() and (ideas := asking.result()):
            return Advice([Suggestion(idea.move, reason_for(idea)) for idea in ideas], False)
        _late.add(asking)
        asking.add_done_callback(_late.discard)
        return await light_hint(line)

    async def _ask_expert(self, line: Line, may_ask: Callable[[], Awaitable[bool]]) -> list[Idea]:
        try:
            if not settings.SOLVERS or line.position.won or not await may_ask():
                return []
            job = Advise(str(line.deal), line.packed[: line.ply * PACKED_WIDTH])
            hinter = solvers.wake_hinter()
            return (await hinter.ask(job, Advised, wait=_QUEUE_SECONDS, patience=10)).ideas
        except (solvers.Busy, solvers.Failed):
            return []
        finally:
            self._asking = False


async def light_hint(line: Line) -> Advice:
    move, dead_end = await asyncio.wrap_future(_searcher.submit(_search, line))
    # Worded here, since the searcher's thread knows nothing of the socket's language.
    ideas = [Suggestion(str(move), reason_seen(line.position, move))] if move else []
    return Advice(ideas, dead_end)


async def give_outlook(seat: Seat, game_id: str, version: int) -> Outlook:
    game = await seat.act(game_id, version, actions.look)
    return await asyncio.wrap_future(_searcher.submit(_look_ahead, game.line.position))


def _search(line: Line) -> tuple[Move | None, bool]:
    return hint(line), is_dead_end(visible(line.position))


def _look_ahead(position: Position) -> Outlook:
    return Outlook(is_dead_end(visible(position)), gathering_route(position))
