"""A backup of PostgreSQL is an archive in pg_dump's custom format."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import psycopg
from django.utils import timezone
from psycopg.conninfo import make_conninfo
from psycopg.sql import SQL, Identifier

from game.services.backups import files
from game.services.backups.contract import SECRET_TABLES, Staged
from game.services.backups.files import BackupError

_LIBPQ_OPTIONS = {option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults()}
# With what is added to it, a database's name must fit in 63 bytes.
_NAME_LETTERS = 18
_STAMP = "%Y%m%d_%H%M%S"


class Postgres:
    suffix = ".dump"

    def __init__(self, parameters: dict[str, Any], folder: Path) -> None:
        """`folder` is for the dump of what a restore replaces."""
        self._link = {name: parameters[name] for name in _LIBPQ_OPTIONS & parameters.keys()}
        self._name: str = self._link.pop("dbname")
        # On a command line anyone could read it.
        self._password: str | None = self._link.pop("password", None)
        self._folder = folder
        self._replaced = f"{self._name[:_NAME_LETTERS]}_replaced_"

    def dump(self, draft: Path) -> None:
        self._dump(self._name, draft)

    def prove(self, file: Path) -> set[str]:
        self._run("pg_restore", f"--file={os.devnull}", file.resolve())
        table = ("--data-only", "--table=django_migrations", "--file=-")
        lines = self._run("pg_restore", *table, file.resolve()).splitlines()
        # A row is its id, app, name and time.
        return {row[2] for line in lines if (row := line.split("\t"))[1:2] == ["game"]}

    @contextmanager
    def staged(self, file: Path) -> Iterator[Staged]:
        trial = f"{self._name[:_NAME_LETTERS]}_restoring"
        with self._server() as server:
            lock = server.execute("SELECT pg_try_advisory_lock(hashtext(%s))", [trial])
            if lock.fetchone() != (True,):
                raise BackupError("Another restore is running.")
            _drop(server, trial)
            try:
                self._create(server, trial)
                whole = ("--single-transaction", "--no-owner", "--no-privileges")
                self._run("pg_restore", *whole, *self._connecting(trial), file.resolve())
                yield Staged(trial, lambda: self._swap(server, trial))
            finally:
                _drop(server, trial)

    def expire_replaced(self, before: datetime) -> None:
        files.expire_replaced(self._folder, self.suffix, before)
        own = "SELECT datname FROM pg_database WHERE pg_get_userbyid(datdba) = current_user"
        with self._server(self._name) as server:
            for (name,) in server.execute(f"{own} AND datname ^@ %s", [self._replaced]).fetchall():
                with suppress(ValueError):
                    at = datetime.strptime(name.removeprefix(self._replaced), _STAMP).replace(
                        tzinfo=UTC
                    )
                    if at < before:
                        _drop(server, name)

    def exists(self) -> bool:
        with self._server() as server:
            found = server.execute("SELECT FROM pg_database WHERE datname = %s", [self._name])
            return bool(found.rowcount)

    def is_in_use(self) -> bool:
        others = "SELECT FROM pg_stat_activity WHERE datname = %s AND usesysid IS NOT NULL"
        with self._server() as server:
            # A connection that this process has just closed takes a moment to go.
            server.execute("SELECT pg_sleep(0.2)")
            return bool(server.execute(others, [self._name]).rowcount)

    def _create(self, server: psycopg.Connection[Any], name: str) -> None:
        """With the encoding and the alphabetical order of the one that it will replace."""
        like = server.execute(
            "SELECT pg_encoding_to_char(encoding), datcollate, datctype FROM pg_database"
            " WHERE datname IN (%s, 'template0') ORDER BY datistemplate",
            [self._name],
        ).fetchall()[0]
        create = SQL("CREATE DATABASE {} TEMPLATE template0 ENCODING {} LC_COLLATE {} LC_CTYPE {}")
        server.execute(create.format(Identifier(name), *like))

    def _swap(self, server: psycopg.Connection[Any], trial: str) -> str:
        old = f"{self._replaced}{timezone.now():{_STAMP}}"
        rename = SQL("ALTER DATABASE {} RENAME TO {}")
        with server.transaction():
            found = server.execute("SELECT FROM pg_database WHERE datname = %s", [self._name])
            if existed := bool(found.rowcount):
                server.execute(rename.format(Identifier(self._name), Identifier(old)))
            server.execute(rename.format(Identifier(trial), Identifier(self._name)))
        return self._keep(server, old) if existed else "There was nothing to replace."

    def _keep(self, server: psycopg.Connection[Any], old: str) -> str:
        """As a file, which `restore` can take back. Damage must not prevent a restore, though."""
        try:
            with files.drafting(self._folder) as draft:
                self._dump(old, draft)
                self.prove(draft)
                files.publish(draft, kept := files.unused_name(self._folder, "replaced", ".dump"))
            _drop(server, old)
        except (BackupError, OSError, psycopg.Error) as error:
            return f"What it replaced stays on the server as the database {old}, because: {error}"
        return f"What it replaced is in {kept}"

    def _dump(self, name: str, draft: Path) -> None:
        # Through a descriptor: the dump of a killed run then cannot write into the next one's.
        with draft.open("wb") as output:
            how = ["--format=custom", "--lock-wait-timeout=60s"]
            how += [f"--exclude-table-data={table}" for table in SECRET_TABLES]
            self._run("pg_dump", *how, *self._connecting(name), output=output.fileno())

    @contextmanager
    def _server(self, through: str = "") -> Iterator[psycopg.Connection[Any]]:
        """A database cannot be renamed from inside."""
        other = through or ("template1" if self._name == "postgres" else "postgres")
        try:
            with psycopg.connect(
                dbname=other, password=self._password, autocommit=True, **self._link
            ) as server:
                yield server
        except psycopg.Error as error:
            raise BackupError(f"PostgreSQL: {error}") from None

    def _connecting(self, name: str) -> tuple[str, str]:
        return "--no-password", f"--dbname={make_conninfo(dbname=name, **self._link)}"

    def _run(self, program: str, *arguments: str | Path, output: int = subprocess.PIPE) -> str:
        try:
            done = subprocess.run(
                [program, *arguments],
                env=os.environ | ({"PGPASSWORD": self._password} if self._password else {}),
                stdout=output,
                stderr=subprocess.PIPE,
                errors="replace",
            )
        except FileNotFoundError:
            raise BackupError(
                f"{program} is not on the PATH. Install PostgreSQL's client."
            ) from None
        if done.returncode:
            raise BackupError(done.stderr.strip() or f"{program} ended with {done.returncode}")
        return done.stdout


def _drop(server: psycopg.Connection[Any], name: str) -> None:
    server.execute(SQL("DROP DATABASE IF EXISTS {} WITH (FORCE)").format(Identifier(name)))
