"""What search engines read."""

import json

from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

# The URL names of the pages that are worth finding.
SITEMAP = ("front", "archive", "new-race", "privacy")


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    addresses = ((request.build_absolute_uri(reverse(name)),) for name in SITEMAP)
    entries = format_html_join("", "<url><loc>{}</loc></url>\n", addresses)
    return HttpResponse(
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{entries}</urlset>\n',
        content_type="application/xml",
    )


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
