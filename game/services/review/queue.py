"""The worker's jobs: reviewing games, queueing those that have ended, and the solver's verdicts."""

from datetime import timedelta
from functools import partial

import msgspec
from django.db import transaction
from django.db.models import F, Q
from django.db.models.functions import Length
from django.utils import timezone

from game.engine.kinds import kinds_with
from game.engine.moves import PACKED_WIDTH
from game.engine.states import UNFINISHED, Verdict
from game.models import Game, Player, Review, Stage
from game.runtime import jobs
from game.runtime.solvers import SolverPool
from game.services.deals import expert_games
from game.services.review import crowd, reviews
from game.solver.jobs import Retrace, Retraced, ReviewGame
from game.solver.review.findings import Findings
from game.solver.review.skill import LEAST_DECISIONS

# So many games are queued unasked in so many seconds, which bounds their cost.
UNASKED_A_ROUND, ROUND_SECONDS = 10, 20
# Long enough for a daily to close.
_UNASKED_WITHIN = timedelta(days=2)
_SOLVER_SECONDS = 4.0
# The first review may have to compile the solver and the expert, at the lowest priority.
_PATIENCE_SECONDS = 300

_ROWS = Review.objects.select_related("game__deal").order_by(F("asked_at").asc(nulls_last=True))
_REVIEWS = jobs.Queue(_ROWS.filter(stage=Stage.QUEUED), given_up={"stage": Stage.FAILED})
_VERDICTS = jobs.Queue(_ROWS.filter(stage=Stage.SOLVING), given_up={"stage": Stage.DONE})


async def review_waiting(solvers: SolverPool) -> None:
    await _REVIEWS.work_through(partial(_review, solvers))


async def solve_waiting(solvers: SolverPool) -> None:
    await _VERDICTS.work_through(partial(_solve, solvers))


def queue_ended() -> None:
    """The latest first, so a site that ends more games than it can review leaves out old ones."""
    now = timezone.now()
    room = UNASKED_A_ROUND - _REVIEWS.waiting.filter(asked_at=None).count()
    games = (
        Game.objects.attempts()
        .alias(length=Length("moves"))
        .filter(~Q(status__in=UNFINISHED) | Q(kind__in=kinds_with("contest")))
        .filter(Q(length__gte=LEAST_DECISIONS * PACKED_WIDTH) | ~Q(furthest=""))
        .filter(Q(review=None, assisted=False) | Q(review__final=False, review__stage=Stage.DONE))
        .filter(played_at__gt=now - _UNASKED_WITHIN, player__isnull=False)
        .exclude(deal__contested_until__gt=now)
    )
    if room <= 0:
        return
    first = list(games.filter(id__in=crowd.wanted_first())[:room])
    for game in first or games.order_by("-played_at")[:room]:
        ended = reviews.subject_of(game)
        with transaction.atomic():
            # Holding the row keeps the review from outliving its player. This is no visit.
            held = Player.objects.filter(key=game.player_id).update(seen_at=F("seen_at"))
            if held and games.filter(id=game.id).exists():
                reviews.queue(ended, asked_at=None)


async def _review(solvers: SolverPool, review: Review) -> None:
    job = ReviewGame(review.game.deal.cards, review.moves, review.hinted or [])
    found = await solvers.ask(job, Findings, wait=_PATIENCE_SECONDS, patience=_PATIENCE_SECONDS)
    await jobs.store(review, stage=Stage.DONE, **columns_of(review, found))


def columns_of(review: Review, found: Findings) -> dict[str, object]:
    return {
        "findings": msgspec.to_builtins(found),
        "skill": None if review.hinted is None else found.skill,
        "luck": None if review.knew_cards else found.luck,
        "lost": found.lost,
        "decisions": found.decisions,
        "lost_in_win": found.lost_in_win,
    }


async def _solve(solvers: SolverPool, review: Review) -> None:
    deal = review.game.deal
    job = Retrace(deal.cards, review.moves, _SOLVER_SECONDS, 0 if deal.route else None, deal.route)
    last = await solvers.ask(job, Retraced, wait=_PATIENCE_SECONDS, patience=_PATIENCE_SECONDS)
    next_ply = 0 if last.ply is None else last.ply + 1
    lost_from = next_ply if last.after is Verdict.LOST else None
    await expert_games.have_played(solvers, deal.code)
    await jobs.store(
        review, stage=Stage.DONE, solved=True, winnable_to=last.ply, lost_from=lost_from
    )
