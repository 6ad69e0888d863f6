"""Tiedotteet."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import AdminTextareaWidget
from django.db import models
from django.http import HttpRequest
from django.utils import timezone

from game.models import Notice
from game.models.notice import TEXT_LENGTH

_USUAL_LIFE = timedelta(days=7)


class _Paragraph(forms.CharField):
    """A notice is shown on as few lines as it fits, so a line break is a space."""

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


@admin.register(Notice)
class NoticeAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("text", "state", "starts_at", "ends_at")
    actions = None
    formfield_overrides = {
        models.CharField: {
            "form_class": _Paragraph,
            "widget": AdminTextareaWidget({"rows": 3}),
        }
    }
    fieldsets = (
        (
            None,
            {
                "fields": ("text", "text_sv", "text_en"),
                "description": f"Enintään {TEXT_LENGTH} merkkiä. "
                "Jos käännös puuttuu, pelaaja näkee suomenkielisen tekstin.",
            },
        ),
        (
            "Voimassaolo",
            {
                "fields": ("starts_at", "ends_at"),
                "description": "Ajat ovat Suomen aikaa. "
                "Jos voimassa on monta tiedotetta, vain viimeksi alkanut näkyy.",
            },
        ),
    )

    class Media:
        js = ["js/admin/once.js"]

    @admin.display(description="Tila")
    def state(self, notice: Notice) -> str:
        if notice.ends_at <= timezone.now():
            return "Päättynyt"
        if notice.starts_at > timezone.now():
            return "Tulossa"
        return "Näkyy nyt" if notice == Notice.objects.shown() else "Uudempi näkyy"

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        now = timezone.now().replace(second=0, microsecond=0)
        return {"starts_at": now, "ends_at": now + _USUAL_LIFE}

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().changelist_view(request, {"title": "Tiedotteet"})
