"""Pulmat: how each has fared, retiring one, and swapping a coming day's."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import BadRequest
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from game.admin import history
from game.admin.moderated import ModeratedAdmin, link, yes_or_no
from game.models import Puzzle
from game.services.puzzles import days
from game.services.puzzles.goals import goal_of


@admin.register(Puzzle)
class PuzzleAdmin(ModeratedAdmin[Puzzle]):
    list_title = "Pulmat"
    list_display = ("name", "task", "length", "tries", "solves", "level", "state")
    list_filter = (("retired", yes_or_no("Poistettu käytöstä")),)
    lookups = ("retired__exact",)
    search_fields = ("id",)
    search_help_text = "Pulman tunniste tai linkki"
    ordering = ("-tries", "id")

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        is_shown = self.has_view_permission(request) and not request.GET
        return super().changelist_view(request, {"schedule": is_shown and days.coming()})

    def sought(self, text: str) -> Q:
        return Q(id=text.strip().partition("?")[0].rstrip("/").rpartition("/")[2].lower())

    @admin.display(description="Pulma")
    def name(self, puzzle: Puzzle) -> str:
        return link("game_puzzle_change", puzzle.id, puzzle.id)

    @admin.display(description="Tavoite", ordering="goal")
    def task(self, puzzle: Puzzle) -> str:
        return goal_of(puzzle.target)

    @admin.display(description="Siirtoja")
    def length(self, puzzle: Puzzle) -> int:
        return puzzle.shortest

    @admin.display(description="Pulmaluku", ordering="rating")
    def level(self, puzzle: Puzzle) -> int:
        return round(puzzle.rating)

    @admin.display(description="Tila")
    def state(self, puzzle: Puzzle) -> str:
        return "Poistettu käytöstä" if puzzle.retired else "Käytössä"

    def facts(self, request: HttpRequest, obj: Puzzle) -> dict[str, Any]:
        dates = list(obj.days.order_by("date").values_list("date", flat=True))
        return {
            "title": f"Pulma {obj}",
            "puzzle": obj,
            "goal": self.task(obj),
            "state": self.state(obj),
            "dates": dates,
            "is_coming": any(date > timezone.localdate() for date in dates),
            "is_offered": days.is_offered(obj),
        }

    def act(self, request: HttpRequest, obj: Puzzle, deed: str) -> None:
        if deed == "swap":
            swapped = days.swap(obj)
            for day in swapped:
                when = f"{day.date.day}.{day.date.month}."
                self.report(request, obj, f"Päivän pulmaksi {when} vaihdettiin {day.puzzle}.")
                history.note(request, [day.puzzle], f"Vaihdettu päivän pulmaksi {when}")
            if not swapped:
                self.message_user(request, "Pulma ei ole tulevan päivän pulma.", messages.ERROR)
        elif deed in ("retire", "restore"):
            if days.set_retired(obj, deed == "retire"):
                done = "poistettiin käytöstä" if deed == "retire" else "palautettiin käyttöön"
                self.report(request, obj, f"Pulma {done}.")
        else:
            raise BadRequest
