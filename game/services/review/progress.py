"""How well a player has played of late, from the reviews of their latest games."""

from collections import Counter
from dataclasses import dataclass

from game.engine.principles import Principle
from game.models import Review
from game.services.advice.principles import lesson_of, name_of
from game.solver.review.skill import EXPERT_SKILL, skill_of

GAMES = 20


@dataclass(frozen=True)
class Habit:
    """The commonest kind of mistake, and its costliest example."""

    name: str
    lesson: str
    count: int
    game: str
    ply: int


@dataclass(frozen=True)
class Progress:
    skill: int | None
    expert_skill: int
    # Of each game, the oldest first.
    skills: list[int]
    habit: Habit | None


def progress_of(player: str | None, suits: int) -> Progress | None:
    own = Review.objects.counted().filter(game__player=player or "", game__deal__suits=suits)
    latest = own.order_by("-game__played_at")[:GAMES]
    rows = list(latest.values("game", "skill", "lost", "decisions", "findings__mistakes"))
    if not rows:
        return None
    skill = skill_of(sum(row["lost"] for row in rows), sum(row["decisions"] for row in rows))
    mistakes = [each | {"game": row["game"]} for row in rows for each in row["findings__mistakes"]]
    habit = None
    for kind, count in Counter(each["principle"] for each in mistakes).most_common(1):
        alike = (each for each in mistakes if each["principle"] == kind)
        worst = max(alike, key=lambda each: each["before"] - each["after"])
        principle = Principle(kind)
        habit = Habit(name_of(principle), lesson_of(principle), count, worst["game"], worst["ply"])
    return Progress(skill, EXPERT_SKILL[suits], [row["skill"] for row in reversed(rows)], habit)
