"""The expert's side of a solver process."""

from game.engine.deal import SUIT_COUNTS, parse_deal, shuffled
from game.engine.line import Line
from game.engine.moves import format_route, unpack
from game.solver.expert.advice import advise
from game.solver.expert.moments import find_moments
from game.solver.expert.player import play_out
from game.solver.jobs import Advise, Advised, ExpertJob, FoundMoments, PlayedOut, PlayOut

Answer = Advised | PlayedOut | FoundMoments


def warm_up() -> None:
    """Compiles the search, or loads it from the cache, and reads the weights."""
    for suits in SUIT_COUNTS:
        advise(Line.of(shuffled(suits)))


def answer(job: ExpertJob) -> Answer:
    line = Line.of(parse_deal(job.cards), unpack(job.played))
    if isinstance(job, Advise):
        return Advised(advise(line))
    if isinstance(job, PlayOut):
        won, route = play_out(line.position, line.deal.suits)
        return PlayedOut(won, format_route(route))
    return find_moments(line, job.plies)
