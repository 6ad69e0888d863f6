"""What lets a page outlast its connection. None of it needs a store."""

import json

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.decorators.http import etag, require_safe

from game.web import assets, languages, release
from game.web.cookie import renew_player_cookie
from game.web.trimming import compress_public_page
from game.web.turns import out_of_turn


@out_of_turn
@require_safe
def probe(request: HttpRequest) -> HttpResponse:
    """Asked before a socket is reopened. The shell sets no cookie, so this one must."""
    response = JsonResponse({"release": release.name()})
    renew_player_cookie(request, response)
    return response


@out_of_turn
@require_safe
@cache_control(no_cache=True)
@etag(lambda request: release.name())
def service_worker(request: HttpRequest) -> HttpResponse:
    """It keeps one language's pages, and stands in for the addresses of all."""
    kept = {
        "name": release.name(),
        "shell": reverse("shell"),
        "apology": reverse("apology"),
        "puzzles": reverse("puzzle-shell"),
        "files": release.files(get_language()),
        "tables": list(release.tables()),
        "language": get_language(),
        "languages": languages.codes(),
    }
    script = f"const RELEASE = {json.dumps(kept)};\n{assets.source_of('worker/sw.js')}"
    headers = {"Service-Worker-Allowed": "/"}
    return HttpResponse(script, content_type="text/javascript; charset=utf-8", headers=headers)


@out_of_turn
@require_safe
@cache_control(no_cache=True)
def stand_in(request: HttpRequest, template: str) -> HttpResponse:
    response = HttpResponse(release.page(template, get_language()))
    compress_public_page(request, response)
    return response
