"""Links that have brought a piece of their sentence along, such as `/kisa/CODE/).`"""

import re
from urllib.parse import unquote

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path, reverse, translate_url
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path

# Far longer than any of the site's own addresses.
_LONGEST = 300
_PUNCTUATION = re.compile(r"[\W_]+\Z")
# As in `/kisa/CODE/,tule`, where the space is missing.
_NEXT_WORD = re.compile(r"(?<=\w)/[^\w/][^/]*\Z")
_LINK = re.compile(r"https?://[^/\s]+(/[^\s?#]*)", re.IGNORECASE)


class ForgivePunctuation(MiddlewareMixin):
    """It acts only on what would be a 404, and so covers every address without knowing any."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code != 404 or request.method not in ("GET", "HEAD"):
            return response
        meant = meant_by(request.path)
        if meant is None or meant in (request.path, f"{request.path}/"):
            return response
        query = request.GET.urlencode()
        return HttpResponseRedirect(escape_uri_path(meant) + (f"?{query}" if query else ""))


def meant_by(path: str) -> str | None:
    """The site's own address that is left when the sentence is taken off, if any is."""
    if len(path) > _LONGEST:
        return None
    stem = _PUNCTUATION.sub("", _NEXT_WORD.sub("", path))
    with translation.override(_language_of(stem)):
        return next((each for each in (f"{stem}/", stem) if is_valid_path(each)), None)


def address_in(text: str) -> str | None:
    """Where a link in a pasted message leads. Its host is ignored, so it never leads away."""
    link = _LINK.search(text)
    meant = meant_by(unquote(link[1])) if link else None
    if meant is None:
        return None
    own = translation.get_language()
    with translation.override(_language_of(meant)):
        address = translate_url(escape_uri_path(meant), own)
    return None if address == reverse("front") else address


def _language_of(path: str) -> str:
    return translation.get_language_from_path(path) or settings.LANGUAGE_CODE
