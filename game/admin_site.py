"""The admin's site. It is apart from `game.admin`, whose modules need it to exist already."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.contrib import messages
from django.contrib.admin import AdminSite
from django.contrib.auth.views import PasswordChangeView
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path, reverse

_LOGIN_ENDED = (
    "Kirjautumisesi oli päättynyt, joten mitään ei muutettu. Kirjaudu ja yritä uudelleen."
)


class ModerationSite(AdminSite):
    site_header = "Spiderpasianssin valvonta"
    site_title = "Spiderpasianssi"
    index_title = "Yleiskatsaus"
    index_template = "admin/dashboard.html"

    def has_permission(self, request: HttpRequest) -> bool:
        """Every view of the admin asks this first."""
        from game.admin import second_factor

        return super().has_permission(request) and second_factor.is_passed(request)

    def get_urls(self) -> list[URLResolver | URLPattern]:
        from game.admin import second_factor

        own = path("kaksivaiheinen/", self.admin_view(second_factor.page), name="second_factor")
        return [own, *super().get_urls()]

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        from game.admin import dashboard

        return super().index(request, dashboard.context(request) | (extra_context or {}))

    def password_change(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> Any:
        from game.admin.second_factor import PasswordForm

        request.current_app = self.name
        return PasswordChangeView.as_view(
            form_class=partial(PasswordForm, request),
            success_url=reverse("admin:password_change_done"),
            extra_context=self.each_context(request) | (extra_context or {}),
        )(request)

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        """Says so if a button is pressed after the login has ended. Django drops it silently."""
        guarded = super().admin_view(view, cacheable)

        @wraps(guarded)
        def explained(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if (
                request.method == "POST"
                and view != self.logout
                and not self.has_permission(request)
            ):
                messages.warning(request, _LOGIN_ENDED)
            return guarded(request, *args, **kwargs)

        return explained
