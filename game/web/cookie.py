"""The player's cookie. Pages set it, since a websocket's handshake cannot."""

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from game.services.players import identity


def token_of(request: HttpRequest) -> str | None:
    return identity.valid_token(request.COOKIES.get(identity.COOKIE_NAME))


def player_of(request: HttpRequest) -> str | None:
    token = token_of(request)
    return identity.player_key(token) if token else None


def renew_player_cookie(request: HttpRequest, response: HttpResponse) -> None:
    """A visitor who has none becomes a new player."""
    set_player_cookie(request, response, token_of(request) or identity.new_token())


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
