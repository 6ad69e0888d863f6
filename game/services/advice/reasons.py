"""Why a move is advised: what its plan reaches, and what it has that the other ideas lack."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from game.engine.moves import parse_route
from game.engine.principles import Outcome, Principle, Reason, reasons
from game.engine.sketch import Sketch
from game.services.advice.principles import fact_of
from game.solver.jobs import Goal, Idea

_PREPARES_MOVES = _("Siirto valmistelee seuraavia siirtoja.")
_DEALS_TOO = _("Voit myös jakaa pakasta heti.")
_AT_ONCE = {
    Goal.TURNS_CARD: _("Rivillä {column} kääntyy uusi kortti."),
    Goal.FREES_COLUMN: _("Rivi {column} tyhjenee."),
    Goal.JOINS_SUIT: _("Saman maan jono pitenee rivillä {column}."),
    Goal.COMPLETES_RUN: _("Sarja tulee valmiiksi."),
    Goal.DEALS: _("Pöydältä ei löytynyt parempaa siirtoa."),
    Goal.PREPARES_DEAL: _("Pöytä siistiytyy ennen jakoa."),
    Goal.PREPARES_MOVES: _PREPARES_MOVES,
}
_AS_A_STEP = {
    Goal.TURNS_CARD: _("Vaihe {step}/{steps}: tavoitteena on kääntää kortti rivillä {column}."),
    Goal.FREES_COLUMN: _("Vaihe {step}/{steps}: tavoitteena on tyhjentää rivi {column}."),
    Goal.JOINS_SUIT: _(
        "Vaihe {step}/{steps}: tavoitteena on yhdistää samaa maata rivillä {column}."
    ),
    Goal.COMPLETES_RUN: _("Vaihe {step}/{steps}: tavoitteena on saada sarja valmiiksi."),
    Goal.PREPARES_DEAL: _("Vaihe {step}/{steps}: pöytää siistitään ennen jakoa."),
    Goal.PREPARES_MOVES: _PREPARES_MOVES,
}
# The principle that each goal's sentence already tells of.
_TOLD = {
    Goal.TURNS_CARD: Principle.TURN_CARD,
    Goal.FREES_COLUMN: Principle.EMPTY_COLUMN,
    Goal.JOINS_SUIT: Principle.SAME_SUIT,
    Goal.COMPLETES_RUN: Principle.COMPLETE_RUN,
    Goal.DEALS: Principle.DEAL_IN_TIME,
    Goal.PREPARES_DEAL: Principle.TIDY_FIRST,
    Goal.PREPARES_MOVES: Principle.LOOK_AHEAD,
}


class Suggestion(NamedTuple):
    move: str
    reason: str
    # The whole route, from `move` on.
    plan: str
    principle: Principle


def reason_for(idea: Idea) -> str:
    sentence = (_AT_ONCE if idea.step == idea.steps else _AS_A_STEP)[idea.goal]
    return sentence.format(column=(idea.column or 0) + 1, step=idea.step, steps=idea.steps)


def explained(table: Sketch, ideas: Sequence[Idea]) -> list[Suggestion]:
    """Each with a principle of its own. An idea that would only repeat another is left out."""
    outcomes = [Outcome.of(table, parse_route(idea.line)) for idea in ideas]
    told: list[Suggestion] = []
    for idea, outcome in zip(ideas, outcomes, strict=True):
        used = {suggestion.principle for suggestion in told}
        fresh = (each for each in _merits(idea, outcome, outcomes) if each.principle not in used)
        if (merit := next(fresh, None)) is None:
            continue
        sentence = str(_DEALS_TOO) if told and idea.goal is Goal.DEALS else reason_for(idea)
        if len(ideas) > 1 and merit.principle is not _TOLD[idea.goal]:
            sentence += f" {fact_of(*merit)}"
        told.append(Suggestion(idea.move, sentence, idea.line, merit.principle))
    return told


def _merits(idea: Idea, outcome: Outcome, rivals: Sequence[Outcome]) -> Iterator[Reason]:
    """What sets it apart from the other ideas, and last of all its own goal."""
    if idea.goal is not Goal.DEALS:
        for rival in rivals:
            if rival is not outcome:
                yield from reasons(outcome, rival)
    yield Reason(_TOLD[idea.goal], idea.column)
