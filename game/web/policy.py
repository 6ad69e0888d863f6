"""The one part of the content security policy that depends on the request."""

from contextlib import suppress

from csp.middleware import CSPMiddleware, PolicyParts
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.http.response import HttpResponseBase


class ContentSecurityPolicy(CSPMiddleware):
    """Safari before 15.4 does not count the site's own websocket as 'self'."""

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        with suppress(DisallowedHost):
            # A policy cannot name an IPv6 address. Both schemes, since a proxy may hide TLS.
            if not report_only and not (host := request.get_host()).startswith("["):
                parts.update = {"connect-src": [f"ws://{host}", f"wss://{host}"]}
        return parts
