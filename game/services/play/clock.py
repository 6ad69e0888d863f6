"""A casual game's clock adds up the gaps between commands. Any other never stops."""

from game.engine.states import Kind, Status
from game.store.record import Record, now_ms

# Twice the client's tick. A tablet that falls asleep says no goodbye, and costs this at most.
MAX_GAP_MS = 10_000


def can_stop(record: Record) -> bool:
    return record.kind is Kind.CASUAL


def reading(record: Record, now: int) -> int:
    if record.ticked_at is None:
        return record.clock_ms
    gap = max(0, now - record.ticked_at)
    return record.clock_ms + (min(gap, MAX_GAP_MS) if can_stop(record) else gap)


def reading_now(record: Record) -> int:
    return reading(record, now_ms())


def should_run(record: Record) -> bool:
    """From the first move or a race's start; after a casual restart, from the next move."""
    if can_stop(record):
        return record.status is Status.PLAYING and record.plies > 0 and record.left_ply is None
    return not record.finished and (record.kind is Kind.RACE or record.started_at is not None)
