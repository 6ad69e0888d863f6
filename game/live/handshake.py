"""What a socket's opening request says."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl

import msgspec
from django.conf import settings
from django.http.cookie import parse_cookie
from django.http.request import split_domain_port, validate_host

from game.services.games.opening import Wish
from game.services.players import identity


class Handshake:
    def __init__(self, scope: Mapping[str, Any]) -> None:
        self._headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        self.address: str = (scope.get("client") or [""])[0]
        self._query = dict(parse_qsl(scope["query_string"].decode("latin-1")))

    @property
    def fault(self) -> str | None:
        """Why the socket is not this site's own, if it is not.

        Channels' check ignores the port, and is off when any host is allowed.
        """
        host, origin = (self._headers.get(name, "").lower() for name in (b"host", b"origin"))
        named = f"Host {host[:200]!r}, Origin {origin[:200]!r}"
        if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
            return f"{named}: the host is not in SPIDER_ALLOWED_HOSTS"
        if origin not in (f"http://{host}", f"https://{host}"):
            return f"{named}: they differ. A proxy must pass Host on as it came, port included"
        return None

    @property
    def cookie_token(self) -> str | None:
        return identity.token_in(parse_cookie(self._headers.get(b"cookie", "")))

    @property
    def guest_token(self) -> str | None:
        return identity.valid_token(self._query.get("guest"))

    @property
    def language(self) -> str:
        """Only the address says it, so a program that names none gets Finnish from any browser."""
        asked = self._query.get("language", "")
        return asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE

    @property
    def wants_unsealing(self) -> bool:
        return self._query.get("unseal") == "1"

    @property
    def has_engine(self) -> bool:
        """The client plays on its own copy, so it wants the known cards and no legal moves."""
        return self._query.get("unseal") == "2"

    @property
    def wish(self) -> Wish:
        try:
            return msgspec.convert(self._query, Wish, strict=False)
        except msgspec.ValidationError:
            return Wish(game=self._query.get("game"))
