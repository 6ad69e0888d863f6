"""Races, to look at only."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern
from django.utils import timezone
from django.utils.formats import date_format

from game.admin import search
from game.admin.moderated import ModeratedAdmin, link
from game.models import Race, Racer
from game.services.races import standings
from game.templatetags.written import NOTHING


@admin.register(Race)
class RaceAdmin(ModeratedAdmin[Race]):
    list_title = "Kisat"
    list_display = ("handle", "created", "phase", "suits", "difficulty", "racer_count", "dealt")
    list_filter = ("suits", "difficulty", "created_at")
    lookups = ("suits", "suits__exact", "difficulty__exact", "created_at__gte", "created_at__lt")
    search_fields = ("code",)
    search_help_text = "Hae kisan tai jaon koodilla, kisan linkillä tai pelaajan nimimerkillä."
    ordering = ("-created_at",)

    def get_urls(self) -> list[URLPattern]:
        """Django's own, all of which have been released."""
        return admin.ModelAdmin.get_urls(self)

    def change_view(self, request: HttpRequest, object_id: str, *_: Any, **__: Any) -> HttpResponse:
        return self.page(request, object_id)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Race]:
        return Race.objects.annotate(racer_count=Count("racers"))

    def has_change_permission(self, request: HttpRequest, obj: Race | None = None) -> bool:
        return False

    def sought(self, text: str) -> Q:
        raced = Racer.objects.filter(player__in=search.players(text)).values("race")
        return search.by_code(text) | Q(deal__in=search.deals(text)) | Q(code__in=raced)

    @admin.display(description="Koodi", ordering="code")
    def handle(self, race: Race) -> str:
        return link("game_race_change", race.code, race.code)

    @admin.display(description="Luotu", ordering="created_at")
    def created(self, race: Race) -> str:
        return date_format(timezone.localtime(race.created_at), "SHORT_DATETIME_FORMAT")

    @admin.display(description="Tila")
    def phase(self, race: Race) -> str:
        return race.phase.label

    @admin.display(description="Pelaajia", ordering="racer_count")
    def racer_count(self, race: Race) -> int:
        return int(race.racer_count)  # type: ignore[attr-defined]

    @admin.display(description="Jako")
    def dealt(self, race: Race) -> str:
        return link("game_deal_change", race.deal_id, race.deal_id) if race.deal_id else NOTHING

    def facts(self, request: HttpRequest, obj: Race) -> dict[str, Any]:
        found, racers = standings.read(obj.code), obj.racers.select_related("player").in_bulk()
        return {
            "title": f"Kisa {obj.code}",
            "race": obj,
            "deal": self.dealt(obj),
            "is_unwon": found.is_unwon,
            "rows": [(standing, racers.get(standing.id)) for standing in found.racers],
        }
