"""The coach, who sees every card. Any answer of its makes the deal an assisted one."""

import logging
from typing import TypeVar

from django.conf import settings

from game.engine.moves import PACKED_WIDTH
from game.engine.states import Verdict
from game.models import Deal
from game.runtime import limits, messages, solvers
from game.runtime.counts import SharedCount
from game.runtime.refusal import Refusal
from game.runtime.solvers import Busy, Failed
from game.runtime.threads import in_sql
from game.services.advice import assisted
from game.services.advice.known_win import KnownWin
from game.services.play.livegame import LiveGame
from game.services.play.seat import Seat
from game.solver.jobs import Judge, Judged, Retrace, Retraced

T = TypeVar("T")

JUDGE_SECONDS = 1.5
RETRACE_SECONDS = 4.0
# For each solver process, the searches that may be running or waiting.
SEARCHES_A_SOLVER = 4
WAIT_SECONDS = 5
_OVERRUN_SECONDS = 3

logger = logging.getLogger(__name__)

_searching = SharedCount("searches")


class Coach:
    """One socket's. It remembers the win that it last found, and follows it while it can."""

    __slots__ = ("_known_win", "_seat")

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._known_win: KnownWin | None = None

    async def judge(self, game: LiveGame) -> Judged:
        line = game.line
        on_course = [w for w in await self._known_wins(game) if w.shared_plies(line) == line.ply]
        # Following a route needs no search, which might choose another route at every step.
        for win in on_course:
            if line.ply >= win.ply:
                await self._mark(game)
                return Judged(Verdict.WINNABLE, win.route_from(line.ply))
        job = Judge(str(line.deal), _played(game), JUDGE_SECONDS)
        judged = await self._search(game, job, Judged) or Judged(Verdict.UNKNOWN)
        if judged.verdict is Verdict.UNKNOWN and on_course:
            judged = Judged(Verdict.WINNABLE, on_course[0].route_from(line.ply))
        if judged.verdict is Verdict.WINNABLE:
            self._known_win = KnownWin.of(game.record.deal, line, line.ply, judged.route)
        return judged

    async def retrace(self, game: LiveGame) -> Retraced:
        line = game.line
        known = Retraced(None, "", Verdict.UNKNOWN)
        if wins := await self._known_wins(game):
            ply, win = max((win.shared_plies(line), win) for win in wins)
            known = Retraced(ply, win.route_from(ply), Verdict.UNKNOWN if ply < line.ply else None)
        job = Retrace(str(line.deal), _played(game), RETRACE_SECONDS, known.ply, known.route)
        found = await self._search(game, job, Retraced) or known
        if found.ply is not None:
            self._known_win = KnownWin.of(game.record.deal, line, found.ply, found.route)
        return found

    async def _search(self, game: LiveGame, job: Judge | Retrace, answer: type[T]) -> T | None:
        seat = self._seat
        crowded = _searching.held_here >= settings.SOLVERS * SEARCHES_A_SOLVER
        try:
            if await _searching.take(seat.player) > 1:
                raise Refusal("busy", messages.COACH_THINKING)
            if crowded:
                raise Refusal("busy", messages.COACH_BUSY)
            async with solvers.wake().borrow(WAIT_SECONDS) as solver:
                # Only now is an answer sure to come, so a refusal has changed nothing.
                await in_sql(limits.spend, limits.SEARCHES, seat.address)
                await self._mark(game)
                return await solver.ask(job, answer, job.seconds + _OVERRUN_SECONDS)
        except Busy:
            raise Refusal("busy", messages.COACH_BUSY) from None
        except Failed as error:
            logger.warning("A search failed: %s", error)
            return None
        finally:
            await _searching.release(seat.player)

    async def _mark(self, game: LiveGame) -> None:
        if not game.record.finished:
            await in_sql(assisted.mark_deal, self._seat.player, game.record.deal, game)

    async def _known_wins(self, game: LiveGame) -> list[KnownWin]:
        """Raises `Refusal` while the deal is contested."""
        deal = await in_sql(Deal.objects.get, code=game.record.deal)
        if deal.is_contested:
            raise Refusal("coach_closed", messages.COACH_CLOSED)
        wins = [self._known_win] if self._known_win and self._known_win.deal == deal.code else []
        return [*wins, KnownWin.of(deal.code, game.line, 0, deal.route)] if deal.route else wins


def _played(game: LiveGame) -> str:
    return game.line.packed[: game.line.ply * PACKED_WIDTH]
