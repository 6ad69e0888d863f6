"""The coach, who sees every card. Asking it anything makes the deal an assisted one."""

import logging
from typing import TypeVar

from django.conf import settings

from game.engine.moves import PACKED_WIDTH
from game.models import Deal
from game.runtime import limits, messages, solvers
from game.runtime.refusal import Refusal
from game.runtime.solvers import Busy, Failed
from game.runtime.threads import in_sql
from game.services.advice import assisted
from game.services.advice.known_win import KnownWin
from game.services.play import actions
from game.services.play.livegame import LiveGame
from game.services.play.seat import Seat
from game.solver.jobs import Judge, Judged, Retrace, Retraced
from game.solver.verdict import Verdict

T = TypeVar("T")

JUDGE_SECONDS = 1.5
RETRACE_SECONDS = 4.0
# For each solver process, the searches that may be running or waiting.
SEARCHES_A_SOLVER = 4
WAIT_SECONDS = 5
_OVERRUN_SECONDS = 3

logger = logging.getLogger(__name__)

_searching = limits.Holdings("searches")


async def consult(seat: Seat, game_id: str, version: int) -> LiveGame:
    """The game to search from, once the use of the coach is stored."""
    game = await seat.act(game_id, version, actions.look)
    if (await in_sql(Deal.objects.get, code=game.record.deal)).is_contested:
        raise Refusal("coach_closed", messages.COACH_CLOSED)
    if not game.record.finished and not game.record.assisted:
        await assisted.mark_deal(seat.player, game.record.deal)
        await seat.act(game_id, None, actions.mark_assisted)
    return game


async def judge(seat: Seat, game: LiveGame) -> Judged:
    line = game.line
    on_course = [w for w in await _known_wins(seat, game) if w.shared_plies(line) == line.ply]
    # Following a route needs no search, which might choose another route at every step.
    for win in on_course:
        if line.ply >= win.ply:
            return Judged(Verdict.WINNABLE, win.route_from(line.ply))
    job = Judge(str(line.deal), _played(game), JUDGE_SECONDS)
    judged = await _search(seat, job, Judged) or Judged(Verdict.UNKNOWN)
    if judged.verdict is Verdict.UNKNOWN and on_course:
        judged = Judged(Verdict.WINNABLE, on_course[0].route_from(line.ply))
    if judged.verdict is Verdict.WINNABLE:
        seat.known_win = KnownWin.of(game.record.deal, line, line.ply, judged.route)
    return judged


async def retrace(seat: Seat, game: LiveGame) -> Retraced:
    line = game.line
    known = Retraced(None, "", Verdict.UNKNOWN)
    if wins := await _known_wins(seat, game):
        ply, win = max((win.shared_plies(line), win) for win in wins)
        known = Retraced(ply, win.route_from(ply), Verdict.UNKNOWN if ply < line.ply else None)
    job = Retrace(str(line.deal), _played(game), RETRACE_SECONDS, known.ply, known.route)
    found = await _search(seat, job, Retraced) or known
    if found.ply is not None:
        seat.known_win = KnownWin.of(game.record.deal, line, found.ply, found.route)
    return found


async def _search(seat: Seat, job: Judge | Retrace, answer: type[T]) -> T | None:
    await limits.spend(limits.SEARCHES, seat.address)
    crowded = _searching.held_here >= settings.SOLVERS * SEARCHES_A_SOLVER
    try:
        if await _searching.take(seat.player) > 1:
            raise Refusal("busy", messages.COACH_THINKING)
        if crowded:
            raise Refusal("busy", messages.COACH_BUSY)
        return await solvers.wake().ask(
            job, answer, wait=WAIT_SECONDS, patience=job.seconds + _OVERRUN_SECONDS
        )
    except Busy:
        raise Refusal("busy", messages.COACH_BUSY) from None
    except Failed as error:
        logger.warning("A search failed: %s", error)
        return None
    finally:
        await _searching.release(seat.player)


async def _known_wins(seat: Seat, game: LiveGame) -> list[KnownWin]:
    code = game.record.deal
    wins = [seat.known_win] if seat.known_win and seat.known_win.deal == code else []
    if game.record.par is not None:
        deal = await in_sql(Deal.objects.get, code=code)
        wins.append(KnownWin.of(code, game.line, 0, deal.route))
    return wins


def _played(game: LiveGame) -> str:
    return game.line.packed[: game.line.ply * PACKED_WIDTH]
