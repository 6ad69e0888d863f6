"""The player's cookie. Pages set it, since a websocket's handshake cannot."""

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from game.services.players import forwarding, identity

_FOLLOWED = "followed_token"


def token_of(request: HttpRequest) -> str | None:
    """It needs SQL, since the cookie may be that of a player who was merged into another."""
    if _FOLLOWED not in vars(request):
        sent = _sent_token(request)
        vars(request)[_FOLLOWED] = sent and forwarding.follow(sent)
    token: str | None = vars(request)[_FOLLOWED]
    return token


def has_old_cookie(request: HttpRequest) -> bool:
    return token_of(request) != _sent_token(request)


def player_of(request: HttpRequest) -> str | None:
    token = token_of(request)
    return identity.player_key(token) if token else None


def renew_player_cookie(request: HttpRequest, response: HttpResponse) -> None:
    """A visitor who has none becomes a new player. It needs no SQL."""
    token = vars(request).get(_FOLLOWED) or _sent_token(request) or identity.new_token()
    set_player_cookie(request, response, token)


def set_player_cookie(request: HttpRequest, response: HttpResponse, token: str) -> None:
    response.set_cookie(
        identity.COOKIE_NAME,
        token,
        max_age=identity.COOKIE_LIFE,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    # A shared cache would hand the same player to everyone.
    add_never_cache_headers(response)


def _sent_token(request: HttpRequest) -> str | None:
    return identity.valid_token(request.COOKIES.get(identity.COOKIE_NAME))
