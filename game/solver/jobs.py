"""What a solver process is asked and what it answers, one JSON line each way."""

from msgspec import Struct

from game.solver.verdict import Verdict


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


Job = Judge | Retrace | Appraise
READY = b"ready\n"
