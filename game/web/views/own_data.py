"""A player's own data: the name, another device, a download, and deleting it all."""

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.models.erasure import owner_mark
from game.runtime.refusal import Refusal
from game.runtime.streaming import attachment
from game.services.players import download, history, identity, own_data, transfers
from game.web.cookie import (
    player_of,
    remove_player_cookie,
    set_player_cookie,
    start_anew_if_erased,
    token_of,
)
from game.web.refusals import status_of


@require_safe
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    context = {"player": own_data.find(player_of(request)), "noindex": True}
    return render(request, "data/overview.html", context)


@require_POST
def rename(request: HttpRequest) -> HttpResponse:
    if player := own_data.find(player_of(request)):
        own_data.rename(player)
    return redirect("own-data")


@require_safe
@never_cache
def download_all(request: HttpRequest) -> HttpResponseBase:
    player = own_data.find(player_of(request))
    if player is None:
        return redirect("own-data")
    pieces = download.pieces(player, request.META["REMOTE_ADDR"])
    return attachment(pieces, "spiderpasianssi.json", "application/json")


@require_http_methods(["GET", "POST"])
@never_cache
def delete(request: HttpRequest) -> HttpResponse:
    player, done = player_of(request), request.method == "POST"
    owner = owner_mark(player) if player else ""
    # The form names its player, or reloading the answer would delete whoever has begun since.
    erased = player if done and request.POST.get("owner", owner) == owner else None
    if erased:
        own_data.erase(erased)
    games = history.games_of(player).count()
    context = {"done": done, "erased": erased, "owner": owner, "games": games, "noindex": True}
    response = render(request, "data/delete.html", context)
    if erased:
        remove_player_cookie(request, response)
    return response


@require_safe
def start_anew(request: HttpRequest) -> HttpResponse:
    """For a browser whose player was deleted from another one. Any other keeps its token."""
    response = redirect("front")
    start_anew_if_erased(request, response)
    return response


@require_http_methods(["GET", "POST"])
@never_cache
def offer_transfer(request: HttpRequest) -> HttpResponse:
    token = token_of(request)
    if token is None or request.method == "GET":
        return redirect("own-data")
    code = transfers.offer(token, request.META["REMOTE_ADDR"])
    address = request.build_absolute_uri(reverse("transfer"))
    # In the query, which is kept out of logs.
    link = f"{address}?koodi={code}"
    context = {"code": code, "address": address, "link": link, "noindex": True}
    return render(request, "data/offer.html", context)


@require_http_methods(["GET", "POST"])
@never_cache
def transfer(request: HttpRequest) -> HttpResponse:
    """Opening a code only asks; the confirmation uses it."""
    typed = request.POST.get("koodi") or request.GET.get("koodi", "")
    address, own = request.META["REMOTE_ADDR"], player_of(request)
    # A new device has no player yet, but one that can send the form has this cookie.
    browser = request.META.get("CSRF_COOKIE") or identity.new_token()
    context: dict[str, object] = {"typed": typed, "noindex": True}
    if not typed:
        return render(request, "data/enter_code.html", context)
    try:
        if request.method == "POST":
            token = transfers.accept(typed, address, browser, token_of(request))
            response = redirect("statistics")
            set_player_cookie(request, response, token)
            return response
        coming = transfers.inspect(typed, address, browser).player
    except Refusal as refusal:
        context["problem"] = refusal.message
        return render(request, "data/enter_code.html", context, status=status_of(refusal))
    context |= {
        "coming": coming,
        "same": coming.key == own,
        "coming_games": history.games_of(coming.key).count(),
        "own": own_data.find(own),
        "own_games": history.games_of(own).count(),
    }
    return render(request, "data/confirm.html", context)
