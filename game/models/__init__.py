"""The SQL tables."""

from game.models.backup import LastBackup, Restore
from game.models.daily import Daily, DailyResult
from game.models.deal import Deal, Difficulty, Import, Shelf
from game.models.erasure import Erasure
from game.models.figures import DayFigures, DealFigures, Heartbeat, PlayerFigures
from game.models.forwarding import Forwarding
from game.models.game import Game, KeptBatch
from game.models.group import GroupReport, Membership, PlayerGroup
from game.models.notice import Notice
from game.models.player import Player
from game.models.probe import Probe
from game.models.puzzle import Puzzle, PuzzleDay, PuzzleRating, PuzzleResult, PuzzleTry, Rehearsal
from game.models.race import Phase, Race, Racer
from game.models.recheck import Recheck
from game.models.review import Review, Stage
from game.models.transfer import Transfer

__all__ = [
    "Daily",
    "DailyResult",
    "DayFigures",
    "Deal",
    "DealFigures",
    "Difficulty",
    "Erasure",
    "Forwarding",
    "Game",
    "GroupReport",
    "Heartbeat",
    "Import",
    "KeptBatch",
    "LastBackup",
    "Membership",
    "Notice",
    "Phase",
    "Player",
    "PlayerFigures",
    "PlayerGroup",
    "Probe",
    "Puzzle",
    "PuzzleDay",
    "PuzzleRating",
    "PuzzleResult",
    "PuzzleTry",
    "Race",
    "Racer",
    "Recheck",
    "Rehearsal",
    "Restore",
    "Review",
    "Shelf",
    "Stage",
    "Transfer",
]
