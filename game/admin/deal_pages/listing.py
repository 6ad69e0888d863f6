"""What the lists of deals and games share: cheap pages, and filters in a row above the table."""

from typing import Any

from django.contrib import admin
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from game.admin.deal_pages.messages import HEADINGS


class KeysFirst(Paginator):  # type: ignore[type-arg]
    """Sorts and skips bare keys, and reads whole rows only for the page."""

    object_list: QuerySet[Any]

    def page(self, number: int | str) -> Page:  # type: ignore[type-arg]
        number = self.validate_number(number)
        start = (number - 1) * self.per_page
        keys = list(self.object_list.values_list("pk", flat=True)[start : start + self.per_page])
        rows = self.object_list.model._default_manager.all()
        rows.query.select_related = self.object_list.query.select_related
        found = rows.in_bulk(keys)
        return Page([found[key] for key in keys if key in found], number, self)


class Choice(admin.SimpleListFilter):
    """One of `options`, by default compared with the field that the parameter is named after."""

    parameter_name: str
    options: dict[str, Any]

    def __init__(self, *args: Any) -> None:
        self.title = HEADINGS[self.parameter_name]
        super().__init__(*args)

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(self.options.items())

    def value(self) -> str | None:
        value = super().value()
        return value if value in self.options else None

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        value = self.value()
        return queryset if value is None else self.narrow(queryset, value)

    def narrow(self, rows: QuerySet[Any], value: str) -> QuerySet[Any]:
        return rows.filter(**{self.parameter_name: value})
