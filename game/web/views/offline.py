"""What lets a page outlast its connection. None of it needs a store."""

import json

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import etag, require_safe

from game.web import assets, release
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
    """At the root, since a worker serves only the addresses below its own."""
    kept = {
        "name": release.name(),
        "shell": reverse("shell"),
        "apology": reverse("apology"),
        "files": release.files(),
    }
    script = f"const RELEASE = {json.dumps(kept)};\n{assets.source_of('worker/sw.js')}"
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@out_of_turn
@require_safe
@cache_control(no_cache=True)
def stand_in(request: HttpRequest, template: str) -> HttpResponse:
    response = HttpResponse(release.page(template))
    compress_public_page(request, response)
    return response
