"""Refuses a large request as it arrives. daphne would read all of it before Django saw any."""

from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings
from django.utils import translation

from game.runtime import messages

# The same as in deploy/Caddyfile. Only moderators upload files.
MAX_BODY_BYTES = 64 * 2**10
MAX_ADMIN_BODY_BYTES = 17 * 2**20
# Closing on a sender resets the connection, and it might never read the answer.
_LINGER_SECONDS = 2


def _refusal(path: bytes) -> bytes:
    """Django's middleware never sees the request, so the language is read from its path here."""
    language = translation.get_language_from_path(path.decode("latin-1"))
    with translation.override(language or settings.LANGUAGE_CODE):
        text = str(messages.BODY_TOO_LARGE).encode()
    return (
        b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n"
        b"Content-Type: text/plain; charset=utf-8\r\nContent-Length: %d\r\n\r\n%s"
    ) % (len(text), text)


class BoundedRequest(WebRequest):  # type: ignore[misc]
    _refused = False

    def gotLength(self, length: int | None) -> None:
        """The headers have arrived. A chunked body has no length."""
        is_admin = self.channel._path.startswith(b"/admin/")
        self._room = MAX_ADMIN_BODY_BYTES if is_admin else MAX_BODY_BYTES
        if length and length > self._room:
            self._refuse()
        else:
            super().gotLength(length)

    def handleContentChunk(self, data: bytes) -> None:
        if self._refused:
            return
        self._room -= len(data)
        if self._room < 0:
            self._refuse()
        else:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: Any) -> None:
        if not self._refused:
            super().requestReceived(*request_line)

    def _refuse(self) -> None:
        self._refused = True
        # Or Twisted would go on to ask for the body.
        self.requestHeaders.removeHeader(b"Expect")
        self.channel.dataReceived = lambda data: None
        self.transport.write(_refusal(self.channel._path))
        self.channel.callLater(_LINGER_SECONDS, self.transport.abortConnection)
