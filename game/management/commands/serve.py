import asyncio
import logging
import resource
import socket
import sys
from contextlib import nullcontext, suppress
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.utils.module_loading import import_string

from game.management.claim import claim_data_folder
from game.management.metrics import add_metrics_argument, serve_metrics
from game.management.schema import migrate
from game.management.supervisor import running_worker
from game.runtime import news, solvers
from game.services.deals import starters

_EVERY_ADDRESS = ("0.0.0.0", "::")
# After a restart every player comes back at once.
_BACKLOG = 4096
# How long the event loop may have to wait for a thread that is searching for a hint.
_THREAD_SWITCH_SECONDS = 0.0005

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Migrates the database, then runs the site and its worker."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument("--no-worker", action="store_true", help="the worker runs elsewhere")
        parser.add_argument("--no-migrate", action="store_true", help="`migrate` is run apart")
        add_metrics_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        # Without Redis, news and limits live in one process's memory.
        with claim_data_folder(alone=not settings.REDIS_URL):
            self._serve(options)

    def _serve(self, options: dict[str, Any]) -> None:
        # Importing daphne installs its event loop, which no other command should get.
        from game.management.server import BoundedServer

        host, port = options["host"], options["port"]
        _check_free(host, port)
        _allow_many_sockets()
        name = "localhost" if host in _EVERY_ADDRESS else f"[{host}]" if ":" in host else host
        settings.ALLOWED_HOSTS.append(name)
        serve_metrics(options["metrics"])
        if not options["no_migrate"]:
            migrate()
            starters.load()
            connection.close()
        sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
        interface = host.replace(":", r"\:")
        # The worker comes first, so that the solver compiles while static files are collected.
        with nullcontext() if options["no_worker"] else running_worker():
            server: Any = BoundedServer(
                import_string(settings.ASGI_APPLICATION),
                endpoints=[f"tcp:port={port}:interface={interface}:backlog={_BACKLOG}"],
                proxy_forwarded_address_header="X-Forwarded-For" if settings.BEHIND_PROXY else None,
                ready_callable=lambda: self._begin(name, server.listening_addresses[0][1], host),
            )
            server.run()

    def _begin(self, name: str, port: int, host: str) -> None:
        asyncio.get_event_loop().call_soon(solvers.wake)
        # Loading it takes a core for seconds, which the start and the first visitors need more.
        asyncio.get_event_loop().call_later(15, solvers.wake_hinter)
        asyncio.get_event_loop().call_soon(news.channel)
        if settings.BEHIND_PROXY:
            # This is not the public address, and the log may have to be all JSON.
            logger.info("Listening on %s, port %s", host, port)
            return
        store = "Redis, checkpointed to" if settings.REDIS_URL else "embedded,"
        self.stdout.write(f"Spiderpasianssi is at http://{name}:{port}/")
        self.stdout.write(f"Store: {store} {connection.display_name}. Ctrl+C stops.")
        if host in _EVERY_ADDRESS:
            allowed = ", ".join(dict.fromkeys(settings.ALLOWED_HOSTS))
            self.stdout.write(f"It answers to {allowed}; SPIDER_ALLOWED_HOSTS sets these.")
        self.stdout.flush()


def _allow_many_sockets() -> None:
    """Each is an open file, and the usual soft limit is 1,024."""
    with suppress(ValueError):
        hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))


def _check_free(host: str, port: int) -> None:
    """daphne would log the failure and then exit as if all were well."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from None
