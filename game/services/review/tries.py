"""Moves of the player's own from a position of a review: a new try at a mistake, or a branch."""

from itertools import islice

import msgspec
from asgiref.sync import async_to_sync

from game.engine.deal import parse_deal
from game.engine.errors import Illegal, Malformed
from game.engine.line import Line
from game.engine.moves import format_route, parse_route, unpack
from game.models import Review
from game.runtime import messages, solvers
from game.runtime.outage import Unavailable
from game.runtime.refusal import Refusal
from game.services.play.actions import MAX_PLIES
from game.solver.jobs import JudgeTry
from game.solver.review.findings import Findings, Tried

MOST_MOVES = 100
_WAIT_SECONDS = 3


def line_to(review: Review, ply: int, route: str) -> Line:
    """The game's first `ply` moves and then `route`. Raises `Refusal`."""
    length = len(route.split())
    if not 0 <= ply <= review.plies or length > MOST_MOVES or ply + length > MAX_PLIES:
        raise Refusal("illegal", messages.NO_SUCH_PLY)
    try:
        moves = [*islice(unpack(review.moves), ply), *parse_route(route)]
        return Line.of(parse_deal(review.game.deal.cards), moves)
    except (Illegal, Malformed):
        raise Refusal("illegal", messages.NO_SUCH_PLY) from None


def question(review: Review, ply: int, route: str) -> JudgeTry:
    """Raises `Refusal` unless the route is a legal try at one of the review's mistakes."""
    line = line_to(review, ply, route)
    mistakes = msgspec.convert(review.findings, Findings).mistakes if review.is_ready else []
    mistake = next((each for each in mistakes if each.ply == ply), None)
    if mistake is None or line.plies == ply:
        raise Refusal("illegal", messages.NO_SUCH_PLY)
    return JudgeTry(review.game.deal.cards, review.moves, mistake, format_route(line.moves(ply)))


@async_to_sync
async def judge(job: JudgeTry) -> Tried:
    """It costs what one hint does, and a player is waiting, so it goes where hints go."""
    if not solvers.hinters():
        raise Refusal("illegal", messages.COACH_BUSY)
    try:
        return await solvers.wake_hinter().ask(job, Tried, wait=_WAIT_SECONDS, patience=5)
    except (solvers.Busy, solvers.Failed) as error:
        raise Unavailable("no process judged the try") from error
