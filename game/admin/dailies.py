"""Dailies: the coming two weeks, swapping one that has not opened, and voiding one that has."""

import datetime
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import BadRequest
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from game.admin import history
from game.admin.moderated import ModeratedAdmin, link
from game.engine.deal import SUIT_COUNTS
from game.models import Daily, DailyResult, Deal
from game.services.dailies import moderation, schedule
from game.templatetags.written import number

_REFUSALS = {
    moderation.Locked: "Jako on jo auennut tai aukeaa aivan kohta, joten sitä ei voi vaihtaa.",
    moderation.AlreadySwapped: "Jako oli jo vaihdettu, joten sitä ei vaihdettu uudelleen.",
    moderation.EmptyReserve: "Varalla ei ole nyt sopivaa jakoa. Yritä myöhemmin uudelleen.",
}


@admin.register(Daily)
class DailyAdmin(ModeratedAdmin[Daily]):
    list_title = "Päivän jaot"
    list_display = ("name", "code", "grade", "winners", "state")
    list_select_related = ("deal",)
    list_per_page = 30
    ordering = ("-date", "suits")
    sortable_by = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet[Daily]:
        # A subquery is counted for the page's rows only, and a join for every day there has been.
        results = DailyResult.objects.filter(daily=OuterRef("pk")).values("daily")
        count = Subquery(results.annotate(count=Count("id")).values("count"))
        opened = super().get_queryset(request).filter(date__lte=timezone.localdate())
        return opened.annotate(result_count=count)

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        # Whoever is leafing through the past does not need the future above it.
        schedule = None if request.GET else _schedule()
        return super().changelist_view(request, {"schedule": schedule, "suit_counts": SUIT_COUNTS})

    @admin.display(description="Päivän jako")
    def name(self, daily: Daily) -> str:
        return link("game_daily_change", daily.pk, daily)

    @admin.display(description="Jako")
    def code(self, daily: Daily) -> str:
        return link("game_deal_change", daily.deal_id, daily.deal_id)

    @admin.display(description="Vaikeus")
    def grade(self, daily: Daily) -> str:
        return daily.deal.get_difficulty_display()

    @admin.display(description="Tuloksia")
    def winners(self, daily: Any) -> str:
        results = reverse("admin:game_dailyresult_changelist", query={"daily": daily.pk})
        return format_html('<a href="{}">{}</a>', results, number(daily.result_count or 0))

    @admin.display(description="Tila")
    def state(self, daily: Daily) -> str:
        if daily.voided:
            return "Mitätöity"
        if daily.date > timezone.localdate():
            return "Ei vielä auennut"
        return "Käynnissä" if daily.deal.is_contested else "Päättynyt"

    def facts(self, request: HttpRequest, obj: Daily) -> dict[str, Any]:
        return {
            "title": f"Päivän jako {obj}",
            "daily": obj,
            "state": self.state(obj),
            "locked": moderation.is_locked(obj),
            "results": obj.results.count(),
            "hidden": obj.results.filter(hidden=True).count(),
        }

    def act(self, request: HttpRequest, obj: Daily, deed: str) -> None:
        if deed == "swap":
            self._swap(request, obj, request.POST.get("deal", ""))
        elif deed == "void" and moderation.is_locked(obj):
            if moderation.set_voided(obj, True):
                self.report(request, obj, "Päivän jako mitätöitiin.")
                history.note(request, [obj.deal], f"Päivän jako {obj} mitätöitiin.")
        elif deed == "restore":
            if moderation.set_voided(obj, False):
                self.report(request, obj, "Päivän jako palautettiin voimaan.")
                history.note(request, [obj.deal], f"Päivän jako {obj} palautettiin voimaan.")
        else:
            raise BadRequest

    def _swap(self, request: HttpRequest, daily: Daily, old: str) -> None:
        try:
            new = moderation.swap(daily, old)
        except tuple(_REFUSALS) as refusal:
            self.message_user(request, _REFUSALS[type(refusal)], messages.ERROR)
        else:
            self.report(request, daily, f"Jaon {old} tilalle vaihdettiin {new.code}.")
            retired = f"Poistettu jaosta: päivän jaoksi {daily} vaihdettiin {new.code}."
            history.note(request, Deal.objects.filter(code=old), retired)
            history.note(request, [new], f"Vaihdettu päivän jaoksi {daily} jaon {old} tilalle.")


def _schedule() -> list[tuple[datetime.date, list[Daily | None]]]:
    days = schedule.coming_days()
    coming = Daily.objects.filter(date__in=days).select_related("deal")
    drawn = {(daily.date, daily.suits): daily for daily in coming}
    return [(day, [drawn.get((day, suits)) for suits in SUIT_COUNTS]) for day in days]
