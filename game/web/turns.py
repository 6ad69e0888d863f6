"""Makes each page wait for its turn. `runtime.turns` says why."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from game.runtime.outage import Unavailable
from game.runtime.turns import page_turn
from game.web.refusals import explain

View = TypeVar("View", bound=Callable[..., Any])


def out_of_turn(view: View) -> View:
    """For a view that must answer even while other pages are waiting for the database."""
    vars(view)["out_of_turn"] = True
    return view


class TakeTurns(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *arguments: object
    ) -> HttpResponse | None:
        try:
            if not getattr(view, "out_of_turn", False):
                page_turn.take(time.monotonic())
        except Unavailable as error:
            return explain(request, error)
        return None
