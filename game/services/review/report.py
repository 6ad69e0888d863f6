"""What a review has found so far, as its page is told."""

from typing import Any

import msgspec

from game.engine.deal import parse_deal
from game.engine.line import Line
from game.engine.moves import parse_route, unpack
from game.engine.rules import play
from game.engine.view import snapshot
from game.models import Review
from game.services.advice.reasons import reason_for
from game.solver.jobs import FoundMoments, Moment, Soundness

MOST_MOMENTS = 3


def report(review: Review) -> dict[str, Any]:
    told: dict[str, Any] = {
        "stage": review.stage,
        "winnable_to": review.winnable_to,
        "lost_from": review.lost_from,
        "expert_won": review.game.deal.expert_won,
        "expert_game": bool(review.game.deal.expert_route),
        "cause": None,
        "moments": None,
    }
    if review.findings is None:
        return told
    found = msgspec.convert(review.findings, FoundMoments)
    moments = _key_moments(found)
    last = moments[-1].ply if moments else 0
    line = Line.of(parse_deal(review.game.deal.cards), list(unpack(review.moves))[:last])
    return told | {
        "cause": _cause(review, found, moments),
        "moments": [_told(line, moment) for moment in moments],
    }


def _key_moments(found: FoundMoments) -> list[Moment]:
    """The move that lost the win has first claim to a place, and mistakes the next."""
    turning = [choice.moment for choice in found.choices if choice.moment]
    others = [moment for moment in found.moments if moment not in turning]
    others.sort(key=lambda moment: (not moment.mistake, moment.played_wins - moment.better_wins))
    return sorted([*turning, *others][:MOST_MOMENTS], key=lambda moment: moment.ply)


def _cause(review: Review, found: FoundMoments, moments: list[Moment]) -> str | None:
    """Why the win went, if the solver has proved at which move it did."""
    ply = review.winnable_to
    if ply is None or review.lost_from != ply + 1 or not found.choices:
        return None
    # A move that is sound by itself is no bad luck if it belongs to a line that was not.
    within = [each for each in moments if 0 <= ply - each.ply < len(each.line.split())]
    if any(moment.mistake for moment in within):
        return "mistake"
    return "luck" if not within and found.choices[0].soundness is Soundness.SOUND else "doubt"


def _told(line: Line, moment: Moment) -> dict[str, Any]:
    position, better, frames = line.position_at(moment.ply), moment.better, []
    for move in parse_route(better.line)[: better.steps - better.step + 1]:
        frames.append(snapshot(position) | {"move": str(move)})
        position = play(position, move)
    return {
        "ply": moment.ply,
        "move": moment.move,
        "mistake": moment.mistake,
        "reshuffles": moment.reshuffles,
        "played_wins": moment.played_wins,
        "better_wins": moment.better_wins,
        # The expert's line as far as its goal, with the reason for each step.
        "better": [
            frame | {"reason": reason_for(msgspec.structs.replace(better, step=step))}
            for step, frame in enumerate(frames, better.step)
        ],
    }
