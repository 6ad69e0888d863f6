"""A player's statistics, the result of a win, and replays."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.engine.kinds import Kind
from game.engine.states import Status
from game.runtime import limits
from game.runtime.turns import long_work
from game.services.dailies import board
from game.services.play.furthest import reach_of
from game.services.players import history, own_data, replays
from game.services.review.progress import progress_of
from game.web.cookie import player_of
from game.web.views import dailies

RECENT_GAMES = 20


@require_safe
@never_cache
def statistics(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    games = history.games_of(player)
    figures = history.figures(player)
    most_played = max(figures, key=lambda each: each.played)
    tabs = {str(each.suits): each for each in figures}
    own = tabs.get(request.GET.get("maat", ""), most_played)
    context = {
        "player": own_data.find(player),
        "figures": figures,
        "own": own,
        "progress": progress_of(player, own.suits),
        "streaks": history.daily_streaks(player),
        "races": history.race_figures(player),
        "unfinished": games.current()[:RECENT_GAMES],
        "recent": games.past()[:RECENT_GAMES],
        "noindex": True,
    }
    return render(request, "history/statistics.html", context)


@require_safe
@never_cache
def result(request: HttpRequest, game_id: str) -> HttpResponse:
    """A part of the win's dialog. A guest has no cookie, so only their own history needs one."""
    game = history.won_game(game_id)
    if game.kind == Kind.DAILY:
        return dailies.win(request, game)
    context: dict[str, object] = {"game": game, "expert": board.expert_on(game.deal)}
    if game.player_id == player_of(request):
        context["effect"] = history.effect_of(game)
    return render(request, "history/result.html", context)


@require_safe
def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    game = replays.find(game_id)
    shown = {"plies": len(replays.moves_of(game)), "score": reach_of(game).score}
    context = {
        "game": game,
        "is_own_win": game.status == Status.WON and game.player_id == player_of(request),
        "page_size": replays.FRAMES_A_PAGE,
        "noindex": True,
    }
    return render(request, "replay/page.html", context | shown)


@require_safe
def replay_frames(request: HttpRequest, game_id: str, page: int) -> HttpResponse:
    game = replays.find(game_id)
    limits.spend(limits.REPLAY_PAGES, request.META["REMOTE_ADDR"])
    with long_work():
        frames = replays.frames(game.deal.cards, replays.moves_of(game), page)
        return JsonResponse({"frames": frames})
