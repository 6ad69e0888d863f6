"""The solver's part of a review, within a fixed time."""

import time
from collections.abc import AsyncIterator

from game.engine.line import Line
from game.engine.moves import PACKED_WIDTH
from game.engine.states import Verdict
from game.runtime.solvers import Solver
from game.services.advice.known_win import KnownWin
from game.services.review.strip import Strip
from game.solver.jobs import Judge, Judged

STRIP_SECONDS = 5.0
_SEARCH_SECONDS = 0.5
_OVERRUN_SECONDS = 20


async def fill(solver: Solver, line: Line, routes: list[str]) -> AsyncIterator[Strip]:
    """Yields the strip whenever it may have grown. `routes` are known to win the deal."""
    strip = Strip(line.ply)

    def follow(ply: int, route: str) -> None:
        # As far as the player went the same way, no search is needed.
        strip.learn(KnownWin.of("", line, ply, route).shared_plies(line), Verdict.WINNABLE)

    if line.position.won:
        strip.learn(line.ply, Verdict.WINNABLE)
    for route in routes:
        follow(0, route)
    yield strip

    end = time.monotonic() + STRIP_SECONDS
    while strip.gap and (left := end - time.monotonic()) > _SEARCH_SECONDS / 2:
        ply, seconds = strip.next_ply(), min(_SEARCH_SECONDS, left)
        if ply is None:
            # What time is left goes to the move after which no win was found.
            ply, seconds = strip.gap.start, left
        job = Judge(str(line.deal), line.packed[: ply * PACKED_WIDTH], seconds)
        judged = await solver.ask(job, Judged, seconds + _OVERRUN_SECONDS)
        if judged.verdict is Verdict.WINNABLE:
            follow(ply, judged.route)
        elif judged.verdict is Verdict.UNKNOWN and ply in strip.undecided:
            return
        strip.learn(ply, judged.verdict)
        yield strip
