"""The pages that have a table. They write nothing: a game begins on the socket."""

from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.services import deals, identity
from game.web.cookie import set_player_cookie, token_of


@require_safe
def front_page(request: HttpRequest) -> HttpResponse:
    return _table(request)


@require_safe
def deal_page(request: HttpRequest, code: str) -> HttpResponse:
    deal = deals.find(code)
    if deal is None:
        raise Http404
    return _table(request, deal=deal.code)


def _table(request: HttpRequest, **socket_query: str) -> HttpResponse:
    response = render(request, "index.html", {"socket_query": urlencode(socket_query)})
    set_player_cookie(request, response, token_of(request) or identity.new_token())
    return response
