"""Keeps bytes off the wire that no browser needs."""

import re

import brotli
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.template import Origin
from django.template.loaders import filesystem
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin

# A file that never changes is never revalidated, and the policies concern only documents.
_NEEDLESS = (
    *("ETag", "Last-Modified", "Accept-Ranges"),
    *("Referrer-Policy", "Cross-Origin-Opener-Policy"),
)
# The highest qualities save another kilobyte, but take tens of milliseconds a page.
_BROTLI_QUALITY = 6


class LeanStaticHeaders(MiddlewareMixin):
    """The modules are many and small, so their headers are a large share of a first visit."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if "immutable" in response.get("Cache-Control", ""):
            for name in _NEEDLESS:
                del response[name]
        return response


class UnindentingLoader(filesystem.Loader):
    """Drops indentation and blank lines, once, when a template is read."""

    def get_contents(self, origin: Origin) -> str:
        source: str = super().get_contents(origin)
        if not origin.name.endswith(".html") or re.search(r"<(pre|textarea)\b", source):
            return source
        return re.sub(r"\n\s+", "\n", source)


def compress_public_page(request: HttpRequest, response: HttpResponse) -> None:
    """Only for a page without secrets: Django pads its gzip against BREACH, and this does not."""
    patch_vary_headers(response, ["Accept-Encoding"])
    if re.search(r"\bbr\b(?!\s*;\s*q=0(?!\.0*[1-9]))", request.headers.get("Accept-Encoding", "")):
        response.content = brotli.compress(response.content, quality=_BROTLI_QUALITY)
        response["Content-Encoding"] = "br"
