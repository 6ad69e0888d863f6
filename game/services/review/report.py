"""What a review has found, in the words that its page shows."""

from typing import Any

import msgspec
from django.utils.translation import gettext as _

from game.engine.deal import parse_deal
from game.engine.line import Line
from game.engine.moves import parse_route, unpack
from game.engine.view import snapshot
from game.models import Review, Stage
from game.services.advice.principles import fact_of, lesson_of, name_of
from game.services.advice.reasons import reason_for
from game.solver.expert.goals import idea_of
from game.solver.review.findings import Find, Findings, Mistake

_GOOD_SKILL, _FAIR_SKILL = 70, 40
# As a share of a win. Within it the cards were ordinary.
_ORDINARY_LUCK = 0.15


def report(review: Review) -> dict[str, Any]:
    told: dict[str, Any] = {"stage": review.stage, "found": None, "verdict": None, "ahead": 0}
    if review.stage == Stage.QUEUED and review.asked_at:
        queued = Review.objects.filter(stage=Stage.QUEUED, asked_at__lt=review.asked_at)
        told["ahead"] = queued.count()
    if review.is_ready:
        told["found"] = _found(review)
    if review.solved:
        told["verdict"] = _verdict(review)
    return told


def _found(review: Review) -> dict[str, Any]:
    found = msgspec.convert(review.findings, Findings)
    moments: list[Mistake | Find] = [*found.mistakes, *found.finds]
    last = max((moment.ply for moment in moments), default=0)
    line = Line.of(parse_deal(review.game.deal.cards), list(unpack(review.moves))[:last])
    return {
        "summary": _summary(review),
        "skill": review.skill,
        "luck": review.luck,
        "chances": found.chances,
        "costs": found.costs,
        "moments": [_moment(line, moment) for moment in moments],
    }


def _summary(review: Review) -> str:
    if review.hinted is None:
        return _("Pelissä käytettiin apua, joten taitoa ei arvioida.")
    if review.skill is None:
        return _("Omia valintoja oli liian vähän, jotta taitoa voisi arvioida.")
    if review.skill >= _GOOD_SKILL:
        bad = _("Pelasit hyvin, mutta kortit olivat huonot.")
        ordinary = _("Pelasit hyvin.")
        good = _("Pelasit hyvin, ja kortitkin suosivat.")
    elif review.skill >= _FAIR_SKILL:
        bad = _("Pelasit kohtalaisesti, ja kortit olivat huonot.")
        ordinary = _("Pelasit kohtalaisesti.")
        good = _("Pelasit kohtalaisesti, ja kortit suosivat.")
    else:
        bad = _("Kortit olivat huonot, mutta siirroissakin oli parannettavaa.")
        ordinary = _("Siirroissasi oli parannettavaa.")
        good = _("Kortit suosivat, mutta siirroissa oli parannettavaa.")
    luck = review.luck or 0
    return bad if luck < -_ORDINARY_LUCK else good if luck > _ORDINARY_LUCK else ordinary


def _moment(line: Line, moment: Mistake | Find) -> dict[str, Any]:
    """Only the table before the line is sent, so no card that the line would turn is shown."""
    position = line.position_at(moment.ply)
    moves = parse_route(moment.better if isinstance(moment, Mistake) else moment.played)
    told = {
        "ply": moment.ply,
        "table": snapshot(position),
        "played": moment.played.split(),
        "line": [
            {"move": str(move), "reason": reason_for(idea_of(position, moves, done))}
            for done, move in enumerate(moves)
        ],
        "name": name_of(moment.principle),
        "why": f"{fact_of(moment.principle, moment.column)} {lesson_of(moment.principle)}",
    }
    if isinstance(moment, Mistake):
        return told | {"mistake": True, "before": moment.before, "after": moment.after}
    return told | {"mistake": False}


def _verdict(review: Review) -> dict[str, Any]:
    """What is known only to one who sees every card."""
    last, lost, deal = review.winnable_to, review.lost_from, review.game.deal
    if last == review.plies:
        sentence = _("Peli oli voitettavissa loppuun asti.")
    elif lost == 0:
        sentence = _("Tätä jakoa ei voi voittaa, pelasi miten tahansa.")
    elif last is None:
        sentence = _("Voittoreittiä ei löytynyt edes jaon alusta.")
    elif lost == last + 1:
        sentence = _("Peli oli voitettavissa siirtoon {number} asti, mutta ei sen jälkeen.")
    else:
        sentence = _("Peli oli voitettavissa ainakin siirtoon {number} asti.")
    return {
        "sentence": sentence.format(number=(last or 0) + 1),
        "ply": None if last == review.plies else last,
        "expert_game": bool(deal.expert_route),
    }
