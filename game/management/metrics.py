"""Metrics have a port of their own, which the proxy never forwards to."""

from django.core.management.base import CommandError, CommandParser
from prometheus_client import start_http_server


def add_metrics_argument(parser: CommandParser) -> None:
    parser.add_argument("--metrics", metavar="[HOST:]PORT", help="serve Prometheus metrics there")


def serve_metrics(address: str | None) -> None:
    if address:
        host, _, port = address.rpartition(":")
        try:
            start_http_server(int(port), host or "127.0.0.1")
        except (OSError, OverflowError, ValueError) as error:
            raise CommandError(f"Cannot serve metrics at {address}: {error}") from None
