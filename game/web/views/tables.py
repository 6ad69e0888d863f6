"""The pages that have a table. They write nothing: a game begins on the socket."""

import re
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from game.models import Shelf
from game.runtime import messages
from game.runtime.refusal import Refusal
from game.services.deals import lookup
from game.services.players import history
from game.web import pasted
from game.web.cookie import player_of, renew_player_cookie
from game.web.refusals import status_of
from game.web.release import FRONT_PAGE_WISH
from game.web.trimming import compress_public_page
from game.web.turns import out_of_turn

# The 500 points at the start, and 100 for each run.
_HIGHEST_SCORE = 1300


@out_of_turn
@require_safe
def front_page(request: HttpRequest) -> HttpResponse:
    response = table(request, "index.html", FRONT_PAGE_WISH, schema="game")
    compress_public_page(request, response)
    return response


@require_safe
def find_deal(request: HttpRequest) -> HttpResponse:
    # What a friend sends is a link, perhaps inside a sentence, and perhaps to a race or a daily.
    typed = request.GET.get("koodi", "")
    if address := pasted.address_in(typed):
        return redirect(address)
    return deal_page(request, typed) if typed else render(request, "history/find_deal.html")


@require_safe
def deal_page(request: HttpRequest, code: str) -> HttpResponse:
    deal = lookup.find(code)
    if deal is None:
        refusal = Refusal("not_found", messages.NO_DEAL)
        context = {"typed": code, "problem": refusal.message, "noindex": True}
        return render(request, "history/find_deal.html", context, status=status_of(refusal))
    if deal.is_contested and deal.shelf == Shelf.DAILY:
        return redirect("daily", deal.daily.date, deal.suits)
    if deal.is_contested:
        raise Refusal("coach_closed", messages.DEAL_IN_RACE)
    if code != deal.code or request.GET.get("koodi"):
        return redirect("deal", deal.code)
    return table(
        request,
        "deal.html",
        {"deal": deal.code},
        deal=deal,
        attempts=history.attempts_on(player_of(request), deal),
        to_beat=_score_to_beat(request),
        noindex=True,
    )


def _score_to_beat(request: HttpRequest) -> int | None:
    """A challenge's link carries its sender's score, and nothing that would lead to their moves."""
    given = re.match(r"[0-9]{1,4}(?![0-9])", request.GET.get("pisteet", ""))
    return int(given[0]) if given and 0 < int(given[0]) <= _HIGHEST_SCORE else None


@require_safe
def game_page(request: HttpRequest, game_id: str) -> HttpResponse:
    if not history.owns(player_of(request), game_id):
        raise Refusal("not_found", messages.NO_GAME)
    return table(request, "index.html", {"game": game_id}, noindex=True)


def table(
    request: HttpRequest, template: str, wish: dict[str, object], **context: object
) -> HttpResponse:
    """`wish` says which game the page's socket opens."""
    response = render(request, template, context | {"socket_query": urlencode(wish)})
    renew_player_cookie(request, response)
    return response
