"""Solver processes: replaced when they fail, and never needed for play."""

import asyncio
import logging
import sys
import time
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

import msgspec
from django.conf import settings

from game.runtime import metrics
from game.runtime.loops import PerLoop
from game.solver.jobs import EXPERT_ONLY, READY, Job

T = TypeVar("T")

_COMMAND = (sys.executable, "-P", "-m", "game.solver.process")
# The first start compiles, perhaps on a busy machine.
_START_SECONDS = 300
_RESTART_PAUSE_SECONDS = 1
_CROWD, _CROWD_SECONDS = 5, 5

logger = logging.getLogger(__name__)


class Busy(Exception):
    """No solver came free in time."""


class Failed(Exception):
    """The solver crashed, or did not answer in time."""


class Solver:
    def __init__(self, process: Process) -> None:
        self.process = process
        # False while an answer is owed, which would otherwise go to the next asker.
        self.is_sound = True

    async def ask(self, job: Job, answer: type[T], patience: float) -> T:
        assert self.process.stdin
        assert self.process.stdout
        self.is_sound = False
        try:
            async with asyncio.timeout(patience):
                self.process.stdin.write(msgspec.json.encode(job) + b"\n")
                result = msgspec.json.decode(await self.process.stdout.readline(), type=answer)
        except (TimeoutError, msgspec.DecodeError) as error:
            raise Failed(repr(error)) from error
        self.is_sound = True
        return result


class SolverPool:
    def __init__(self, size: int, *arguments: str) -> None:
        self._size, self._arguments = size, arguments
        self._idle: asyncio.Queue[Process] = asyncio.Queue()
        self._keepers: list[asyncio.Task[None]] = []
        self.waiting = 0
        self._crowded_until = 0.0

    @property
    def is_pressed(self) -> bool:
        """Someone is waiting, or a crowd was a moment ago and soon will be again."""
        return self.waiting > 0 or time.monotonic() < self._crowded_until

    def start(self) -> None:
        while len(self._keepers) < self._size:
            self._keepers.append(asyncio.create_task(self._keep_one_running()))

    async def ask(self, job: Job, answer: type[T], *, wait: float, patience: float) -> T:
        """Waits `wait` seconds for a solver, and `patience` for its answer."""
        async with self.borrow(wait) as solver:
            return await solver.ask(job, answer, patience)

    @asynccontextmanager
    async def borrow(self, wait: float) -> AsyncIterator[Solver]:
        """Raises `Busy` unless one comes free in so many seconds."""
        self.start()
        solver = Solver(await self._take(wait))
        try:
            yield solver
        finally:
            if solver.is_sound:
                self._idle.put_nowait(solver.process)
            else:
                _kill(solver.process)

    async def close(self) -> None:
        for keeper in self._keepers:
            keeper.cancel()
        await asyncio.gather(*self._keepers, return_exceptions=True)

    async def _take(self, wait: float) -> Process:
        self.waiting += 1
        if self.waiting >= _CROWD:
            self._crowded_until = time.monotonic() + _CROWD_SECONDS
        try:
            async with asyncio.timeout(wait):
                while (solver := await self._idle.get()).returncode is not None:
                    pass
        except TimeoutError:
            raise Busy from None
        finally:
            self.waiting -= 1
        return solver

    async def _keep_one_running(self) -> None:
        while True:
            try:
                logger.warning("A solver ended with %s; starting another", await self._run_one())
            except Exception as error:
                logger.warning("A solver did not start: %r", error)
            metrics.SOLVER_RESTARTS.inc()
            await asyncio.sleep(_RESTART_PAUSE_SECONDS)

    async def _run_one(self) -> int:
        # A process group of its own keeps Ctrl+C from it. It ends when its input closes.
        solver = await asyncio.create_subprocess_exec(
            *_COMMAND, *self._arguments, stdin=PIPE, stdout=PIPE, process_group=0
        )
        assert solver.stdout
        try:
            if await asyncio.wait_for(solver.stdout.readline(), _START_SECONDS) == READY:
                self._idle.put_nowait(solver)
            return await solver.wait()
        finally:
            _kill(solver)
            await solver.wait()


_solvers = PerLoop(lambda: SolverPool(settings.SOLVERS))
_hinters = PerLoop(lambda: SolverPool(hinters(), EXPERT_ONLY))


def wake() -> SolverPool:
    """A web process's solvers. Waking them early spares the first question the wait."""
    _solvers().start()
    return _solvers()


def hinters() -> int:
    """A site that runs no solvers runs none of these either."""
    return settings.HINTERS if settings.SOLVERS else 0


def wake_hinter() -> SolverPool:
    """Processes at the site's own priority that do nothing but hints, so that none queues."""
    _hinters().start()
    return _hinters()


def _kill(solver: Process) -> None:
    with suppress(ProcessLookupError):
        solver.kill()
