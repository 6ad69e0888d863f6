"""The pages that have a table. They write nothing: a game begins on the socket."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.services import deals, identity
from game.web import messages, search
from game.web.cookie import set_player_cookie, token_of
from game.web.trimming import compress_public_page


@require_safe
def front_page(request: HttpRequest) -> HttpResponse:
    return _table(request, structured_data=search.structured_data(request))


@require_safe
def deal_page(request: HttpRequest, code: str) -> HttpResponse:
    deal = deals.find(code)
    if deal is None:
        return render(request, "404.html", {"advice": messages.NO_SUCH_DEAL}, status=404)
    # To a search engine every deal is a copy of the front page.
    return _table(request, socket_query=urlencode({"deal": deal.code}), noindex=True)


def _table(request: HttpRequest, **context: object) -> HttpResponse:
    response = render(request, "index.html", context)
    compress_public_page(request, response)
    set_player_cookie(request, response, token_of(request) or identity.new_token())
    return response
