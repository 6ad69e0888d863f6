"""What a browser reads to show the site on a tab or a home screen."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language, gettext, pgettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

_DAY = 24 * 3600
_RAIL = "#0d3527"
_ICONS = (("icon-192", 192, "any"), ("icon-512", 512, "any"), ("icon-maskable", 512, "maskable"))


@require_safe
@cache_control(max_age=_DAY)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"img/{name}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for name, size, purpose in _ICONS
    ]
    app = {
        # One app, whichever language it was installed in.
        "id": "/",
        "scope": "/",
        "name": gettext("Spiderpasianssi"),
        "short_name": pgettext("the name under the icon", "Pasianssi"),
        "lang": get_language(),
        "start_url": reverse("front"),
        "display": "standalone",
        "theme_color": _RAIL,
        "background_color": _RAIL,
        "icons": [icon | {"type": "image/png"} for icon in icons],
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
@cache_control(max_age=_DAY)
def icon(request: HttpRequest, name: str) -> HttpResponse:
    """Some browsers ask for these at the root, whatever the page says."""
    return HttpResponseRedirect(static(f"img/{name}"))
