"""The times that a browser reports, believed as far as the wall clock allows."""

from typing import NamedTuple

from msgspec.structs import replace

from game.services.play import clock
from game.services.play.livegame import LiveGame
from game.store.record import Record

# The bound for a game of which the server has no earlier moment.
LONGEST_MS = 30 * 24 * 3600 * 1000


class Timing(NamedTuple):
    ms: int
    left_ms: int
    # Since the last command was played.
    ago_ms: int


def timed(old: Record, game: LiveGame, timing: Timing, now: int) -> LiveGame:
    record = game.record
    if record.started_at is None:
        return game
    touched = old.played_at or now - LONGEST_MS
    # The first move reached the server a moment after the browser's clock had started.
    most = max(0, now - (old.started_at or touched)) + clock.MAX_GAP_MS
    ms, left_ms = min(timing.ms, most), min(timing.left_ms, most)
    if clock.can_stop(record) and record.played_at != old.played_at:
        played_at = max(touched, now - timing.ago_ms)
        started_at = old.started_at or max(touched, played_at - max(ms, left_ms))
        record = replace(record, played_at=played_at, started_at=started_at)
    # An archive's daily keeps the server's moments, so that no win is dated into its contest.
    return LiveGame(replace(record, clock_ms=ms, left_clock_ms=left_ms), game.line)
