"""The admin's site. It is apart from `game.admin`, whose modules need it to exist already."""

from typing import Any

from django.contrib.admin import AdminSite
from django.http import HttpRequest
from django.template.response import TemplateResponse


class ModerationSite(AdminSite):
    site_header = "Spiderpasianssin valvonta"
    site_title = "Spiderpasianssi"
    index_title = "Yleiskatsaus"
    index_template = "admin/dashboard.html"

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        from game.admin import dashboard

        return super().index(request, dashboard.context(request) | (extra_context or {}))
