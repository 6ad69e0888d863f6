"""Races, to look at only."""

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string

from game.models import Race
from game.services.races import standings


@admin.register(Race)
class RaceAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("code", "created_at", "phase", "suits", "difficulty", "racer_count", "deal")
    list_filter = ("suits", "difficulty", "created_at")
    list_select_related = ("deal",)
    search_fields = ("=code",)
    ordering = ("-created_at",)
    fields = ("code", "phase", "suits", "difficulty", "deal", "starts_at", "ended_at", "standings")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Race]:
        return Race.objects.annotate(racer_count=Count("racers"))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Race | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Race | None = None) -> bool:
        return False

    @admin.display(description="tila")
    def phase(self, race: Race) -> str:
        return race.phase.label

    @admin.display(description="pelaajia", ordering="racer_count")
    def racer_count(self, race: Race) -> int:
        return int(race.racer_count)  # type: ignore[attr-defined]

    @admin.display(description="tilanne")
    def standings(self, race: Race) -> str:
        found = standings.read(race.code)
        return render_to_string("race/standings.html", {"standings": found})
