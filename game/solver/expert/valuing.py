"""The value of a table, worked out from the two columns in which it differs from its parent."""

from game.engine.cards import KING
from game.engine.position import COLUMNS
from game.solver.expert.columns import BARE, EMPTY, RANK, SUMS, free_rank
from game.solver.expert.lanes import LANES, load, positive, store
from game.solver.expert.network import ENDING, PASSING, STAGES, answer, forward, weigh
from game.solver.expert.records import Record, signed, single
from game.solver.kernel import kernel

# With every card seen, a group costs about the one move that will join it to its run.
_ON_OTHER_SUIT = 0.6
_ON_WRONG_RANK = 0.7
_ON_FLOOR = 0.75
_KING_ON_FLOOR = 0.4
_POLICY_OF_TIDINESS = 4


@kernel
def focus(network: Record, pool: Record, search: Record, table: Record) -> None:
    """Adds up the table, for `value_after` to start from."""
    search.worth = search.policy = 0
    for index in range(COLUMNS):
        search.worth += _worth(network, pool, search, signed(table.columns[index]))
        search.policy += pool.policy[table.columns[index]]
    for lane in range(0, SUMS, LANES):
        sums = load(network.stage_rows, search.stage * SUMS + lane)
        for index in range(COLUMNS):
            sums = sums + load(pool.sums, signed(table.columns[index]) * SUMS + lane)
        store(search.sums, lane, sums)


@kernel
def phase_of(stage: int, turned: bool) -> int:
    return stage + STAGES * turned


@kernel
def value_of(network: Record, pool: Record, search: Record, table: Record) -> tuple[float, float]:
    """The value and the policy of a table that has no parent."""
    focus(network, pool, search, table)
    same = signed(table.columns[0])
    return value_after(network, pool, search, (same, same, same, same), table.turned)


@kernel
def value_after(
    network: Record, pool: Record, search: Record, change: tuple[int, int, int, int], turned: bool
) -> tuple[float, float]:
    """The value and the policy once `source` and `target` have become `left` and `joined`."""
    source, target, left, joined = change
    made = _worth(network, pool, search, left) + _worth(network, pool, search, joined)
    worth = single(search.worth + made - pool.worth[source] - pool.worth[target])
    made_policy = pool.policy[left] + pool.policy[joined]
    policy = single(search.policy + made_policy - pool.policy[source] - pool.policy[target])
    if search.all_seen:
        return worth, policy
    for lane in range(0, SUMS, LANES):
        new = load(pool.sums, left * SUMS + lane) + load(pool.sums, joined * SUMS + lane)
        old = load(pool.sums, source * SUMS + lane) + load(pool.sums, target * SUMS + lane)
        store(search.active, lane, positive(load(search.sums, lane) + (new - old)))
    phase = phase_of(search.stage, turned)
    forward(network, phase, search)
    worth += network.phase_worth[phase] + answer(network, phase, signed(ENDING), search)
    return worth, policy + answer(network, phase, signed(PASSING), search)


@kernel
def _worth(network: Record, pool: Record, search: Record, column: int) -> float:
    if not pool.weighed[column]:
        pool.weighed[column] = True
        if search.all_seen:
            pool.worth[column] = -_untidiness(pool, column)
            pool.policy[column] = pool.worth[column] * _POLICY_OF_TIDINESS
        else:
            weigh(network, pool, column)
    return single(pool.worth[column])


@kernel
def _untidiness(pool: Record, column: int) -> float:
    cost = 0.0
    while column >= BARE:
        high, column = signed(pool.head[column]) & RANK, signed(pool.under[column])
        if column == EMPTY:
            cost += _KING_ON_FLOOR if high == KING else _ON_FLOOR
        else:
            cost += _ON_OTHER_SUIT if free_rank(pool, column) == high + 1 else _ON_WRONG_RANK
    return cost
