"""Games, to look at and step through. Only their players change them."""

from functools import cached_property
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.formats import date_format
from django.views.decorators.http import require_safe

from game.admin import search
from game.admin.deal_pages import messages, pages
from game.admin.deal_pages.listing import Choice, KeysFirst
from game.admin.deal_pages.messages import HEADINGS
from game.engine.states import Status
from game.models import Game
from game.models.codes import is_game_id
from game.models.daily import suits_label
from game.services.players import replays
from game.services.stats import counting
from game.templatetags.written import duration, number

MOST_LISTED = 5000


class Newest(KeysFirst):
    """Counting a million games would take longer than all the rest of the page."""

    most = MOST_LISTED

    @cached_property
    def count(self) -> int:
        return len(self.object_list.values_list("pk")[: self.most])


class ByState(Choice):
    parameter_name = "status"
    options = messages.GAME_STATES

    def narrow(self, rows: QuerySet[Game], value: str) -> QuerySet[Game]:
        if value == "abandoned":
            return rows.filter(counting.abandoned())
        if value == "won":
            return rows.filter(status=Status.WON)
        recent = rows.filter(played_at__gt=timezone.now() - counting.ABANDONED_AFTER)
        return recent.exclude(status__in=(Status.WON, Status.GIVEN_UP))


@admin.register(Game)
class GameAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("when", "who", "dealt", "state", "points", "plies", "clock", "undone", "hinted")
    list_filter = (ByState,)
    list_select_related = ("deal", "player")
    list_per_page = list_max_show_all = 50
    # The one order that an index serves.
    ordering = ("-played_at",)
    sortable_by = ()
    search_fields = ("deal",)
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    paginator = Newest
    actions = None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would allow `player__key__startswith`, which spells out a key."""
        return lookup in (ByState.parameter_name, "player__public_id")

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.frames_view)
        frames = path("<str:game_id>/frames/<int:page>/", view, name="game_game_frames")
        return [frames, *super().get_urls()]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return Game.objects.attempts()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        if not search_term.strip():
            return queryset, False
        wanted = search.any_of(deal=search.deals(search_term), player=search.players(search_term))
        game_id = search_term.partition("?")[0].strip().rstrip("/").rpartition("/")[2]
        if is_game_id(game_id):
            wanted |= Q(id=game_id)
        return queryset.filter(wanted), False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": messages.GAMES})

    @method_decorator(require_safe)
    def change_view(self, request: HttpRequest, object_id: str, *_: Any, **__: Any) -> HttpResponse:
        game = self._find(request, object_id)
        title = messages.GAME_TITLE.format(code=game.deal_id)
        # A forgotten player's game keeps its count of moves, but not the moves.
        context = {"game": game, "state": self.state(game), "plies": len(replays.moves_of(game))}
        return pages.render(self, request, "game.html", title, **context)

    @method_decorator(require_safe)
    def frames_view(self, request: HttpRequest, game_id: str, page: int) -> HttpResponse:
        game = self._find(request, game_id)
        return pages.frames(game.deal.cards, replays.moves_of(game), page)

    def _find(self, request: HttpRequest, game_id: str) -> Game:
        pages.require(self.has_view_permission(request))
        if not is_game_id(game_id):
            raise Http404
        return get_object_or_404(Game.objects.select_related("deal", "player"), id=game_id)

    @admin.display(description=HEADINGS["played_at"])
    def when(self, game: Game) -> str:
        return date_format(timezone.localtime(game.played_at), "SHORT_DATETIME_FORMAT")

    @admin.display(description=HEADINGS["player"])
    def who(self, game: Game) -> str:
        return game.player.name if game.player else messages.FORGOTTEN

    @admin.display(description=HEADINGS["deal"])
    def dealt(self, game: Game) -> str:
        return f"{game.deal_id}, {suits_label(game.deal.suits)}"

    @admin.display(description=HEADINGS["status"])
    def state(self, game: Game) -> str:
        return pages.state_of(game)

    @admin.display(description=HEADINGS["score"])
    def points(self, game: Game) -> str:
        return number(game.score)

    @admin.display(description=HEADINGS["ply"])
    def plies(self, game: Game) -> str:
        return number(game.ply)

    @admin.display(description=HEADINGS["clock"])
    def clock(self, game: Game) -> str:
        return duration(game.clock_ms)

    @admin.display(description=HEADINGS["undos"])
    def undone(self, game: Game) -> str:
        return number(game.undos)

    @admin.display(description=HEADINGS["hints"])
    def hinted(self, game: Game) -> str:
        return number(game.hints)
