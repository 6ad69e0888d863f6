"""What search engines read."""

import json

from django.contrib.sitemaps import Sitemap
from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe


class Pages(Sitemap):  # type: ignore[type-arg]
    """Those that are worth finding."""

    def items(self) -> list[str]:
        return ["front", "archive", "new-race", "groups", "privacy", "about"]

    def location(self, item: str) -> str:
        return reverse(item)


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    # Deals are not disallowed: a crawler has to fetch a page to see its noindex.
    address = request.build_absolute_uri(reverse("sitemap"))
    return HttpResponse(
        f"User-agent: *\nDisallow: /ws/\n\nSitemap: {address}\n", content_type="text/plain"
    )


def structured_data(request: HttpRequest) -> SafeString:
    """The game in schema.org's terms, as JSON that can stand inside a script element."""
    game = {
        "@context": "https://schema.org",
        "@type": ["VideoGame", "WebApplication"],
        "name": "Spiderpasianssi",
        "alternateName": "Spider Solitaire",
        "url": request.build_absolute_uri(reverse("front")),
        "image": request.build_absolute_uri(static("img/sharing.png")),
        "inLanguage": "fi",
        "genre": "Pasianssi",
        "playMode": "SinglePlayer",
        "applicationCategory": "GameApplication",
        "operatingSystem": "Any",
        "offers": {"@type": "Offer", "price": "0", "priceCurrency": "EUR"},
    }
    return SafeString(json.dumps(game, separators=(",", ":")).replace("<", r"\u003c"))
