"""A clock that stops adds up the gaps between commands. A contest's never stops."""

from typing import NamedTuple

from msgspec.structs import replace

from game.engine.states import Status
from game.store.record import Record, now_ms

# Twice the client's tick. A tablet that falls asleep says no goodbye, and costs this at most.
MAX_GAP_MS = 10_000
# The bound for a game of which the server has no earlier moment.
LONGEST_MS = 30 * 24 * 3600 * 1000


class Timing(NamedTuple):
    """What a browser reports."""

    ms: int
    left_ms: int
    # Since the last command was played.
    ago_ms: int


def reading(record: Record, now: int) -> int:
    if record.ticked_at is None:
        return record.clock_ms
    gap = max(0, now - record.ticked_at)
    return record.clock_ms + (min(gap, MAX_GAP_MS) if record.purpose.clock_stops else gap)


def reading_now(record: Record) -> int:
    return reading(record, now_ms())


def should_run(record: Record) -> bool:
    """From the first move or a race's start. One that a restart stopped, from the next move."""
    if record.purpose.clock_stops:
        begun = record.plies > record.start_ply and record.left_ply is None
        return begun and record.status is Status.PLAYING
    in_race = record.race is not None
    return not record.finished and (in_race or record.started_at is not None)


def timed(old: Record, record: Record, timing: Timing, now: int) -> Record:
    """Believes a browser as far as the wall clock allows.

    `record` has the time that the server had counted, perhaps on another device, and keeps it.
    """
    if record.started_at is None:
        return record
    touched = old.played_at or now - LONGEST_MS
    # The first move reached the server a moment after the browser's clock had started.
    most = max(0, now - (old.started_at or touched)) + MAX_GAP_MS
    ms = max(record.clock_ms, min(timing.ms, most))
    left_ms = min(timing.left_ms, most)
    if record.left_ply is not None:
        left_ms = max(record.left_clock_ms, left_ms)
    record = replace(record, clock_ms=ms, left_clock_ms=left_ms)
    if not record.purpose.clock_stops:
        # An archive's daily keeps the server's moments, so that no win is dated into its contest.
        return record
    last = max(touched, now - timing.ago_ms)
    if record.played_at != old.played_at:
        started_at = old.started_at or max(touched, last - max(ms, left_ms))
        record = replace(record, played_at=last, started_at=started_at)
    return replace(record, ended_at=last) if record.finished else record
