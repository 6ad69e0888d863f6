"""The address says a page's language. A player's own choice is remembered, and never guessed."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path, translate_url
from django.utils import translation
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path
from django.utils.translation import get_language
from django.utils.translation.trans_real import parse_accept_lang_header

from game.services.players.identity import COOKIE_LIFE

# `?kieli=sv` on any page chooses Swedish. Such a link is relative, so it also holds after a
# script has changed the address.
CHOICE = "kieli"
# For a browser that lists none of the site's languages.
MOST_WIDELY_READ = "en"


def codes() -> list[str]:
    return [code for code, _ in settings.LANGUAGES]


def path_in(request: HttpRequest, language: str) -> str:
    return translate_url(escape_uri_path(request.path), language)


def chosen(request: HttpRequest) -> str | None:
    code = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
    return code if code in codes() else None


def offered(request: HttpRequest) -> str | None:
    """The language that the reader would seem to like better than the page's."""
    accepted = parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    listed = [tag.partition("-")[0] for tag, weight in accepted if weight and tag != "*"]
    known = (code for code in [*listed, MOST_WIDELY_READ] if listed and code in codes())
    liked = chosen(request) or next(known, None)
    return None if liked == get_language() else liked


class RememberLanguage(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if request.method not in ("GET", "HEAD"):
            return None
        if (choice := request.GET.get(CHOICE, "")) in codes():
            return _lead_to(request, choice)
        # An address without a prefix names no language. A Finnish tab's scripts stay Finnish.
        own = chosen(request)
        if own and _opens_page(request) and get_language() == settings.LANGUAGE_CODE:
            moved = path_in(request, own) != path_in(request, settings.LANGUAGE_CODE)
            return _lead_to(request, own) if moved else None
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_lost = response.status_code == 404 and request.method in ("GET", "HEAD")
        if is_lost and (address := _meant(request)):
            response = HttpResponseRedirect(address)
            add_never_cache_headers(response)
        if response.get("Content-Type", "").startswith("text/html"):
            patch_vary_headers(response, ["Accept-Language", "Cookie"])
        return response


def _opens_page(request: HttpRequest) -> bool:
    return "text/html" in request.headers.get("Accept", "")


def _prefix(language: str) -> str:
    return "" if language == settings.LANGUAGE_CODE else f"/{language}"


def _meant(request: HttpRequest) -> str | None:
    """Where an unknown address leads: its prefix was edited by hand, or it lacks the reader's."""
    path, query = escape_uri_path(request.path), request.GET.copy()
    first, _, rest = path[1:].partition("/")
    named = first.lower() if first.lower() in codes() else None
    own = chosen(request) or settings.LANGUAGE_CODE
    address = _page_in(f"/{rest}" if named else path, named or settings.LANGUAGE_CODE)
    if address is None and not named and _opens_page(request):
        address = _prefix(own) + path
    if address in (None, path):
        return None
    if named == settings.LANGUAGE_CODE != own:
        # The plain address alone would lead back to the chosen language.
        query[CHOICE] = named
    return f"{address}?{query.urlencode()}" if query else address


def _page_in(path: str, language: str) -> str | None:
    """The address in `language` of the page that any language has at this path."""
    for code in codes():
        address = _prefix(code) + path.removesuffix("/") + "/"
        with translation.override(code):
            if is_valid_path(address):
                return translate_url(address, language)
    return None


def _lead_to(request: HttpRequest, language: str) -> HttpResponse:
    query = request.GET.copy()
    query.pop(CHOICE, None)
    address = path_in(request, language) + (f"?{query.urlencode()}" if query else "")
    response = HttpResponseRedirect(address)
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=COOKIE_LIFE,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    add_never_cache_headers(response)
    return response
