"""A group's pages: founding, the invitation, and what its members see."""

import datetime
import hashlib
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.engine.deal import SUIT_COUNTS
from game.models import Daily, Membership, PlayerGroup
from game.models.codes import new_code
from game.models.group import NAME_LENGTH, NICKNAME_LENGTH, REASON_LENGTH
from game.runtime.refusal import Refusal
from game.services.dailies import schedule
from game.services.groups import access, days, membership, racing
from game.services.groups import messages as group_messages
from game.services.players import identity
from game.web import messages
from game.web.cookie import (
    is_erased,
    player_of,
    renew_player_cookie,
    set_player_cookie,
    start_anew_if_erased,
    token_or_new,
)
from game.web.refusals import status_of

LIMITS = {
    "members": membership.MOST_MEMBERS,
    "groups": membership.MOST_GROUPS,
    "name": NAME_LENGTH,
    "nickname": NICKNAME_LENGTH,
    "reason": REASON_LENGTH,
}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    refusal, form = None, request.POST
    if request.method == "POST":
        token = token_or_new(request)
        try:
            group = membership.found(
                identity.player_key(token),
                request.META["REMOTE_ADDR"],
                *(form.get(field, "") for field in ("name", "nickname", "id")),
            )
        except Refusal as error:
            refusal = error
        else:
            return _enter(request, group, token)
    context = {"groups": access.groups_of(player_of(request)), "new_id": new_code()}
    return _door(request, "groups/overview.html", context, refusal)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def group_page(request: HttpRequest, code: str) -> HttpResponse:
    """The address is also the invitation. Only a POST joins, so a link's preview joins nobody."""
    refusal = None
    if request.method == "POST":
        token, nickname = token_or_new(request), request.POST.get("nickname", "")
        player, address = identity.player_key(token), request.META["REMOTE_ADDR"]
        try:
            return _enter(request, membership.join(player, address, code, nickname), token)
        except Refusal as error:
            refusal = error
    group, own = access.find(code, player_of(request))
    if code != group.code:
        return redirect("group", group.code)
    context: dict[str, Any] = {"group": group, "own": own, "noindex": True}
    if group.closed:
        return render(request, "groups/closed.html", context, status=403)
    if own is None:
        context["size"] = group.members.count()
        return _door(request, "groups/invitation.html", context, refusal)
    context |= _today(own) | {"suit_counts": SUIT_COUNTS, "limits": LIMITS}
    response = render(request, "groups/group.html", context)
    renew_player_cookie(request, response)
    return response


@require_safe
@never_cache
def today_part(request: HttpRequest, code: str) -> HttpResponse:
    """What an open page asks for again and again. A refusal makes it reload itself."""
    own = access.member(code, player_of(request))
    if code != own.group.code:
        raise Refusal("not_found", group_messages.NO_GROUP)
    return _if_changed(request, "groups/today.html", _today(own))


@require_safe
@never_cache
def day_page(request: HttpRequest, code: str, day: str) -> HttpResponse:
    group, own = access.find(code, player_of(request))
    if own is None or group.closed:
        return redirect("group", group.code)
    date = _date(day)
    schedule.of_day(date)
    later = Daily.objects.filter(date__gt=date, date__lte=timezone.localdate()).order_by("date")
    context = {
        "group": group,
        "day": days.read(own, date),
        "later": later.values_list("date", flat=True).first(),
        "is_past": date < timezone.localdate(),
        "noindex": True,
    }
    return render(request, "groups/day.html", context)


@require_safe
@never_cache
def daily_part(request: HttpRequest, day: str, suits: int) -> HttpResponse:
    """The viewer's own groups, above a daily's list."""
    if suits not in SUIT_COUNTS:
        raise Refusal("not_found", messages.NO_SUCH_SUITS)
    date = _date(day)
    daily = schedule.opened(suits, date) or Daily(date=date, suits=suits)
    return _if_changed(request, "groups/summaries.html", groups_on(request, daily))


def groups_on(request: HttpRequest, daily: Daily) -> dict[str, Any]:
    summaries = days.summaries(player_of(request), daily)
    size = max((summary.size for summary in summaries), default=0)
    return {"daily": daily, "summaries": summaries} | _watching(size, summaries)


def _today(own: Membership) -> dict[str, Any]:
    group = own.group
    day, races = days.read(own, timezone.localdate()), racing.announced(group)
    # They stand all over the page, so an open one reloads itself when they change.
    names = _digest((group.title, own.name))
    shown = {"group": group, "day": day, "races": races, "names": names}
    return shown | _watching(day.size, (day, races, names))


def _watching(size: int, shown: object) -> dict[str, Any]:
    # A larger group has both more pages open and more to read for each.
    return {"digest": _digest(shown), "pause_ms": max(3000, 125 * size, 3 * size**2 // 2)}


def _digest(shown: object) -> str:
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]


def _if_changed(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    if request.GET.get("nahty") == context["digest"]:
        return HttpResponse(status=204)
    return render(request, template, context)


def _enter(request: HttpRequest, group: PlayerGroup, token: str) -> HttpResponse:
    response = redirect("group", group.code)
    set_player_cookie(request, response, token)
    return response


def _door(
    request: HttpRequest, template: str, context: dict[str, Any], refusal: Refusal | None
) -> HttpResponse:
    """A page whose form makes a member. It sets the cookie, so a double click is one player."""
    context |= {"refusal": refusal, "erased": is_erased(request), "limits": LIMITS}
    response = render(request, template, context, status=status_of(refusal) if refusal else 200)
    start_anew_if_erased(request, response)
    return response


def _date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise Refusal("not_found", messages.NO_SUCH_DATE) from None
