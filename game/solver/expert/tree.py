"""The tables that one search has reached, each with the step that led to it."""

import numpy as np

from game.engine.position import COLUMNS
from game.solver.expert.columns import EMPTY, MOST_COLUMNS, SUMS
from game.solver.expert.features import SUIT_PARTS
from game.solver.expert.lanes import LANES
from game.solver.expert.network import UNITS
from game.solver.expert.records import Record, signed
from game.solver.kernel import kernel

MOST_TABLES = 2**18
MOST_STEPS = 96
ROOT = 0
NOWHERE = -1

TABLE = np.dtype(
    [
        # The sum of the columns' keys. Their order is left out, as no unseen card favours any.
        ("key", np.int64),
        ("value", np.float32),
        # What the moves on the way here cost, as a negative number.
        ("credit", np.float32),
        ("policy", np.float32),
        # What the beam took off the policy, for being a variation of a better table.
        ("handicap", np.float32),
        ("parent", np.int32),
        ("columns", np.uint16, COLUMNS),
        ("source", np.uint8),
        ("target", np.uint8),
        ("count", np.uint8),
        ("turned", np.bool_),
        # The way here turned a card or completed a run.
        ("gained", np.bool_),
    ],
    align=True,
)
SEARCH = np.dtype(
    [
        # The sums of the table whose steps are being tried, and the network's working memory.
        ("sums", np.float32, SUMS),
        ("active", np.float32, SUMS),
        ("suit_sums", np.float32, SUIT_PARTS * LANES),
        ("units", np.float32, UNITS),
        ("keys", np.int64, MOST_COLUMNS),
        ("ranking", np.int64, MOST_TABLES),
        # The tables that were kept, layer after layer, and where in that list each layer begins.
        ("beam", np.int32, MOST_TABLES),
        ("beam_starts", np.int64, MOST_STEPS + 2),
        ("slots", np.int32, 2 * MOST_TABLES),
        ("targets", np.int64, 16),
        ("lifted", np.int64, 16),
        ("line", np.uint8, (MOST_STEPS, 3)),
        # A bit for each column that the first step may not leave, or that may not turn first.
        ("barred_sources", np.int64),
        ("barred_turns", np.int64),
        ("stage", np.int64),
        # No card is unseen, so tidiness takes the network's place.
        ("all_seen", np.bool_),
        ("move_cost", np.float32),
        ("worth", np.float32),
        ("policy", np.float32),
        ("slot_mask", np.int64),
        ("size", np.int64),
        ("layer_start", np.int64),
        ("best", np.int64),
    ],
    align=True,
)
# A won table has only empty columns.
WON_KEY = 0


def column_keys() -> np.ndarray[tuple[int], np.dtype[np.int64]]:
    # The bit generator's own stream, which is the same in every version of NumPy.
    keys = (np.random.PCG64(1).random_raw(MOST_COLUMNS) >> np.uint64(6)).astype(np.int64)
    keys[EMPTY] = WON_KEY
    return keys


@kernel
def slot_of(search: Record, tables: Record, key: int) -> int:
    """Where the table with this key is listed, or else the vacant slot for it."""
    slot: int = key & search.slot_mask
    while search.slots[slot] != NOWHERE and tables[search.slots[slot]].key != key:
        slot = (slot + 1) & search.slot_mask
    return slot


@kernel
def write_line(search: Record, tables: Record, last: int) -> int:
    """Puts the steps to a table in `search.line`, last first, and returns their number."""
    steps = 0
    while last != ROOT:
        table = tables[last]
        search.line[steps, 0] = table.source
        search.line[steps, 1] = table.target
        search.line[steps, 2] = table.count
        steps += 1
        last = signed(table.parent)
    return steps
