"""Turns a service's refusal into a Finnish page that says what to do."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from game.runtime import messages
from game.runtime.refusal import Refusal
from game.services.health import Unavailable

STATUSES = {
    "not_found": 404,
    "coach_closed": 403,
    "rate_limited": 429,
    "limit": 409,
    "illegal": 409,
}


class ExplainRefusals(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Unavailable):
            error = Refusal("unavailable", messages.UNAVAILABLE)
        if not isinstance(error, Refusal):
            return None
        template = "404.html" if error.code == "not_found" else "refused.html"
        return render(request, template, {"advice": error.message}, status=status_of(error))


def status_of(refusal: Refusal) -> int:
    return STATUSES.get(refusal.code, 503)
