"""The network backward: how each weight bore on the table that the search's code last judged."""

import numpy as np

from game.engine.position import COLUMNS
from game.solver.expert.columns import POOL, SUMS
from game.solver.expert.features import FEATURES, describe
from game.solver.expert.lanes import LANES, load, spread, store, total, where_positive
from game.solver.expert.network import (
    DEEP,
    DEEP_UNITS,
    ENDING,
    FIRST_SEAM,
    NETWORK,
    SEAM_UNITS,
    SUIT_UNITS,
    UNITS,
    WIDE,
    answers_of,
    part_of,
)
from game.solver.expert.records import Boxed, Record, blank, signed
from game.solver.expert.training.lessons import lay_out
from game.solver.expert.tree import SEARCH, TABLE
from game.solver.expert.valuing import phase_of, value_of
from game.solver.kernel import kernel

# The loss's slopes by the units and by the sums of one table.
_SLOPES = np.dtype([("units", np.float32, UNITS), ("sums", np.float32, SUMS)])
# The promise is much easier to learn than the value, and would take the shared layers over.
_PROMISE_SHARE = 0.1

# A network, its gradient, and the memory in which a table is judged.
Desk = tuple[Boxed, Boxed, Boxed, Boxed, Boxed, Boxed]


def desk_for(network: Boxed) -> Desk:
    return network, blank(NETWORK), blank(POOL), blank(SEARCH), blank(TABLE), blank(_SLOPES)


@kernel
def judge(desk: Desk, lesson: Record) -> tuple[float, float]:
    """The lesson's value and promise."""
    networks, _, pools, minds, tables, _ = desk
    minds[0].stage = lesson.stage
    lay_out(lesson, pools[0], tables[0])
    return value_of(networks[0], pools[0], minds[0], tables[0])


@kernel
def add_gradient(desk: Desk, question: int, error: float) -> None:
    """`error` is the loss's slope by that answer about the last lesson judged."""
    network, gradient, pool = desk[0][0], desk[1][0], desk[2][0]
    mind, table, slopes = desk[3][0], desk[4][0], desk[5][0]
    phase = phase_of(mind.stage, table.turned)
    own, common = answers_of(phase, question)
    gradient.phase_worth[phase] += error * (question == ENDING)
    shared = spread(error if question == ENDING else error * _PROMISE_SHARE)
    for lane in range(0, UNITS, LANES):
        units = load(mind.units, lane) * spread(error)
        _add(gradient.answers, own + lane, units)
        _add(gradient.answers, common + lane, units)
        weights = load(network.answers, own + lane) + load(network.answers, common + lane)
        store(slopes.units, lane, weights * shared)
    _through_deep(network, gradient, mind, slopes, phase)
    _through_suits(network, gradient, mind, slopes)
    for lane in range(0, WIDE, LANES):
        store(slopes.sums, lane, load(slopes.units, lane))
    for lane in range(FIRST_SEAM, SUMS, LANES):
        store(slopes.sums, lane, load(slopes.units, SEAM_UNITS))
    for lane in range(0, SUMS, LANES):
        store(slopes.sums, lane, where_positive(load(mind.active, lane), load(slopes.sums, lane)))
        _add(gradient.stage_rows, mind.stage * SUMS + lane, load(slopes.sums, lane))

    for column in range(COLUMNS):
        for index in range(describe(pool, signed(table.columns[column]))):
            fact = signed(pool.features[index])
            if fact < FEATURES:
                gradient.plain[fact, question] += error
                for lane in range(0, WIDE, LANES):
                    _add(gradient.rows, fact * WIDE + lane, load(slopes.sums, lane))
            else:
                lane, row = part_of(fact)
                _add(gradient.part_rows, row, load(slopes.sums, lane))


@kernel
def _through_deep(
    network: Record, gradient: Record, mind: Record, slopes: Record, phase: int
) -> None:
    for lane in range(0, DEEP, LANES):
        at = DEEP_UNITS + lane
        deep = where_positive(load(mind.units, at), load(slopes.units, at))
        _add(gradient.deep_bias, phase * DEEP + lane, deep)
        for unit in range(DEEP_UNITS):
            _add(gradient.deep, unit * DEEP + lane, spread(mind.units[unit]) * deep)
            slopes.units[unit] += total(load(network.deep, unit * DEEP + lane) * deep)


@kernel
def _through_suits(network: Record, gradient: Record, mind: Record, slopes: Record) -> None:
    for lane in range(WIDE, FIRST_SEAM, LANES):
        suit = where_positive(load(mind.suit_sums, lane - WIDE), load(slopes.units, SUIT_UNITS))
        _add(gradient.suit_bias, mind.stage * LANES, suit)
        for unit in range(LANES):
            _add(gradient.suit_deep, unit * LANES, spread(mind.active[lane + unit]) * suit)
            slopes.sums[lane + unit] = total(load(network.suit_deep, unit * LANES) * suit)


@kernel
def _add(sums: Boxed, at: int, lanes: Record) -> None:
    store(sums, at, load(sums, at) + lanes)
