"""One ply of the search: from a layer of tables to the next."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine.position import RUNS_TO_WIN
from game.solver.kernel import kernel
from game.solver.moves import MOST_OPTIONS, OPTION, Options, list_options, play
from game.solver.table import Tables, key_of
from game.solver.weights import Costs

# A stage is a number of stock deals left. Each has a beam of its own, since tidy tables that
# have not been dealt to would crowd out those that have.
STAGES = 6
# Options that are this much worse than their stage's best are not told apart.
_SPREAD = 512
_OPTIONS_A_TABLE = 24
NO_SCORE = np.iinfo(np.int16).max


class Workspace(NamedTuple):
    costs: Costs
    options: Options
    order: NDArray[np.int32]
    tally: NDArray[np.int32]
    # The keys of all tables so far, as a hash table at most half full; 0 is a vacant slot.
    seen: NDArray[np.uint64]
    # The option that made each table so far. Its `parent` is an index here too.
    steps: Options
    # For each stage, the least untidiness in the latest layer.
    best: NDArray[np.int16]


def workspace(costs: Costs, layer_size: int, most_steps: int) -> Workspace:
    most_options = layer_size * _OPTIONS_A_TABLE + MOST_OPTIONS
    return Workspace(
        costs=costs,
        options=np.empty(most_options, OPTION),
        order=np.empty(most_options, np.int32),
        tally=np.empty(STAGES * _SPREAD + 1, np.int32),
        seen=np.zeros(1 << (2 * most_steps - 1).bit_length(), np.uint64),
        steps=np.empty(most_steps, OPTION),
        best=np.empty(STAGES, np.int16),
    )


@kernel
def advance(
    layer: Tables, next_layer: Tables, width: int, every: bool, steps: int, work: Workspace
) -> tuple[int, bool, bool]:
    """Fills `next_layer` with the `width` tidiest new tables of each stage, last stage first.

    Returns how many there are, whether nothing was left out, and whether the last one is won.
    """
    end, whole = _list_all(layer, every, work)
    _sort(work, end)
    work.best[:] = NO_SCORE
    size, stage, room = 0, -1, 0
    for index in work.order[:end]:
        option = work.options[index]
        if option.deals_left != stage:
            stage, room = option.deals_left, min(width, len(next_layer) - size)
        if room == 0:
            whole = False
            continue
        next_layer[size] = layer[option.parent]
        table = next_layer[size]
        play(table, option, work.costs)
        if not remember(work.seen, key_of(table)):
            continue
        option.parent, table.step = table.step, steps + size
        work.steps[table.step] = option
        work.best[stage] = min(work.best[stage], table.untidiness)
        size += 1
        room -= 1
        if table.runs == RUNS_TO_WIN:
            return size, whole, True
    return size, whole, False


@kernel
def remember(seen: NDArray[np.uint64], key: np.uint64) -> bool:
    """Adds the key, and returns whether it was new."""
    key |= np.uint64(1)
    mask = len(seen) - 1
    slot = np.int64(key >> np.uint64(24)) & mask
    while seen[slot] != 0:
        if seen[slot] == key:
            return False
        slot = (slot + 1) & mask
    seen[slot] = key
    return True


@kernel
def _list_all(layer: Tables, every: bool, work: Workspace) -> tuple[int, bool]:
    end = 0
    for parent in range(len(layer)):
        if end + MOST_OPTIONS > len(work.options):
            return end, False
        start, end = end, list_options(layer[parent], every, work.costs, work.options, end)
        for index in range(start, end):
            work.options[index].parent = parent
    return end, True


@kernel
def _sort(work: Workspace, end: int) -> None:
    """A counting sort of the options into `work.order`, by stage and then untidiness."""
    work.best[:] = NO_SCORE
    for option in work.options[:end]:
        work.best[option.deals_left] = min(work.best[option.deals_left], option.untidiness)
    work.tally[:] = 0
    for option in work.options[:end]:
        behind = min(option.untidiness - work.best[option.deals_left], _SPREAD - 1)
        # From here on the field holds the option's place among all stages.
        option.untidiness = option.deals_left * _SPREAD + behind
        work.tally[option.untidiness + 1] += 1
    for place in range(1, len(work.tally)):
        work.tally[place] += work.tally[place - 1]
    for index in range(end):
        place = work.options[index].untidiness
        work.order[work.tally[place]] = index
        work.tally[place] += 1
