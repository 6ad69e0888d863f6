"""A player's review of their own game. Only a POST writes anything."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.engine.moves import Move, parse_route, unpack
from game.models import Deal
from game.runtime import addresses, limits, messages
from game.runtime.refusal import Refusal
from game.runtime.turns import long_work
from game.services.games import branching
from game.services.play.seat import Seat
from game.services.players import replays
from game.services.review import rehearsals, reviews, tries
from game.services.review.report import report
from game.web.cookie import player_of

_PAGE = {"page_size": replays.FRAMES_A_PAGE, "noindex": True}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def page(request: HttpRequest, game_id: str) -> HttpResponse:
    """The page's script sends the POST."""
    if request.method == "POST":
        reviews.ask(player_of(request), request.META["REMOTE_ADDR"], game_id)
        return redirect("review", game_id)
    subject = reviews.subject(player_of(request), game_id)
    template = "review/page.html" if subject.moves else "review/empty.html"
    return render(request, template, {"subject": subject, "game": subject.game} | _PAGE)


@require_safe
@never_cache
def findings(request: HttpRequest, game_id: str, tag: str) -> HttpResponse:
    review = reviews.find(player_of(request), game_id, tag)
    limits.spend(limits.REVIEW_POLLS, request.META["REMOTE_ADDR"])
    if not review.is_ready:
        return JsonResponse(report(review))
    with long_work():
        return JsonResponse(report(review))


@require_safe
@never_cache
def frames(request: HttpRequest, game_id: str, tag: str, page: int) -> HttpResponse:
    review = reviews.find(player_of(request), game_id, tag)
    return _frames(request, review.game.deal, list(unpack(review.moves)), page)


@require_safe
@never_cache
def judge_try(request: HttpRequest, game_id: str, tag: str) -> HttpResponse:
    review = reviews.find(player_of(request), game_id, tag)
    limits.spend(limits.REVIEW_TRIES, request.META["REMOTE_ADDR"])
    # Leaving it gives back the page's turn, so the wait for the answer holds nothing.
    with long_work():
        job = tries.question(review, *_place_in(request.GET))
    tried = tries.judge(job)
    if tried.grade == "best":
        rehearsals.note_solved(review, job.mistake.ply)
    return JsonResponse({"grade": tried.grade, "chance": tried.chance})


@require_POST
def solve(request: HttpRequest, game_id: str, tag: str) -> HttpResponse:
    reviews.ask_solver(player_of(request), request.META["REMOTE_ADDR"], game_id, tag)
    return redirect("review-findings", game_id, tag)


@require_POST
def branch(request: HttpRequest, game_id: str, tag: str) -> HttpResponse:
    review = reviews.find(player := player_of(request), game_id, tag)
    seat = Seat(player or "", request.META["REMOTE_ADDR"])
    with long_work():
        line = tries.line_to(review, *_place_in(request.POST))
        game = branching.practise(seat, line, line.plies, addresses.to_store("review", game_id))
    return redirect("game", game.record.id)


def _place_in(fields: QueryDict) -> tuple[int, str]:
    """A ply of the game, and the other moves that were made from there."""
    try:
        return int(fields.get("ply", "")), fields.get("route", "")
    except ValueError:
        raise Refusal("illegal", messages.NO_SUCH_PLY) from None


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
    """It shows cards that the player may not have seen."""
    review = reviews.find(player_of(request), game_id)
    deal = review.game.deal
    if not (review.revealed and deal.expert_route):
        raise Refusal("not_found", messages.NO_EXPERT_GAME)
    return deal


def _frames(request: HttpRequest, deal: Deal, moves: Sequence[Move], page: int) -> HttpResponse:
    limits.spend(limits.REPLAY_PAGES, request.META["REMOTE_ADDR"])
    with long_work():
        return JsonResponse({"frames": replays.frames(deal.cards, moves, page)})
