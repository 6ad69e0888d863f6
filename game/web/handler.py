"""Django's ASGI handler, with one crossing to the request's thread for the pages' middleware."""

from typing import Any

from django.core.handlers.asgi import ASGIHandler


class Handler(ASGIHandler):
    """Django's own crosses twice for each middleware, which costs more than most pages do."""

    _middleware_chain: Any

    def load_middleware(self, is_async: bool = False) -> None:
        # ServeStatic is asynchronous only, so just what lies inside it becomes synchronous.
        super().load_middleware(is_async=False)
        self._middleware_chain = self._middleware_chain.awaitable
