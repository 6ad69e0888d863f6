"""What a solver process is asked and what it answers, one JSON line each way."""

from enum import StrEnum

from msgspec import Struct

from game.engine.states import Verdict
from game.solver.review.findings import Mistake


class Judge(Struct, tag=True):
    """Can the position after these packed moves be won?"""

    cards: str
    packed: str
    seconds: float


class Judged(Struct):
    verdict: Verdict
    route: str = ""


class Retrace(Struct, tag=True):
    """Where along these moves could the game last be won? It is known to be at `known_ply`."""

    cards: str
    packed: str
    seconds: float
    known_ply: int | None
    known_route: str


class Retraced(Struct):
    ply: int | None
    route: str
    # The verdict one move later, or on the opening if there is no such ply.
    after: Verdict | None


class Appraise(Struct, tag=True):
    """Grades a deal and, if that is one of the grades wanted, verifies it."""

    cards: str
    wanted: list[str]
    seconds: float


class Appraised(Struct):
    ease: float
    grade: str
    verdict: Verdict
    route: str = ""


class Goal(StrEnum):
    TURNS_CARD = "turns_card"
    FREES_COLUMN = "frees_column"
    JOINS_SUIT = "joins_suit"
    COMPLETES_RUN = "completes_run"
    DEALS = "deals"
    PREPARES_DEAL = "prepares_deal"
    # Only the light hint's plans can end without reaching one of the others.
    PREPARES_MOVES = "prepares_moves"


class Idea(Struct, frozen=True):
    """A move, as step `step` of the `steps` that reach a goal. The first step is 1."""

    move: str
    # From `move` on. It may go past the goal, but never past a card that nobody has seen.
    line: str
    goal: Goal
    # Where the goal is reached, from 0. None for the goals that concern the stock.
    column: int | None
    step: int
    steps: int


class Advise(Struct, tag=True):
    """What would the expert do after these packed moves?"""

    cards: str
    played: str
    # Others are waiting.
    hurried: bool = False


class Advised(Struct):
    # Up to three, best first. None when the game is won or the expert sees no way on.
    ideas: list[Idea]


class PlayOut(Struct, tag=True):
    """The expert's own game from after these packed moves."""

    cards: str
    played: str


class PlayedOut(Struct):
    won: bool
    route: str


class ReviewGame(Struct, tag=True):
    """Reviews these packed moves from what their player could know. The answer is `Findings`."""

    cards: str
    played: str
    # The plies at which the player asked for a hint.
    hinted: list[int] = []


class JudgeTry(Struct, tag=True):
    """How good is this route from the position of a review's mistake? The answer is `Tried`."""

    cards: str
    # The game's packed moves, at least as far as the mistake.
    played: str
    mistake: Mistake
    route: str


ExpertJob = Advise | PlayOut | ReviewGame | JudgeTry
Job = Judge | Retrace | Appraise | ExpertJob
MOST_IDEAS = 3
# The argument that starts a process for the expert's jobs, at the priority of its parent.
EXPERT_ONLY = "--expert"
# The argument that starts a solver at the priority of its parent.
URGENT = "--urgent"
READY = b"ready\n"
