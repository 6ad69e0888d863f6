"""Puzzles and lessons. Their one page is the same for everyone, and asks for the rest."""

import msgspec
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.models import Puzzle
from game.models.erasure import owner_mark
from game.runtime import limits
from game.runtime.refusal import Refusal
from game.runtime.turns import long_work
from game.services.players import history, identity
from game.services.puzzles import days, ratings, stock, tries
from game.services.puzzles.goals import goal_of
from game.services.review import rehearsals, reviews
from game.web import exercises, preview
from game.web.cookie import is_erased, player_of, set_player_cookie, token_or_new
from game.web.turns import out_of_turn

PAGE = "puzzles/page.html"


@out_of_turn
@require_safe
def puzzles(request: HttpRequest) -> HttpResponse:
    return render(request, PAGE, {"given": {}})


@out_of_turn
@require_safe
def lesson(request: HttpRequest) -> HttpResponse:
    return render(request, "puzzles/lesson.html", {"given": {"lessons": exercises.lessons()}})


@require_safe
@never_cache
def daily(request: HttpRequest) -> HttpResponse:
    if day := days.today():
        return _page_of(request, day.puzzle, is_daily=True)
    raise Refusal("not_found", stock.NO_PUZZLE)


@require_safe
def puzzle(request: HttpRequest, name: str) -> HttpResponse:
    return _page_of(request, _offered(name), noindex=True)


@require_safe
@cache_control(public=True, max_age=24 * 3600)
def picture(request: HttpRequest, name: str) -> HttpResponse:
    found = _offered(name)
    limits.spend(limits.PUZZLE_PICTURES, request.META["REMOTE_ADDR"])
    with long_work():
        return HttpResponse(preview.picture_of(found.position), content_type="image/png")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def progress(request: HttpRequest) -> HttpResponse:
    """Where the player stands, and their next puzzles. A POST is a report of a try."""
    token, address = token_or_new(request), request.META["REMOTE_ADDR"]
    player = identity.player_key(token)
    if request.method == "POST":
        try:
            report = msgspec.json.decode(request.POST.get("report", ""), type=tries.Report)
        except msgspec.DecodeError as error:
            raise BadRequest(error) from None
        tries.record(player, address, report)
        response = HttpResponse(status=204)
    else:
        limits.spend(limits.PUZZLE_REPORTS, address)
        own = {"owner": owner_mark(player), "erased": is_erased(request)}
        response = JsonResponse(_progress(player) | own | {"csrf": get_token(request)})
    set_player_cookie(request, response, token)
    return response


@require_POST
def rehearse(request: HttpRequest) -> HttpResponse:
    """Opens one of the player's own mistakes on the review's table."""
    game, ply = request.POST.get("game", ""), request.POST.get("ply", "")
    review = reviews.find(player_of(request), game)
    if not (ply.isascii() and ply.isdigit() and len(ply) < 6):
        raise BadRequest
    rehearsals.take(player_of(request), review.pk, int(ply))
    return redirect(f"{reverse('review', args=[review.pk])}#{int(ply) + 1}")


def _offered(name: str) -> Puzzle:
    found = stock.find(name)
    if not days.is_offered(found):
        raise Refusal("not_found", stock.NO_PUZZLE)
    return found


def _page_of(request: HttpRequest, shown: Puzzle, **context: object) -> HttpResponse:
    context |= {
        "given": {"exercise": exercises.of_puzzle(shown)},
        "goal": goal_of(shown.target),
        "picture": reverse("puzzle-picture", args=[shown.id]),
    }
    return render(request, PAGE, context)


def _progress(player: str) -> dict[str, object]:
    day, rating = days.today(), stock.rating_of(player)
    today = None
    if day:
        result = days.results(day.date, [player]).values("misses", "watched", "shortest").first()
        today = {"date": day.date, "puzzle": exercises.of_puzzle(day.puzzle), "result": result}
    return {
        "rating": None if rating == ratings.NEW_PLAYER else round(rating.rating),
        "level": round(rating.rating - ratings.LEAD),
        "ahead": list(map(exercises.of_puzzle, stock.ahead(player))),
        "today": today,
        "streak": history.daily_streaks(player).current,
        "mistake": next((each._asdict() for each in rehearsals.due(player)), None),
    }
