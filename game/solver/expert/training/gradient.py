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
from game.solver.expert.training.replay import lay_out
from game.solver.expert.tree import SEARCH, TABLE
from game.solver.expert.valuing import phase_of, value_of
from game.solver.kernel import kernel

# The loss's slopes by the units and by the sums of one table.
_SLOPES = np.dtype([("units", np.float32, UNITS), ("sums", np.float32, SUMS)])
# The policy is much easier to learn than the value, and would take the shared layers over.
_POLICY_SHARE = 0.1

# A network, its gradient, and the memory in which a table is judged.
Workspace = tuple[Boxed, Boxed, Boxed, Boxed, Boxed, Boxed]


def workspace_for(network: Boxed) -> Workspace:
    return network, blank(NETWORK), blank(POOL), blank(SEARCH), blank(TABLE), blank(_SLOPES)


@kernel
def judge(workspace: Workspace, sample: Record) -> tuple[float, float]:
    """The sample's value and policy."""
    networks, _, pools, searches, tables, _ = workspace
    searches[0].stage = sample.stage
    lay_out(sample, pools[0], tables[0])
    return value_of(networks[0], pools[0], searches[0], tables[0])


@kernel
def add_gradient(workspace: Workspace, question: int, error: float) -> None:
    """`error` is the loss's slope by that answer about the last sample judged."""
    network, gradient, pool = workspace[0][0], workspace[1][0], workspace[2][0]
    activations, table, slopes = workspace[3][0], workspace[4][0], workspace[5][0]
    phase = phase_of(activations.stage, table.turned)
    own, common = answers_of(phase, question)
    gradient.phase_worth[phase] += error * (question == ENDING)
    shared = spread(error if question == ENDING else error * _POLICY_SHARE)
    for lane in range(0, UNITS, LANES):
        units = load(activations.units, lane) * spread(error)
        _add(gradient.answers, own + lane, units)
        _add(gradient.answers, common + lane, units)
        weights = load(network.answers, own + lane) + load(network.answers, common + lane)
        store(slopes.units, lane, weights * shared)
    _through_deep(network, gradient, activations, slopes, phase)
    _through_suits(network, gradient, activations, slopes)
    for lane in range(0, WIDE, LANES):
        store(slopes.sums, lane, load(slopes.units, lane))
    for lane in range(FIRST_SEAM, SUMS, LANES):
        store(slopes.sums, lane, load(slopes.units, SEAM_UNITS))
    for lane in range(0, SUMS, LANES):
        store(
            slopes.sums,
            lane,
            where_positive(load(activations.active, lane), load(slopes.sums, lane)),
        )
        _add(gradient.stage_rows, activations.stage * SUMS + lane, load(slopes.sums, lane))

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
    network: Record, gradient: Record, activations: Record, slopes: Record, phase: int
) -> None:
    for lane in range(0, DEEP, LANES):
        at = DEEP_UNITS + lane
        deep = where_positive(load(activations.units, at), load(slopes.units, at))
        _add(gradient.deep_bias, phase * DEEP + lane, deep)
        for unit in range(DEEP_UNITS):
            _add(gradient.deep, unit * DEEP + lane, spread(activations.units[unit]) * deep)
            slopes.units[unit] += total(load(network.deep, unit * DEEP + lane) * deep)


@kernel
def _through_suits(network: Record, gradient: Record, activations: Record, slopes: Record) -> None:
    for lane in range(WIDE, FIRST_SEAM, LANES):
        suit = where_positive(
            load(activations.suit_sums, lane - WIDE), load(slopes.units, SUIT_UNITS)
        )
        _add(gradient.suit_bias, activations.stage * LANES, suit)
        for unit in range(LANES):
            _add(gradient.suit_deep, unit * LANES, spread(activations.active[lane + unit]) * suit)
            slopes.sums[lane + unit] = total(load(network.suit_deep, unit * LANES) * suit)


@kernel
def _add(sums: Boxed, at: int, lanes: Record) -> None:
    store(sums, at, load(sums, at) + lanes)
