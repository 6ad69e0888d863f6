"""A game's key moments: the expert's worst doubts, each put to a trial."""

from collections.abc import Sequence
from random import Random

from game.engine.line import Line
from game.engine.moves import format_route
from game.solver.expert.doubts import Critic, Doubt
from game.solver.expert.goals import idea_of
from game.solver.expert.player import QUICK, searcher_for
from game.solver.expert.stretches import stretches
from game.solver.expert.trial import Tally, Trial
from game.solver.jobs import MOST_CHOICES, Choice, FoundMoments, Moment, Soundness

MOST_MOMENTS = 3
_MOST_RESHUFFLES = 200
# A line that is behind by then leaves its share of the search to the other doubts.
_FIRST_RESHUFFLES = 24
# The whole review of a game may search so many tables, which is about three seconds' worth.
_MOST_TABLES = 6_000_000
# Playing a move on the engine takes about as long as searching so many tables.
_TABLES_A_MOVE = 20


def find_moments(line: Line, plies: Sequence[int] = ()) -> FoundMoments:
    searcher = searcher_for(line.deal.suits)
    limit = searcher.tables_searched + _MOST_TABLES
    critic = Critic(line)
    worst = sorted(stretches(line), key=critic.loss_in, reverse=True)[: 2 * MOST_MOMENTS]
    doubts = [doubt for stretch in worst if (doubt := critic.doubt_in(stretch))][:MOST_MOMENTS]
    asked = [ply for ply in dict.fromkeys(plies) if 0 <= ply < line.ply][:MOST_CHOICES]
    # A key moment answers for its own ply, so that the two cannot disagree.
    by_ply = {ply: critic.doubt_in(range(ply, ply + 1)) for ply in asked}
    by_ply |= {doubt.ply: doubt for doubt in doubts}
    tables = max(limit - searcher.tables_searched, _MOST_TABLES // 2)
    tried = _tried(line, [doubt for doubt in by_ply.values() if doubt], tables)
    moments = [tried[ply] for ply in sorted(doubt.ply for doubt in doubts) if ply in tried]
    return FoundMoments(moments, [_choice(ply, tried.get(ply)) for ply in asked])


def _tried(line: Line, doubts: list[Doubt], tables: int) -> dict[int, Moment]:
    """The doubts whose better line did win more often, by ply."""
    moments = {}
    for done, doubt in enumerate(doubts):
        tally, spent = _try(line, doubt, tables // (len(doubts) - done))
        tables -= spent
        if tally.lead > 0:
            moments[doubt.ply] = _moment(line, doubt, tally)
    return moments


def _try(line: Line, doubt: Doubt, tables: int) -> tuple[Tally, int]:
    """It never stops because the better line leads, as that would favour flukes."""
    searcher = searcher_for(line.deal.suits)
    position = line.position_at(doubt.ply)
    trial = Trial(position, line.deal.suits, doubt.played, doubt.better, Random(doubt.ply))
    spent = 0
    while trial.tally.reshuffles < _MOST_RESHUFFLES and spent < tables:
        before = searcher.tables_searched
        trial.play_once(QUICK)
        spent += searcher.tables_searched - before + _TABLES_A_MOVE * len(doubt.played)
        if trial.tally.reshuffles == _FIRST_RESHUFFLES and trial.tally.lead < 0:
            break
    return trial.tally, spent


def _moment(line: Line, doubt: Doubt, tally: Tally) -> Moment:
    return Moment(
        ply=doubt.ply,
        move=str(doubt.played[0]),
        line=format_route(doubt.played),
        better=idea_of(line.position_at(doubt.ply), doubt.better),
        reshuffles=tally.reshuffles,
        played_wins=tally.played_wins,
        better_wins=tally.better_wins,
        mistake=tally.is_clear,
    )


def _choice(ply: int, moment: Moment | None) -> Choice:
    if moment is None:
        return Choice(ply, Soundness.SOUND)
    return Choice(ply, Soundness.MISTAKE if moment.mistake else Soundness.DOUBTFUL, moment)
