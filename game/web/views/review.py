"""A player's review of their own game. Only the two forms write anything."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.engine.deal import parse_deal
from game.engine.line import Line
from game.engine.moves import Move, parse_route, unpack
from game.models import Deal
from game.runtime import addresses, limits, messages
from game.runtime.refusal import Refusal
from game.runtime.turns import long_work
from game.services.games import branching
from game.services.play.seat import Seat
from game.services.players import replays
from game.services.review import asking
from game.services.review.report import report
from game.web.cookie import player_of

_PAGE = {"page_size": replays.FRAMES_A_PAGE, "noindex": True}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def page(request: HttpRequest, game_id: str) -> HttpResponse:
    if request.method == "POST":
        asking.ask(player_of(request), request.META["REMOTE_ADDR"], game_id)
        return redirect("review", game_id)
    subject = asking.subject(player_of(request), game_id)
    template = "review/page.html" if subject.is_reviewed else "review/offer.html"
    return render(request, template, subject._asdict() | _PAGE)


@require_safe
@never_cache
def findings(request: HttpRequest, game_id: str, tag: str) -> HttpResponse:
    review = asking.find(player_of(request), game_id, tag)
    limits.spend(limits.REVIEW_POLLS, request.META["REMOTE_ADDR"])
    if review.findings is None:
        return JsonResponse(report(review))
    with long_work():
        return JsonResponse(report(review))


@require_safe
@never_cache
def frames(request: HttpRequest, game_id: str, tag: str, page: int) -> HttpResponse:
    review = asking.find(player_of(request), game_id, tag)
    return _frames(request, review.game.deal, list(unpack(review.moves)), page)


@require_POST
def branch(request: HttpRequest, game_id: str, tag: str) -> HttpResponse:
    try:
        ply = int(request.POST.get("ply", ""))
    except ValueError:
        raise Refusal("illegal", messages.NO_SUCH_PLY) from None
    review = asking.find(player := player_of(request), game_id, tag)
    seat = Seat(player or "", request.META["REMOTE_ADDR"])
    with long_work():
        line = Line.of(parse_deal(review.game.deal.cards), unpack(review.moves))
        game = branching.practise(seat, line, ply, addresses.to_store("review", game_id))
    return redirect("game", game.record.id)


@require_safe
@never_cache
def expert_game(request: HttpRequest, game_id: str) -> HttpResponse:
    deal = _played_by_expert(request, game_id)
    context = {"game_id": game_id, "deal": deal, "plies": len(deal.expert_route.split())}
    return render(request, "review/expert.html", context | _PAGE)


@require_safe
@never_cache
def expert_frames(request: HttpRequest, game_id: str, page: int) -> HttpResponse:
    deal = _played_by_expert(request, game_id)
    return _frames(request, deal, parse_route(deal.expert_route), page)


def _played_by_expert(request: HttpRequest, game_id: str) -> Deal:
    deal = asking.find(player_of(request), game_id).game.deal
    if not deal.expert_route:
        raise Refusal("not_found", messages.NO_EXPERT_GAME)
    return deal


def _frames(request: HttpRequest, deal: Deal, moves: Sequence[Move], page: int) -> HttpResponse:
    limits.spend(limits.REPLAY_PAGES, request.META["REMOTE_ADDR"])
    with long_work():
        return JsonResponse({"frames": replays.frames(deal.cards, moves, page)})
