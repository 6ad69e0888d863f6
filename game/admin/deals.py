"""Deals: the list, a deal's page, and what can be done to them."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.models import ADDITION
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ChangeList
from django.db import transaction
from django.db.models import F, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.decorators import method_decorator
from django.views.decorators.http import require_safe

from game.admin import search
from game.admin.deal_pages import actions, export, importing, messages, pages
from game.admin.deal_pages.columns import COLUMNS, figures_of
from game.admin.deal_pages.filters import FILTERS
from game.admin.deal_pages.listing import KeysFirst
from game.engine.moves import parse_route
from game.models import Deal
from game.models.codes import tidy_code
from game.services.deals import curation
from game.services.deals.importing import finished, import_entries, verify
from game.services.review import crowd
from game.services.stats import endings
from game.templatetags.charts import Bar

LATEST_GAMES = 15


class DealList(ChangeList):
    def get_ordering(self, request: HttpRequest, queryset: QuerySet[Deal]) -> list[Any]:
        """In either direction deals without the figure come last, unplayed ones last of all."""
        asked = [str(name) for name in super().get_ordering(request, queryset) if name != "-pk"]
        return [
            F(name[1:]).desc(nulls_last=True) if name[0] == "-" else F(name).asc(nulls_last=True)
            for name in (*asked, "-figures__attempts", "code")
        ]

    @property
    def suits(self) -> str:
        spec: Any = self.filter_specs[0]
        return messages.ALL_SUITS if self.query.strip() else str(spec.value())


@admin.register(Deal)
class DealAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = COLUMNS
    list_filter = FILTERS
    list_select_related = ("figures", "daily")
    list_per_page = list_max_show_all = 50
    search_fields = ("code",)
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    paginator = KeysFirst
    actions = [actions.for_list(name) for name in actions.ACTIONS]

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("export/", guard(self.export_view), name="game_deal_export"),
            path("<str:code>/act/", guard(self.act_view), name="game_deal_act"),
            path("<str:code>/frames/<int:page>/", guard(self.frames_view), name="game_deal_frames"),
            *super().get_urls(),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Deal]:
        return finished()

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return DealList

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup in {choice.parameter_name for choice in FILTERS}

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Deal], search_term: str
    ) -> tuple[QuerySet[Deal], bool]:
        return (queryset & search.deals(search_term) if search_term.strip() else queryset), False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        pages.require(self.has_view_permission(request))
        # A whole code opens its deal, whatever the suit count and the filters are.
        code = tidy_code(search.typed_code(request.GET.get("q", "")))
        if request.method == "GET" and code and Deal.objects.filter(code=code).exists():
            return redirect("admin:game_deal_change", code)
        return super().changelist_view(request, {"title": messages.DEALS})

    @method_decorator(require_safe)
    def change_view(self, request: HttpRequest, object_id: str, *_: Any, **__: Any) -> HttpResponse:
        pages.require(self.has_view_permission(request))
        deals = Deal.objects.select_related("figures", "daily", "race", "recheck")
        deal = get_object_or_404(deals, code=tidy_code(object_id))
        scores, stock_deals = endings.of_deal(deal.code)
        games = deal.games.attempts().select_related("player").defer("moves")
        return pages.render(
            self,
            request,
            "deal.html",
            messages.DEAL_TITLE.format(code=deal.code),
            deal=deal,
            figures=figures_of(deal),
            is_public=Deal.objects.public().filter(code=deal.code).exists(),
            may_pool=curation.poolable([deal.code]).exists(),
            may_retire=curation.retirable([deal.code]).exists(),
            plies=len(parse_route(deal.route)),
            scores=dict(scores),
            abandoned=stock_deals.total(),
            stock_bars=[
                Bar(_times_dealt(dealt), stock_deals[dealt])
                for dealt in range(endings.STOCK_DEALS + 1)
            ],
            games=[
                (game, pages.state_of(game)) for game in games.order_by("-played_at")[:LATEST_GAMES]
            ],
            actions=messages.ACTIONS,
            **_reviewed(deal),
        )

    @method_decorator(require_safe)
    def frames_view(self, request: HttpRequest, code: str, page: int) -> HttpResponse:
        pages.require(self.has_view_permission(request))
        deal = get_object_or_404(Deal, code=tidy_code(code))
        return pages.frames(deal.cards, parse_route(deal.route), page)

    def act_view(self, request: HttpRequest, code: str) -> HttpResponse:
        pages.require(self.has_change_permission(request))
        # The login page sends a moderator back to the address of the button that they pressed.
        if request.method != "POST":
            return redirect("admin:game_deal_change", code)
        deal, name = get_object_or_404(Deal, code=tidy_code(code)), request.POST.get("action", "")
        if name not in actions.ACTIONS:
            raise Http404
        actions.perform(request, name, [deal.code])
        return redirect("admin:game_deal_change", deal.code)

    @method_decorator(require_safe)
    def export_view(self, request: HttpRequest) -> HttpResponseBase:
        pages.require(self.has_view_permission(request))
        try:
            listed = self.get_changelist_instance(request)
        except IncorrectLookupParameters:
            return redirect("admin:game_deal_changelist")
        assert isinstance(listed, DealList)
        # The order is fixed now, so a deal that is played during the download appears once.
        codes = list(listed.queryset.values_list("code", flat=True))
        actions.log(request, [(None, messages.EXPORTED.format(deals=messages.deals(len(codes))))])
        return export.response(codes, listed.suits)

    def add_view(self, request: HttpRequest, *_: Any, **__: Any) -> HttpResponse:
        pages.require(self.has_add_permission(request))
        sent = (request.POST, request.FILES) if request.method == "POST" else (None, None)
        form, imported = importing.ImportForm(*sent), []
        if form.is_valid():
            with transaction.atomic():
                imported = import_entries(form.cleaned_data["file"])
                new = [row for row in imported if row.is_new]
                verify([row.deal for row in new])
                events = [(row.deal.code, messages.IMPORTED.format(name=row.name)) for row in new]
                actions.log(request, events, ADDITION)
        context = {"form": form, "imported": imported, "most": importing.MOST_DEALS}
        return pages.render(self, request, "import.html", messages.IMPORT_TITLE, **context)

    def has_delete_permission(self, request: HttpRequest, obj: Deal | None = None) -> bool:
        """A browser may hold any deal, as a spare or from its link, and bring a win on it later."""
        return False


def _reviewed(deal: Deal) -> dict[str, Any]:
    if (found := crowd.of_deal(deal)) is None:
        return {}
    bars = [
        Bar(_times_dealt(dealt), round(100 * found.lost.get(dealt, 0)))
        for dealt in range(endings.STOCK_DEALS + 1)
    ]
    return {"crowd": found, "sample": crowd.SAMPLE, "lost_bars": bars}


def _times_dealt(count: int) -> str:
    special = {0: messages.BEFORE_STOCK, 1: messages.AFTER_ONE_STOCK}
    return special.get(count) or messages.AFTER_STOCK.format(count=count)
