from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from game.services.health import can_serve


@never_cache
async def healthz(request: HttpRequest) -> HttpResponse:
    if await can_serve():
        return HttpResponse("ok\n", content_type="text/plain")
    return HttpResponse("a store is not answering\n", content_type="text/plain", status=503)
