"""The expert's side of a solver process."""

from itertools import islice

from game.engine.deal import SUIT_COUNTS, parse_deal, shuffled
from game.engine.line import Line
from game.engine.moves import format_route, parse_route, unpack
from game.solver.expert.advice import advise, advise_in_a_hurry
from game.solver.expert.player import play_out
from game.solver.jobs import (
    Advise,
    Advised,
    ExpertJob,
    JudgeTry,
    PlayedOut,
    PlayOut,
)
from game.solver.review.findings import Findings, Tried
from game.solver.review.game import review
from game.solver.review.moments import judge_try

Answer = Advised | PlayedOut | Findings | Tried


def warm_up() -> None:
    """Compiles the search, or loads it from the cache, and reads the weights."""
    for suits in SUIT_COUNTS:
        advise(Line.of(shuffled(suits)))


def answer(job: ExpertJob) -> Answer:
    if isinstance(job, JudgeTry):
        line = Line.of(parse_deal(job.cards), islice(unpack(job.played), job.mistake.ply))
        return judge_try(line, job.mistake, parse_route(job.route))
    line = Line.of(parse_deal(job.cards), unpack(job.played))
    if isinstance(job, Advise):
        return Advised(advise_in_a_hurry(line) if job.hurried else advise(line))
    if isinstance(job, PlayOut):
        won, route = play_out(line.position, line.deal.suits)
        return PlayedOut(won, format_route(route))
    return review(line, job.hinted)
