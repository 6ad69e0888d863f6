"""The base for things that moderators act on with buttons, and never edit field by field."""

from typing import TYPE_CHECKING, Any, Generic, TypeVar

from django.contrib import admin
from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.db import transaction
from django.db.models import Model, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from game.admin import history

M = TypeVar("M", bound=Model)

# Only the type stubs make `ModelAdmin` generic.
if TYPE_CHECKING:
    _Base = admin.ModelAdmin
else:

    class _Base(admin.ModelAdmin, Generic[M]):
        pass


class ModeratedAdmin(_Base[M]):
    # The field that names an object in addresses.
    known_by = "pk"
    list_title = ""
    # Django would let an address filter by any column, and so spell out a player's key.
    lookups: tuple[str, ...] = ()
    actions: Any = None
    list_display_links: Any = None
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    class Media:
        css = {"all": ["css/moderation.css"]}

    def facts(self, request: HttpRequest, obj: M) -> dict[str, Any]:
        """The context of the object's page."""
        raise NotImplementedError

    def act(self, request: HttpRequest, obj: M, deed: str) -> None:
        """Does what the pressed button says."""
        raise NotImplementedError

    def sought(self, text: str) -> Q:
        """What the search box finds."""
        raise NotImplementedError

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        searching = self.search_fields and search_term.strip()
        return (queryset.filter(self.sought(search_term)) if searching else queryset), False

    def get_urls(self) -> list[URLPattern]:
        name, guard = f"game_{self.opts.model_name}", self.admin_site.admin_view
        return [
            path("", guard(self.changelist_view), name=f"{name}_changelist"),
            path("<str:object_id>/change/", guard(self.page), name=f"{name}_change"),
        ]

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return super().changelist_view(request, {"title": self.list_title, **(extra_context or {})})

    def page(self, request: HttpRequest, object_id: str) -> HttpResponse:
        may_act = self.has_change_permission(request)
        if not (may_act if request.method == "POST" else self.has_view_permission(request)):
            raise PermissionDenied
        obj = self._find(object_id)
        if request.method == "POST":
            # A change and its line in the log are stored together or not at all.
            with transaction.atomic():
                self.act(request, obj, request.POST.get("deed", ""))
            return redirect(request.path)
        context = self.admin_site.each_context(request) | {
            "opts": self.opts,
            "media": self.media["css"],
            "may_act": may_act,
            "log": history.of(obj),
        }
        template = f"admin/game/{self.opts.model_name}/page.html"
        return TemplateResponse(request, template, context | self.facts(request, obj))

    def report(self, request: HttpRequest, obj: M, what: str) -> None:
        history.note(request, [obj], what)
        self.message_user(request, what)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup in self.lookups

    def to_field_allowed(self, request: HttpRequest, to_field: str) -> bool:
        # The admin's autocomplete would answer with primary keys.
        return False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def _find(self, object_id: str) -> M:
        try:
            return self.model._default_manager.get(**{self.known_by: object_id})
        except (ObjectDoesNotExist, ValueError):
            raise Http404 from None


def yes_or_no(heading: str) -> type[admin.BooleanFieldListFilter]:
    """Django heads a filter with its field's name, in lower case."""

    class Filter(admin.BooleanFieldListFilter):
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(*args, **kwargs)
            self.title = heading

    return Filter


def link(view: str, target: object, text: object) -> str:
    return format_html('<a href="{}">{}</a>', reverse(f"admin:{view}", args=[target]), text)
