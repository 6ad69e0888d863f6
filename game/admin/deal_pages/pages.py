"""What the pages of a deal and of a game have in common."""

from collections.abc import Sequence
from typing import Any

from django.contrib.admin import ModelAdmin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, JsonResponse
from django.template.response import TemplateResponse
from django.utils import timezone

from game.admin.deal_pages import messages
from game.engine.moves import Move
from game.models import Game
from game.services.players import replays
from game.services.stats.counting import ABANDONED_AFTER


def require(permitted: bool) -> None:
    if not permitted:
        raise PermissionDenied


def render(
    admin: "ModelAdmin[Any]", request: HttpRequest, template: str, title: str, **context: Any
) -> TemplateResponse:
    request.current_app = admin.admin_site.name
    context |= admin.admin_site.each_context(request)
    context |= {"opts": admin.opts, "title": title, "page_size": replays.FRAMES_A_PAGE}
    return TemplateResponse(request, f"admin/game/{admin.opts.model_name}/{template}", context)


def frames(cards: str, moves: Sequence[Move], page: int) -> JsonResponse:
    return JsonResponse({"frames": replays.frames(cards, moves, page)})


def state_of(game: Game) -> str:
    """As the figures count it: a game that has been left is no longer open."""
    if game.is_open and game.played_at <= timezone.now() - ABANDONED_AFTER:
        return messages.ABANDONED
    return game.outcome
