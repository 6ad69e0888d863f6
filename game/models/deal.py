from uuid import uuid4

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from game.engine.deal import DEAL_SIZE
from game.engine.states import GRADES, Verdict
from game.models.codes import CODE_LENGTH, new_code
from game.models.job import Job


class Difficulty(models.TextChoices):
    """Only a verified deal has a grade."""

    RANDOM = "random", _("Satunnainen")
    EASY = "easy", _("Helppo")
    MEDIUM = "medium", _("Keskivaikea")
    HARD = "hard", _("Vaikea")

    @classmethod
    def grades(cls) -> list["Difficulty"]:
        """The easiest first."""
        return [cls(grade) for grade in reversed(GRADES)]


class Shelf(models.TextChoices):
    """Where in the bank a deal is."""

    NONE = "none", "Ei pankissa"
    POOL = "pool", "Jaossa"
    # Nobody has seen these, and their codes open nothing.
    RESERVE = "reserve", "Varalla"
    DAILY = "daily", "Päivän jako"
    RACE = "race", "Kisa"
    # Never dealt again, though its link works.
    RETIRED = "retired", "Poistettu jaosta"


VERDICTS = {
    Verdict.UNCHECKED.value: "Ei tarkistettu",
    Verdict.WINNABLE.value: "Voitettavissa",
    Verdict.LOST.value: "Mahdoton",
    Verdict.UNKNOWN.value: "Ei ratkennut",
}


class DealQuerySet(models.QuerySet["Deal"]):
    def public(self) -> "DealQuerySet":
        return self.exclude(shelf=Shelf.RESERVE).exclude(opens_at__gt=timezone.now())

    def uncontested(self) -> "DealQuerySet":
        return self.exclude(contested_until__gt=timezone.now())

    def untouched(self) -> "DealQuerySet":
        return self.filter(shelf__in=(Shelf.POOL, Shelf.RESERVE), times_drawn=0)


class Deal(Job):
    """As a job, it waits for the expert to play it."""

    code = models.CharField(primary_key=True, max_length=CODE_LENGTH, default=new_code)
    cards = models.CharField(max_length=2 * DEAL_SIZE, unique=True)
    suits = models.PositiveSmallIntegerField()
    # What the file that it was imported from called it. Only moderators see this.
    name = models.TextField(default="", db_default="", blank=True)
    # While that `Import` exists, the deal may still be taken back.
    imported_by = models.UUIDField(null=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    verdict = models.CharField(max_length=9, choices=VERDICTS, default=Verdict.UNCHECKED.value)
    # A verified deal has a winning route, and that route's score as its par.
    route = models.TextField(blank=True)
    par = models.PositiveSmallIntegerField(null=True)
    ease = models.FloatField(null=True)
    difficulty = models.CharField(max_length=8, choices=Difficulty, default=Difficulty.RANDOM)
    # The expert's own game, without undo or peeking. Null until the worker has had it played.
    expert_won = models.BooleanField(null=True)
    expert_route = models.TextField(default="", db_default="", blank=True)

    shelf = models.CharField(max_length=8, choices=Shelf, default=Shelf.NONE)
    times_drawn = models.PositiveIntegerField(default=0)
    # Until this the deal is a secret, and until that its coach and replays are closed.
    opens_at = models.DateTimeField(null=True)
    contested_until = models.DateTimeField(null=True)

    objects = DealQuerySet.as_manager()

    class Meta:
        verbose_name, verbose_name_plural = "jako", "jaot"
        indexes = [
            models.Index(fields=["shelf", "times_drawn", "suits", "difficulty"]),
            # It holds all that the admin's list filters by, which spares reading the wide rows.
            models.Index(
                fields=["suits", "code", "difficulty", "verdict", "shelf", "par"], name="listing"
            ),
        ]
        constraints = [
            models.CheckConstraint(
                name="graded_only_with_a_route",
                condition=models.Q(difficulty=Difficulty.RANDOM, route="", par__isnull=True)
                | ~models.Q(difficulty=Difficulty.RANDOM)
                & ~models.Q(route="")
                & models.Q(par__isnull=False),
            )
        ]

    def __str__(self) -> str:
        return self.code

    @property
    def is_contested(self) -> bool:
        return self.contested_until is not None and timezone.now() < self.contested_until


class Import(models.Model):
    """An import that is under way. Deleting this row is what makes all its deals stay."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    # Null once it has failed.
    alive_at = models.DateTimeField(null=True, default=timezone.now)

    def __str__(self) -> str:
        return str(self.id)
