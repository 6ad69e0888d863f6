"""The daily's table, a day's results, and the calendar."""

import calendar
import datetime
from collections import defaultdict
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.engine.deal import SUIT_COUNTS
from game.models import Daily, Game
from game.models.codes import is_game_id
from game.runtime.refusal import Refusal
from game.services.dailies import board, personal, schedule
from game.services.players import history, own_data
from game.web import messages, morning, notice
from game.web.cookie import has_old_cookie, player_of, renew_player_cookie
from game.web.views.tables import table


@require_safe
@never_cache
def today(request: HttpRequest, suits: int | None = None) -> HttpResponse:
    """Leads to the dated address, where a reload after midnight keeps the game."""
    return redirect("daily", timezone.localdate(), suits or history.usual_suits(player_of(request)))


@require_safe
@never_cache
def status(request: HttpRequest) -> HttpResponse:
    """For the pages with a table, since the front page itself is the same for everyone."""
    player = player_of(request)
    response = JsonResponse(
        {
            "date": timezone.localdate(),
            "ms_to_change": personal.ms_to_change(),
            "state": personal.state_today(player),
            "streak": history.daily_streaks(player).current,
            "notice": notice.described(),
        }
    )
    if has_old_cookie(request):
        renew_player_cookie(request, response)
    return response


@require_safe
def daily_page(request: HttpRequest, day: str, suits: int) -> HttpResponse:
    context = _results(request, day, suits)
    wish = {"daily": suits, "date": context["daily"].date}
    if is_game_id(game_id := request.GET.get("peli", "")):
        games = Game.objects.filter(player=player_of(request) or "", id=game_id)
        if games.filter(deal=context["daily"].deal_id).exists():
            wish["game"] = game_id
    elif "uudelleen" in request.GET:
        wish["again"] = 1
    context["morning"] = morning.told(context["daily"], context["own"].game)
    context |= {"suit_counts": SUIT_COUNTS, "noindex": True}
    return table(request, "daily/table.html", wish, **context)


@require_safe
@never_cache
def own_results(request: HttpRequest, day: str, suits: int) -> HttpResponse:
    """The part of a daily's page that a win, a moderator or the clock can put out of date."""
    personal.save_games(_date(day), player_of(request))
    return render(request, "daily/results.html", _results(request, day, suits))


def win(request: HttpRequest, game: Game) -> HttpResponse:
    """A part of the win's dialog."""
    daily = game.deal.daily
    ranked = board.result_of(daily, game.player_id)
    context = {
        "game": game,
        "daily": daily,
        "ranked": ranked,
        "standing": ranked and board.standing(ranked),
        "expert": board.expert_on(game.deal),
    }
    return render(request, "daily/win.html", context)


def _results(request: HttpRequest, day: str, suits: int) -> dict[str, Any]:
    if suits not in SUIT_COUNTS:
        raise Refusal("not_found", messages.NO_SUCH_SUITS)
    date, player = _date(day), player_of(request)
    # If today's has not been drawn, the page's socket will draw it.
    drawn = schedule.opened(suits, date)
    daily = drawn or Daily(date=date, suits=suits)
    return {
        "daily": daily,
        "board": board.board(drawn) if drawn else board.EMPTY,
        "own": personal.on(daily, player),
        "player": own_data.find(player),
        "live": True,
        "is_past": daily.date < timezone.localdate(),
        "contested": drawn is None or drawn.deal.is_contested,
        "streaks": history.daily_streaks(player),
    }


@require_safe
@never_cache
def day_page(request: HttpRequest, day: str) -> HttpResponse:
    date, player = _date(day), player_of(request)
    results = [
        (daily, personal.on(daily, player), board.board(daily), board.best_replay(daily))
        for daily in schedule.of_day(date)
    ]
    context = {"date": date, "results": results, "player": own_data.find(player)}
    return render(request, "daily/day.html", context | {"noindex": True})


@require_safe
@never_cache
def archive(request: HttpRequest, month: str | None = None) -> HttpResponse:
    today = timezone.localdate()
    first = _date(f"{month}-01") if month else today.replace(day=1)
    opened = Daily.objects.filter(date__lte=today)
    earliest = opened.order_by("date").values_list("date", flat=True).first() or today
    if not earliest.replace(day=1) <= first <= today:
        raise Refusal("not_found", messages.NO_SUCH_MONTH)
    last = first.replace(day=calendar.monthrange(first.year, first.month)[1])
    player = player_of(request)
    won = history.dailies_won(player, first, last)
    days: dict[datetime.date, list[tuple[int, bool]]] = defaultdict(list)
    for daily in opened.filter(date__range=(first, last)).order_by("suits"):
        days[daily.date].append((daily.suits, daily.pk in won))
    weeks = calendar.Calendar().monthdatescalendar(first.year, first.month)
    one_day = datetime.timedelta(days=1)
    context = {
        "noindex": month is not None,
        "first": first,
        "today": today,
        "weeks": [[(day, days.get(day)) for day in week] for week in weeks],
        "earlier": first - one_day if earliest < first else None,
        "later": last + one_day if last < today else None,
        "streaks": history.daily_streaks(player),
    }
    return render(request, "daily/archive.html", context)


def _date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise Refusal("not_found", messages.NO_SUCH_DATE) from None
