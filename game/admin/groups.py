"""Groups and their reports. The invitation is never shown, so a moderator cannot join."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import BadRequest
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest
from django.utils.html import format_html

from game.admin import search
from game.admin.moderated import ModeratedAdmin, link, yes_or_no
from game.models import GroupReport, Membership, PlayerGroup
from game.models.codes import CODE_LENGTH, tidy_code
from game.services.groups import moderation

_REPORTS_SHOWN = 50
_DONE = {
    "close": "Porukka suljettiin.",
    "reopen": "Porukka avattiin uudelleen.",
    "dismiss": "Ilmoitukset merkittiin käsitellyiksi.",
}


def _count(rows: QuerySet[Any]) -> Coalesce:
    counts = rows.filter(group=OuterRef("id")).order_by().values("group").annotate(n=Count("id"))
    return Coalesce(Subquery(counts.values("n")), 0)


class ByReports(admin.SimpleListFilter):
    title = "Ilmoitukset"
    parameter_name = "reports"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("new", "Uusia ilmoituksia")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(id__in=moderation.reported()) if self.value() else queryset


@admin.register(PlayerGroup)
class PlayerGroupAdmin(ModeratedAdmin[PlayerGroup]):
    list_title = "Porukat"
    list_display = ("handle", "typed_name", "size", "waiting", "state")
    list_filter = (ByReports, ("closed", yes_or_no("Suljettu")))
    lookups = ("reports", "closed__exact")
    search_fields = ("name",)
    search_help_text = "Hae porukan tai jäsenen nimellä, tunnisteella tai linkillä."

    def get_queryset(self, request: HttpRequest) -> QuerySet[PlayerGroup]:
        return PlayerGroup.objects.annotate(
            size=_count(Membership.objects.all()),
            waiting=_count(GroupReport.objects.filter(handled=False)),
        ).order_by("-waiting", "-created_at")

    def sought(self, text: str) -> Q:
        typed = text.split("/porukka/")[-1].partition("/")[0]
        code = tidy_code(typed, 2 * CODE_LENGTH) or tidy_code(typed)
        named = search.words_in("nickname", text) | search.words_in("player__name", text)
        members = Membership.objects.filter(named).values("group")
        return Q(id=code[:CODE_LENGTH]) | search.words_in("name", text) | Q(id__in=members)

    @admin.display(description="Tunniste")
    def handle(self, group: PlayerGroup) -> str:
        return link("game_playergroup_change", group.id, group.id)

    @admin.display(description="Nimi", ordering="name")
    def typed_name(self, group: PlayerGroup) -> str:
        return format_html("<bdi>{}</bdi>", group.name or "–")

    @admin.display(description="Jäseniä", ordering="size")
    def size(self, group: PlayerGroup) -> int:
        return int(group.size)  # type: ignore[attr-defined]

    @admin.display(description="Uusia ilmoituksia", ordering="waiting")
    def waiting(self, group: PlayerGroup) -> int:
        return int(group.waiting)  # type: ignore[attr-defined]

    @admin.display(description="Tila")
    def state(self, group: PlayerGroup) -> str:
        return "Suljettu" if group.closed else "Avoin"

    def facts(self, request: HttpRequest, obj: PlayerGroup) -> dict[str, Any]:
        return {
            "title": f"Porukka {obj.id}",
            "group": obj,
            "members": list(obj.members.select_related("player")),
            "reports": obj.reports.order_by("handled", "-id")[:_REPORTS_SHOWN],
            "waiting": obj.reports.filter(handled=False).exists(),
        }

    def act(self, request: HttpRequest, obj: PlayerGroup, deed: str) -> None:
        if deed not in _DONE:
            raise BadRequest
        if deed != "reopen" and moderation.dismiss_reports(obj):
            self.report(request, obj, _DONE["dismiss"])
        if deed != "dismiss" and moderation.set_closed(obj, deed == "close"):
            self.report(request, obj, _DONE[deed])
