"""Hints, the dead-end notice and the offer to finish. They see only what the player sees."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from game.engine.deadend import is_dead_end
from game.engine.gathering import gathering_route
from game.engine.hints import hinted_plan, plan_avoiding
from game.engine.line import Line
from game.engine.moves import Move, parse_route
from game.engine.position import Position
from game.engine.sketch import Sketch, passes, sketch_of
from game.engine.view import visible
from game.runtime import metrics, solvers
from game.services.advice.reasons import Suggestion, explained
from game.services.advice.trail import Trail, bearings, played_of
from game.services.play import actions
from game.services.play.livegame import LiveGame
from game.services.play.seat import Seat
from game.solver.expert.goals import idea_of
from game.solver.jobs import MOST_IDEAS, Advise, Advised, Idea

# With the light hint after it, an answer comes within a second.
EXPERT_SECONDS = 0.8
_QUEUE_SECONDS = 0.75

# One thread: however many ask, the event loop shares the interpreter with one search only.
_searcher = ThreadPoolExecutor(max_workers=1, thread_name_prefix="hint")
# The event loop keeps no hold of a task that nobody waits for.
_late: set[asyncio.Future[list[Idea] | None]] = set()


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

    __slots__ = ("_asking", "_trail")

    def __init__(self) -> None:
        self._asking = False
        self._trail: Trail | None = None

    @property
    def is_free(self) -> bool:
        return not self._asking

    def advise(self, game: LiveGame, may_ask: Callable[[], Awaitable[bool]]) -> Advising:
        """The expert's ideas if `may_ask` allows and they come in time, or else the light hint."""
        self._asking = True
        return self._advise(game, may_ask)

    async def _advise(self, game: LiveGame, may_ask: Callable[[], Awaitable[bool]]) -> Advice:
        # Cancelling a late search would cost its process, and loading another takes seconds.
        asking = asyncio.ensure_future(self._ask_expert(game.line, may_ask))
        _late.add(asking)
        asking.add_done_callback(_late.discard)
        await asyncio.wait([asking], timeout=EXPERT_SECONDS)
        return await self.choose(game, asking.result() if asking.done() else None)

    async def _ask_expert(
        self, line: Line, may_ask: Callable[[], Awaitable[bool]]
    ) -> list[Idea] | None:
        try:
            if not solvers.hinters() or line.position.won or not await may_ask():
                return []
            hinters = solvers.wake_hinter()
            async with hinters.borrow(_QUEUE_SECONDS) as hinter:
                job = Advise(str(line.deal), played_of(line), hurried=hinters.is_pressed)
                return (await hinter.ask(job, Advised, patience=10)).ideas
        except (solvers.Busy, solvers.Failed):
            return None
        finally:
            self._asking = False

    async def choose(self, game: LiveGame, offered: list[Idea] | None = None) -> Advice:
        """`offered` are the expert's ideas, or None if it could not answer in time."""
        metrics.HINTS.labels(
            "fallback" if offered is None else "expert" if offered else "light"
        ).inc()
        line, record = game.line, game.record
        here = bearings(self._trail, record.id, record.hints, line)
        table, left = sketch_of(visible(line.position)), here.left_behind(line)
        ideas = [idea for idea in offered or () if not passes(table, parse_route(idea.line), left)]
        if (plan := here.under_way) and not (ideas and ideas[0].line == plan.line):
            ideas = [plan, *(idea for idea in ideas if idea.move != plan.move)][:MOST_IDEAS]
        dead_end = False
        if not offered or not ideas:
            searching = _searcher.submit(_search, line, ideas, left)
            ideas, dead_end = await asyncio.wrap_future(searching)
        # A slow answer may come after that of a later hint.
        if not self._trail or self._trail.game != record.id or self._trail.hints <= record.hints:
            self._trail = Trail(record.id, record.hints, played_of(line), here, ideas)
        # Worded here, since the searcher's thread knows nothing of the socket's language.
        return Advice(explained(table, ideas), dead_end)


async def give_outlook(seat: Seat, game_id: str, version: int) -> Outlook:
    game = await seat.act(game_id, version, actions.look)
    return await asyncio.wrap_future(_searcher.submit(_look_ahead, game.line.position))


def _search(line: Line, ideas: list[Idea], left: set[Sketch]) -> tuple[list[Idea], bool]:
    return ideas or _light_ideas(line, left), is_dead_end(visible(line.position))


def _light_ideas(line: Line, left: set[Sketch]) -> list[Idea]:
    view = visible(line.position)
    moves, done = hinted_plan(line)
    if passes(sketch_of(view), moves[done:], left):
        moves, done = plan_avoiding(view, left), 0
    return [idea_of(line.position_at(line.ply - done), moves, done)] if moves else []


def _look_ahead(position: Position) -> Outlook:
    return Outlook(is_dead_end(visible(position)), gathering_route(position))
