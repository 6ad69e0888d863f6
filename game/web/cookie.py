"""The player's cookie. Pages set it, since a websocket's handshake cannot.

iOS sometimes leaves out cookies that it holds, so a request without a token may be an old player's.
Its new token therefore goes into a *first cookie*, whose name is unique and overwrites nothing.
The next page that hears the browser's cookies keeps the oldest token, and removes the rest.
"""

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from game.models.erasure import owner_mark
from game.services import enrolment
from game.services.players import forwarding, identity

_FOLLOWED = "followed_token"
# A program that opens the socket finds its first token under the usual name too.
_SOCKET_PATH = "/ws/"


def token_of(request: HttpRequest) -> str | None:
    """It needs SQL, since the cookie may be that of a player who was merged into another."""
    if _FOLLOWED not in vars(request):
        sent = identity.token_in(request.COOKIES)
        vars(request)[_FOLLOWED] = sent and forwarding.follow(sent)
    token: str | None = vars(request)[_FOLLOWED]
    return token


def token_or_new(request: HttpRequest) -> str:
    return token_of(request) or identity.new_token()


def start_anew_if_erased(request: HttpRequest, response: HttpResponse) -> None:
    token = identity.new_token() if is_erased(request) else token_or_new(request)
    set_player_cookie(request, response, token)


def is_erased(request: HttpRequest) -> bool:
    player = player_of(request)
    return player is not None and enrolment.is_erased(owner_mark(player))


def has_old_cookie(request: HttpRequest) -> bool:
    is_first = bool(identity.first_cookies(request.COOKIES))
    return is_first or token_of(request) != identity.token_in(request.COOKIES)


def player_of(request: HttpRequest) -> str | None:
    token = token_of(request)
    return identity.player_key(token) if token else None


def renew_player_cookie(request: HttpRequest, response: HttpResponse) -> None:
    """A visitor who has none becomes a new player. It needs no SQL."""
    token = vars(request).get(_FOLLOWED) or identity.token_in(request.COOKIES)
    set_player_cookie(request, response, token or identity.new_token())


def set_player_cookie(request: HttpRequest, response: HttpResponse, token: str) -> None:
    if identity.token_in(request.COOKIES):
        _remove_first_cookies(request, response)
        places = {identity.COOKIE_NAME: "/"}
    else:
        places = {identity.COOKIE_NAME: _SOCKET_PATH, identity.new_first_cookie(): "/"}
    for name, path in places.items():
        response.set_cookie(
            name,
            token,
            max_age=identity.COOKIE_LIFE,
            path=path,
            secure=request.is_secure(),
            httponly=True,
            samesite="Lax",
        )
    # A shared cache would hand the same player to everyone.
    add_never_cache_headers(response)


def remove_player_cookie(request: HttpRequest, response: HttpResponse) -> None:
    _remove_first_cookies(request, response)
    response.delete_cookie(identity.COOKIE_NAME, samesite="Lax")


def _remove_first_cookies(request: HttpRequest, response: HttpResponse) -> None:
    if names := identity.first_cookies(request.COOKIES):
        response.delete_cookie(identity.COOKIE_NAME, _SOCKET_PATH, samesite="Lax")
        # A response holds one cookie under a key, and the name is about to be used again.
        response.cookies["at-socket"] = response.cookies.pop(identity.COOKIE_NAME)
    for name in names:
        response.delete_cookie(name, samesite="Lax")
