"""Real servers for tests and benchmarks, on loopback ports of their own."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import nullcontext
from functools import cache
from pathlib import Path

import pytest

COMMAND = (sys.executable, "-m", "spidersite")
# The same engine without the browser's own interface, which costs a second for every window.
CHROMIUM = "chromium-headless-shell"
# The flags that Redis needs in production.
DURABLE = ("--appendonly", "yes", "--appendfsync", "always", "--maxmemory-policy", "noeviction")
_STATIC = tempfile.TemporaryDirectory(prefix="spider-static-")


def require(program):
    """The program's path. Without it the test is skipped, except in CI."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    path = shutil.which(program) or shutil.which(program, path=os.pathsep.join(map(str, debian)))
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
    return path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"{condition} did not come true in {seconds} s")
        time.sleep(0.05)
    return result


class Host:
    """Where a server runs. The fault harness has others than this machine."""

    address = "127.0.0.1"

    def entered(self):
        """Processes that are started inside this run on the host."""
        return nullcontext()


LOOPBACK = Host()


class Server:
    stop_signal = signal.SIGTERM
    start_seconds = 60

    def __init__(self, host=LOOPBACK):
        self.host = host
        self.port = free_port()
        self.process = None
        self.stderr = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    def start(self):
        with self.host.entered():
            self.process = self.launch()
        try:
            wait_until(
                lambda: self.process.poll() is not None or self.is_ready(), self.start_seconds
            )
        except TimeoutError:
            self.kill()
            raise
        assert self.process.poll() is None, f"{self.process.args} did not start"
        return self

    def stop(self):
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait(30)

    def kill(self):
        self.process.kill()
        self.process.wait()


class Site(Server):
    """The real `serve` command. It stocks no bank unless it is told to."""

    # Migrating is half of a start, so the tests' new sites begin from one migrated SQLite file.
    shares_migrations = False

    def __init__(self, data_dir, *flags, host=LOOPBACK, **env):
        super().__init__(host)
        self.flags = ("--host", host.address, *flags)
        # Compressing the static files takes seconds, so all sites share one collection.
        if not (static := Path(data_dir, "static")).exists():
            static.symlink_to(_STATIC.name)
        self.url = f"http://{host.address}:{self.port}"
        inherited = ("DJANGO_SETTINGS_MODULE", "REDIS_URL", "DATABASE_URL")
        self.env = {name: value for name, value in os.environ.items() if name not in inherited}
        self.env |= {
            "SPIDER_DATA_DIR": str(data_dir),
            "SPIDER_BANK_SIZE": "0",
            "SPIDER_SOLVERS": "1",
            **env,
        }

    def launch(self):
        database = Path(self.env["SPIDER_DATA_DIR"], "db.sqlite3")
        if self.shares_migrations and not self.env.get("DATABASE_URL") and not database.exists():
            database.write_bytes(_migrated_database())
        command = [*COMMAND, "serve", "--port", str(self.port), *self.flags]
        return subprocess.Popen(
            command, env=self.env, stdout=subprocess.DEVNULL, stderr=self.stderr
        )

    def is_ready(self):
        try:
            with urllib.request.urlopen(f"{self.url}/healthz", timeout=10):
                return True
        except OSError:
            return False

    def run(self, *arguments, stdin=""):
        return subprocess.run(
            [*COMMAND, *arguments], env=self.env, input=stdin, text=True, capture_output=True
        )

    def shell(self, code):
        done = self.run("shell", "--verbosity", "0", "--command", code)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def import_deal(self, cards):
        done = self.run("import_deals", "-", stdin=cards)
        assert done.returncode == 0, done.stderr
        return done.stdout.split()[-1]


@cache
def _migrated_database():
    with tempfile.TemporaryDirectory() as folder:
        assert Site(folder).run("migrate").returncode == 0
        return Path(folder, "db.sqlite3").read_bytes()


class Worker(Server):
    """The real `worker` command, on a site's stores."""

    def __init__(self, site):
        super().__init__(site.host)
        self.env = site.env

    def launch(self):
        return subprocess.Popen([*COMMAND, "worker"], env=self.env, stderr=self.stderr)

    def is_ready(self):
        """Nothing connects to it, so nothing need wait."""
        return True


class RedisServer(Server):
    def __init__(self, folder, *flags, host=LOOPBACK):
        super().__init__(host)
        self.flags = ("--dir", str(folder), "--save", "", *flags)
        self.url = f"redis://{host.address}:{self.port}/0"

    def launch(self):
        command = [require("redis-server"), "--bind", self.host.address, "--port", str(self.port)]
        return subprocess.Popen([*command, *self.flags], stdout=subprocess.DEVNULL)

    def is_ready(self):
        try:
            with socket.create_connection((self.host.address, self.port), timeout=5) as link:
                link.sendall(b"PING\r\n")
                return link.recv(16).startswith(b"+PONG")
        except OSError:
            return False


class PostgresServer(Server):
    stop_signal = signal.SIGINT

    def __init__(self, *flags, host=LOOPBACK):
        super().__init__(host)
        self.flags = flags
        self.url = f"postgres://spider@{host.address}:{self.port}/postgres"
        # PostgreSQL refuses to run as root, and nobody else can enter pytest's folders.
        self.user = "nobody" if os.geteuid() == 0 else None
        self.folder = tempfile.TemporaryDirectory(prefix="spider-postgres-")
        if self.user:
            shutil.chown(self.folder.name, self.user)
        setup = self._spawn("initdb", "-U", "spider", "-A", "trust", "-E", "UTF8", "--no-sync")
        assert setup.wait() == 0
        with Path(self.folder.name, "pg_hba.conf").open("a") as rules:
            rules.write("host all all samenet trust\n")

    def __exit__(self, *error):
        self.stop()
        self.folder.cleanup()

    def launch(self):
        return self._spawn(
            "postgres", "-h", self.host.address, "-p", str(self.port), "-k", "", *self.flags
        )

    def is_ready(self):
        command = [require("pg_isready"), "-q", "-h", self.host.address, "-p", str(self.port)]
        return subprocess.run(command).returncode == 0

    def _spawn(self, program, *flags):
        return subprocess.Popen(
            [require(program), "-D", self.folder.name, *flags],
            user=self.user,
            cwd=self.folder.name,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
