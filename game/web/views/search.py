"""What search engines read."""

import json
from html import unescape
from typing import Any

from django.contrib.sitemaps import Sitemap
from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext
from django.views.decorators.http import require_safe

from game.web.languages import MOST_WIDELY_READ


class Pages(Sitemap):  # type: ignore[type-arg]
    """Those that are worth finding, in every language."""

    i18n = True
    alternates = True

    def items(self) -> list[str]:
        articles = ["suits-1", "suits-2", "suits-4", "strategy", "about-daily", "lesson", "puzzles"]
        return ["front", *articles, "archive", "new-race", "groups", "privacy", "about"]

    def location(self, item: str) -> str:
        return reverse(item)

    def get_urls(self, *args: Any, **kwargs: Any) -> list[dict[str, Any]]:
        """Django's own `x_default` would send readers of other languages to the Finnish."""
        urls = super().get_urls(*args, **kwargs)
        for url in urls:
            (default,) = (a for a in url["alternates"] if a["lang_code"] == MOST_WIDELY_READ)
            url["alternates"].append(default | {"lang_code": "x-default"})
        return urls


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    # Deals are not disallowed: a crawler has to fetch a page to see its noindex.
    address = request.build_absolute_uri(reverse("sitemap"))
    return HttpResponse(
        f"User-agent: *\nDisallow: /ws/\n\nSitemap: {address}\n", content_type="text/plain"
    )


def structured_data(request: HttpRequest, schema: str, title: str, description: str) -> SafeString:
    """A "game" or an "article" in schema.org's terms, as JSON that can stand in a script element.

    The title and the description are HTML, as the page's head has them.
    """
    name = gettext("Spiderpasianssi")
    site = {"@type": "Organization", "name": name}
    particulars: dict[str, dict[str, object]] = {
        "game": {
            "@type": ["VideoGame", "WebApplication"],
            "name": name,
            # Translators: another name by which people search for the game.
            "alternateName": gettext("Hämähäkkipasianssi"),
            "genre": gettext("Pasianssi"),
            "playMode": "SinglePlayer",
            "applicationCategory": "GameApplication",
            "operatingSystem": "Any",
            "offers": {"@type": "Offer", "price": "0", "priceCurrency": "EUR"},
        },
        "article": {"@type": "Article", "headline": unescape(title), "publisher": site},
    }
    data = {
        "@context": "https://schema.org",
        **particulars[schema],
        "description": unescape(description),
        "url": request.build_absolute_uri(request.path),
        "image": request.build_absolute_uri(static("img/sharing.png")),
        "inLanguage": get_language(),
    }
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False)
    return SafeString(text.replace("<", r"\u003c"))
