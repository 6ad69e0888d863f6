from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from game.services.health import can_serve
from game.web.turns import out_of_turn


@out_of_turn
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    if can_serve():
        return HttpResponse("ok\n", content_type="text/plain")
    return HttpResponse("a store is not answering\n", content_type="text/plain", status=503)
