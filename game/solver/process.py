"""A solver process: answers jobs from standard input until it closes.

It is ready once the solver is compiled, and compiles the expert when first asked for it. With
`--expert` it is the other way round, and its priority is not lowered, as a player waits for hints.
Nor is it with `--urgent`, which is for deals that the site cannot do without.
"""

import os
import select
import sys
import threading
import time

import msgspec

from game.engine.deal import parse_deal, shuffled
from game.engine.line import Line
from game.engine.moves import format_route, parse_route, unpack
from game.engine.position import opening
from game.solver.jobs import (
    EXPERT_ONLY,
    READY,
    URGENT,
    Appraise,
    Appraised,
    ExpertJob,
    Job,
    Judge,
    Judged,
    Retraced,
)

if __name__ == "__main__" and not {EXPERT_ONLY, URGENT} & set(sys.argv):
    # Before Numba is imported, which alone takes a second.
    os.nice(19)

from game.engine.states import Verdict
from game.solver.expert import answers as expert
from game.solver.expert.player import play_out
from game.solver.grading import EASY, MEDIUM, ease_of, grade_of
from game.solver.retrace import retrace
from game.solver.solve import Budget, shorten, solve, warm_up

# A route that is shown to a player, or becomes a par, should not wander.
_COACH_SHORTENING_SECONDS = 0.15
_PAR_SHORTENING_SECONDS = 0.4


def answer(job: Job) -> Judged | Retraced | Appraised | expert.Answer:
    if isinstance(job, ExpertJob):
        return expert.answer(job)
    if isinstance(job, Appraise):
        return _appraise(job)
    line = Line.of(parse_deal(job.cards), unpack(job.packed))
    # A player is waiting, so this is time on the wall.
    budget = Budget(job.seconds, time.monotonic)
    if isinstance(job, Judge):
        solution = solve(line.position, budget)
        solution = shorten(line.position, solution, budget.part(_COACH_SHORTENING_SECONDS))
        return Judged(solution.verdict, format_route(solution.route))
    ply, route, after = retrace(line, budget, job.known_ply, parse_route(job.known_route))
    return Retraced(ply, format_route(route), after)


def _appraise(job: Appraise) -> Appraised:
    deal = parse_deal(job.cards)
    ease = ease_of(deal)
    grade = grade_of(deal.suits, ease)
    if grade == EASY and {EASY, MEDIUM} & set(job.wanted):
        grade = EASY if play_out(opening(deal), deal.suits).won else MEDIUM
    if grade not in job.wanted:
        return Appraised(ease, grade, Verdict.UNKNOWN)
    solution = solve(opening(deal), Budget(job.seconds))
    solution = shorten(opening(deal), solution, Budget(_PAR_SHORTENING_SECONDS))
    return Appraised(ease, grade, solution.verdict, format_route(solution.route))


def main() -> None:
    threading.Thread(target=_end_with_the_asker, daemon=True).start()
    if EXPERT_ONLY in sys.argv:
        expert.warm_up()
    else:
        warm_up()
        ease_of(shuffled(4))
    jobs: msgspec.json.Decoder[Job] = msgspec.json.Decoder(Job)
    _say(READY)
    for line in sys.stdin.buffer:
        _say(msgspec.json.encode(answer(jobs.decode(line))) + b"\n")


def _end_with_the_asker() -> None:
    """Compiling reads no input for half a minute, and would outlive a server that has stopped."""
    output = select.poll()
    output.register(sys.stdout, select.POLLERR | select.POLLHUP)
    output.poll()
    os._exit(0)


def _say(line: bytes) -> None:
    try:
        os.write(sys.stdout.fileno(), line)
    except BrokenPipeError:
        sys.exit()


if __name__ == "__main__":
    main()
