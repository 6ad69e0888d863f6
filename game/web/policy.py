"""The content security policy: nothing inline, and nothing from or to any other site."""

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

_FIXED = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none';"
    " form-action 'self'; frame-ancestors 'none'"
)


class ContentSecurityPolicy(MiddlewareMixin):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # Django's debugging pages have their styles and scripts inline.
        debugging = settings.DEBUG and response.status_code >= 400
        if response.get("Content-Type", "").startswith("text/html") and not debugging:
            policy = f"{_FIXED}; connect-src 'self'{_own_socket(request)}"
            response.setdefault("Content-Security-Policy", policy)
        return response


def _own_socket(request: HttpRequest) -> str:
    """Safari before 15.4 does not count the site's own websocket as 'self'."""
    try:
        host = request.get_host()
    except DisallowedHost:
        return ""
    # A policy cannot name an IPv6 address. Both schemes, since a proxy may hide that there is TLS.
    return "" if host.startswith("[") else f" ws://{host} wss://{host}"
