"""The results of dailies, and hiding them from the lists."""

from datetime import timedelta
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.options import IncorrectLookupParameters
from django.core.exceptions import BadRequest
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html

from game.admin import history, search
from game.admin.moderated import ModeratedAdmin, link, yes_or_no
from game.models import Daily, DailyResult
from game.models.daily import RANKING
from game.models.names import shown_name
from game.services.dailies import board, moderation
from game.templatetags.written import duration

# Each gets a line in the log. A whole list is taken down by voiding its daily.
MOST_AT_ONCE = 200
_OFFERED = timedelta(days=2)
_DONE = {True: "Tulos piilotettiin.", False: "Tulos palautettiin listalle."}
_BARRED = "Piilotetun pelaajan tulokset voi palauttaa vain pelaajan omalta sivulta."


class DailyFilter(admin.SimpleListFilter):
    """Offers the last few days. The others are reached from their own pages."""

    title = "Päivän jako"
    parameter_name = "daily"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        today = timezone.localdate()
        try:
            offered = Q(date__range=(today - _OFFERED, today)) | Q(pk=int(self.value() or 0))
        except ValueError:
            raise IncorrectLookupParameters from None
        found = Daily.objects.filter(offered).order_by("-date", "suits")
        choices = {str(daily.pk): str(daily) for daily in found}
        if self.value() and self.value() not in choices:
            raise IncorrectLookupParameters
        return list(choices.items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(daily=self.value()) if self.value() else queryset


@admin.register(DailyResult)
class ResultAdmin(ModeratedAdmin[DailyResult]):
    list_title = "Tulokset"
    list_display = ("points", "helps", "time", "winner", "state", "day")
    list_filter = (
        DailyFilter,
        ("hidden", yes_or_no("Piilotettu")),
        ("flawless", yes_or_no("Ilman apuja ★")),
    )
    lookups = ("daily", "hidden__exact", "flawless__exact")
    search_fields = ("player__name",)
    search_help_text = "Hae pelaajan nimimerkillä tai tunnisteella tai jaon koodilla."
    actions = ("hide", "restore")

    def get_queryset(self, request: HttpRequest) -> QuerySet[DailyResult]:
        # Joins would be made for every row that is sorted or skipped, not only for those shown.
        return super().get_queryset(request).prefetch_related("daily", "player")

    def get_ordering(self, request: HttpRequest) -> tuple[str, ...]:
        return RANKING if "daily" in request.GET else ("-id",)

    def sought(self, text: str) -> Q:
        return search.any_of(player=search.players(text), daily__deal=search.deals(text))

    @admin.display(description="Pisteet", ordering="score")
    def points(self, result: DailyResult) -> str:
        star = "\N{NO-BREAK SPACE}★" if result.flawless else ""
        return link("game_dailyresult_change", result.pk, f"{result.score}{star}")

    @admin.display(description="Aika", ordering="ms")
    def time(self, result: DailyResult) -> str:
        return duration(result.ms)

    @admin.display(description="Pelaaja")
    def winner(self, result: DailyResult) -> str:
        player = result.player
        return link("game_player_change", player.public_id, player) if player else shown_name(None)

    @admin.display(description="Päivän jako")
    def day(self, result: DailyResult) -> str:
        return link("game_daily_change", result.daily_id, result.daily)

    @admin.display(description="Tila")
    def state(self, result: DailyResult) -> str:
        if result.hidden:
            return format_html('<strong class="concealed">{}</strong>', "Piilotettu")
        return "Jako mitätöity" if result.daily.voided else "Listalla"

    @admin.action(description="Piilota valitut tulokset", permissions=["change"])
    def hide(self, request: HttpRequest, chosen: QuerySet[DailyResult]) -> None:
        self._set_chosen(request, chosen, True)

    @admin.action(description="Palauta valitut tulokset", permissions=["change"])
    def restore(self, request: HttpRequest, chosen: QuerySet[DailyResult]) -> None:
        self._set_chosen(request, chosen, False)

    def facts(self, request: HttpRequest, obj: DailyResult) -> dict[str, Any]:
        return {
            "title": f"Tulos: {obj.player or shown_name(None)}",
            "result": obj,
            "winner": self.winner(obj),
            "state": self.state(obj),
            "standing": None if obj.hidden or obj.daily.voided else board.standing(obj),
        }

    def act(self, request: HttpRequest, obj: DailyResult, deed: str) -> None:
        if deed not in ("hide", "restore"):
            raise BadRequest
        if moderation.set_results_hidden([obj.pk], deed == "hide"):
            self.report(request, obj, _DONE[deed == "hide"])
        self._explain_barred(request, [obj.pk], deed == "hide")

    @transaction.atomic
    def _set_chosen(
        self, request: HttpRequest, chosen: QuerySet[DailyResult], hidden: bool
    ) -> None:
        ids = list(chosen.values_list("pk", flat=True)[: MOST_AT_ONCE + 1])
        if len(ids) > MOST_AT_ONCE:
            advice = f"Valitse kerralla enintään {MOST_AT_ONCE} tulosta."
            self.message_user(request, advice, messages.ERROR)
            return
        changed = moderation.set_results_hidden(ids, hidden)
        history.note(request, changed, _DONE[hidden])
        done = "Piilotettiin" if hidden else "Palautettiin"
        noun = "tulos" if len(changed) == 1 else "tulosta"
        self.message_user(request, f"{done} {len(changed)} {noun}.")
        self._explain_barred(request, ids, hidden)

    def _explain_barred(self, request: HttpRequest, ids: list[int], hidden: bool) -> None:
        if not hidden and DailyResult.objects.filter(pk__in=ids, hidden=True).exists():
            self.message_user(request, _BARRED, messages.WARNING)
