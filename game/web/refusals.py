"""Turns a service's refusal into a page that says what to do."""

import logging

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from game.runtime import messages
from game.runtime.outage import STORE_ERRORS, Unavailable
from game.runtime.refusal import Refusal
from game.runtime.turns import page_turn

STATUSES = {
    "not_found": 404,
    "coach_closed": 403,
    "rate_limited": 429,
    "limit": 409,
    "illegal": 409,
}
# What a page that failed for a store's sake asks its reader to wait.
_RETRY_SECONDS = 2

logger = logging.getLogger(__name__)


class ExplainRefusals(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return explain(request, error)


def explain(request: HttpRequest, error: Exception) -> HttpResponse | None:
    if isinstance(error, (Unavailable, *STORE_ERRORS)):
        logger.warning("A store is not answering: %r", error)
        page_turn.note_failure()
        error = Refusal("unavailable", messages.UNAVAILABLE)
    if not isinstance(error, Refusal):
        return None
    template = "404.html" if error.code == "not_found" else "refused.html"
    names_midnight = error.message == str(messages.FUTURE_DAILY)
    context = {"advice": error.message, "names_midnight": names_midnight}
    response = render(request, template, context, status=status_of(error))
    if response.status_code == 503:
        response["Retry-After"] = _RETRY_SECONDS
    return response


def status_of(refusal: Refusal) -> int:
    return STATUSES.get(refusal.code, 503)
