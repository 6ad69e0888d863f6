"""A file that is made while it is sent, so that its size does not matter."""

from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse

from game.runtime.turns import long_work


def attachment(pieces: Iterator[str], name: str, content_type: str) -> StreamingHttpResponse:
    headers = {
        "Content-Disposition": f'attachment; filename="{name}"',
        # Django would gzip each piece as a file of its own, and browsers may stop at the first.
        "Content-Encoding": "identity",
    }
    return StreamingHttpResponse(_in_turns(pieces), content_type, headers=headers)


async def _in_turns(pieces: Iterator[str]) -> AsyncIterator[str]:
    """Asynchronous, because under ASGI Django reads any other iterator whole before sending."""

    @sync_to_async
    def next_piece() -> str | None:
        with long_work():
            return next(pieces, None)

    while (piece := await next_piece()) is not None:
        yield piece
