"""The pages that are written to be found. Each language has its own, in `templates/guide/`."""

from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.engine.deal import SUIT_COUNTS
from game.runtime import addresses
from game.services.dailies import board, schedule
from game.services.games import branching
from game.services.play.seat import Seat
from game.services.players import identity
from game.web import exercises, facts
from game.web.cookie import renew_player_cookie, set_player_cookie, token_or_new
from game.web.trimming import compress_public_page
from game.web.turns import out_of_turn
from game.web.views.tables import table
from game.web.worked_positions import WORKED_DEALS, positions

_FACTS = {
    "deals": facts.DEALS,
    "variants": facts.VARIANTS.values(),
    **dict(zip(("one", "two", "four"), facts.VARIANTS.values(), strict=True)),
}


@out_of_turn
@require_safe
def suits_page(request: HttpRequest, suits: int) -> HttpResponse:
    response = table(request, _own(f"suits_{suits}"), {"suits": suits}, schema="game", **_FACTS)
    compress_public_page(request, response)
    return response


@require_safe
def to_suits_page(request: HttpRequest, suits: int, word: str) -> HttpResponse:
    """A tab remembers its table's address, and may then change its language."""
    if suits not in SUIT_COUNTS:
        raise Http404
    return redirect(f"suits-{suits}")


@require_safe
def strategy(request: HttpRequest) -> HttpResponse:
    context = {"schema": "article", "positions": positions(), **_FACTS}
    response = render(request, _own("strategy"), context)
    # For a program that goes on to POST to a position.
    get_token(request)
    renew_player_cookie(request, response)
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def worked_position(request: HttpRequest, number: int) -> HttpResponse:
    """As a puzzle. A POST begins a practice game from it, with the stock and the hidden cards."""
    if not 1 <= number <= len(positions()):
        raise Http404
    if request.method != "POST":
        given = {"exercise": exercises.of_worked(number - 1)}
        context = {"given": given, "number": number, "noindex": True}
        page = render(request, "puzzles/worked.html", context)
        # So that a newcomer's double click is one player's.
        renew_player_cookie(request, page)
        return page
    token = token_or_new(request)
    code, line = WORKED_DEALS[number - 1], positions()[number - 1].line
    seat = Seat(identity.player_key(token), request.META["REMOTE_ADDR"])
    game = branching.practise(seat, line, line.ply, addresses.to_store("strategy"), code)
    response = redirect("game", game.record.id)
    set_player_cookie(request, response, token)
    return response


@require_safe
@never_cache
def about_daily(request: HttpRequest) -> HttpResponse:
    """It has no table, since a reload after midnight would change the game."""
    today = timezone.localdate()
    dailies = {suits: schedule.opened(suits, today) for suits in SUIT_COUNTS}
    boards = {suits: board.board(each) if each else board.EMPTY for suits, each in dailies.items()}
    context = {"schema": "game", "today": today, "boards": boards, **_FACTS}
    return render(request, _own("daily"), context)


def _own(article: str) -> str:
    return f"guide/{get_language()}/{article}.html"
