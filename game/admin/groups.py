"""Groups and their reports. The invitation is never shown, so a moderator cannot join."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import BadRequest
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest
from django.utils.html import format_html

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


@admin.register(PlayerGroup)
class PlayerGroupAdmin(ModeratedAdmin[PlayerGroup]):
    list_title = "Porukat"
    list_display = ("handle", "typed_name", "size", "waiting", "state")
    list_filter = (("closed", yes_or_no("Suljettu")),)
    lookups = ("closed__exact",)
    search_fields = ("name", "=id", "members__nickname")
    search_help_text = "Hae nimellä, lempinimellä, tunnisteella tai porukan linkillä."

    def get_queryset(self, request: HttpRequest) -> QuerySet[PlayerGroup]:
        return PlayerGroup.objects.annotate(
            size=_count(Membership.objects.all()),
            waiting=_count(GroupReport.objects.filter(handled=False)),
        ).order_by("-waiting", "-created_at")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[PlayerGroup], search_term: str
    ) -> tuple[QuerySet[PlayerGroup], bool]:
        code = tidy_code(search_term.split("/porukka/")[-1].partition("/")[0], 2 * CODE_LENGTH)
        if code and (linked := queryset.filter(id=code[:CODE_LENGTH])).exists():
            return linked, False
        return super().get_search_results(request, queryset, search_term)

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
            "reports": obj.reports.all()[:_REPORTS_SHOWN],
            "waiting": obj.reports.filter(handled=False).exists(),
        }

    def act(self, request: HttpRequest, obj: PlayerGroup, deed: str) -> None:
        if deed not in _DONE:
            raise BadRequest
        if deed == "dismiss":
            changed = moderation.dismiss_reports(obj)
        else:
            changed = moderation.set_closed(obj, deed == "close")
        if changed:
            self.report(request, obj, _DONE[deed])
