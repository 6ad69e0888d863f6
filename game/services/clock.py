"""A casual game's clock adds up the gaps between commands."""

from game.models import Status
from game.store.record import Record, now_ms

__all__ = ["MAX_GAP_MS", "now_ms", "reading", "should_run"]

# Twice the client's tick. A tablet that falls asleep says no goodbye, and costs this at most.
MAX_GAP_MS = 10_000


def reading(record: Record, now: int) -> int:
    if record.ticked_at is None:
        return record.clock_ms
    return record.clock_ms + min(max(0, now - record.ticked_at), MAX_GAP_MS)


def should_run(record: Record) -> bool:
    """From the first move, and after a restart from the next one."""
    return record.status is Status.PLAYING and record.plies > 0 and record.left_ply is None
