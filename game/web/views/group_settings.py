"""What members do in a group. Each button names its deed."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.engine.deal import SUIT_COUNTS
from game.runtime.refusal import Refusal
from game.services.groups import access, founder, membership, moderation, racing
from game.web import messages
from game.web.cookie import player_of
from game.web.refusals import status_of
from game.web.views.groups import LIMITS

_DONE = {
    "rename": messages.GROUP_RENAMED,
    "remove": messages.MEMBER_REMOVED,
    "renew": messages.LINK_RENEWED,
    "report": messages.GROUP_REPORTED,
}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def settings_page(request: HttpRequest, code: str) -> HttpResponse:
    player, refusal = player_of(request) or "", None
    if request.method == "POST":
        try:
            return _act(request, player, code)
        except Refusal as error:
            # The second of two clicks finds the group gone.
            if error.code == "not_found" and request.POST.get("deed") == "delete":
                return redirect("groups")
            refusal = error
    group, own = access.find(code, player)
    if own is None or group.closed:
        return redirect("group", group.code)
    members = list(group.members.select_related("player"))
    context = {
        "group": group,
        "own": own,
        "members": members,
        "is_founder": members[:1] == [own],
        "refusal": refusal,
        "done": _DONE.get(request.GET.get("tehty", "")),
        "limits": LIMITS,
        "noindex": True,
    }
    status = status_of(refusal) if refusal else 200
    return render(request, "groups/settings.html", context, status=status)


def _act(request: HttpRequest, player: str, code: str) -> HttpResponse:
    form, address = request.POST, request.META["REMOTE_ADDR"]
    match deed := form.get("deed"):
        case "nickname":
            membership.set_nickname(player, code, form.get("nickname", ""))
            return redirect("group", code)
        case "race" if (suits := _number(request, "suits")) in SUIT_COUNTS:
            return redirect("race", racing.start(player, address, code, suits))
        case "leave":
            membership.leave(player, code)
            return redirect("groups")
        case "delete":
            founder.delete(player, code)
            return redirect("groups")
        case "rename":
            founder.rename(player, code, form.get("name", ""))
        case "remove":
            founder.remove(player, code, form.get("member", ""), renewing="renew" in form)
        case "renew":
            founder.renew_link(player, code)
        case "report":
            moderation.report(player, address, code, form.get("reason", ""))
        case _:
            raise BadRequest
    return redirect(reverse("group-settings", args=[code], query={"tehty": deed}))


def _number(request: HttpRequest, field: str) -> int:
    try:
        return int(request.POST.get(field, ""))
    except ValueError:
        raise BadRequest from None
