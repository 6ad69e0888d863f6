"""On small databases of both kinds. tests/deploy and tests/commands restore whole sites."""

import os
import secrets
import sqlite3
import stat
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import psycopg
import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from game.models import LastBackup
from game.runtime.outage import Unavailable
from game.services.backups import age, dumps, restoring
from game.services.backups.files import BackupError
from game.services.backups.postgres import Postgres
from game.services.backups.sqlite import Sqlite
from tests.support.servers import RedisServer, require

pytestmark = pytest.mark.django_db(transaction=True)
only_sqlite = pytest.mark.parametrize("site", ["sqlite"], indirect=True)
only_postgres = pytest.mark.parametrize("site", ["postgres"], indirect=True)


def restore(file):
    return restoring.restore(file, lambda present: [])[0]


class SmallSite:
    def __init__(self, folder, database, connect):
        self.folder, self.database, self.connect = folder, database, connect
        self.sql("CREATE TABLE django_migrations (id int, app text, name text, applied text)")
        self.sql("INSERT INTO django_migrations VALUES (1, 'game', '0001_initial', '')")
        self.sql("CREATE TABLE wins (score int PRIMARY KEY)")
        self.sql("INSERT INTO wins VALUES (1)")

    def sql(self, query):
        with closing(self.connect()) as link:
            cursor = link.execute(query)
            return cursor.fetchall() if cursor.description else None

    def wins(self):
        return [score for (score,) in self.sql("SELECT score FROM wins ORDER BY score")]

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.glob("*-*.*")}


@pytest.fixture(params=["sqlite", "postgres"])
def site(request, tmp_path, monkeypatch):
    folder = tmp_path / "varmuus kopiot?"
    if request.param == "sqlite":
        path = tmp_path / "db.sqlite3"
        site = SmallSite(folder, Sqlite(path), lambda: sqlite3.connect(path, isolation_level=None))
        site.sql("PRAGMA journal_mode=WAL")
    else:
        server = request.getfixturevalue("postgres_server")
        monkeypatch.setenv("PATH", str(Path(require("initdb")).resolve().parent), os.pathsep)
        name = f"Spider {secrets.token_hex(4)}"
        with psycopg.connect(server.url, autocommit=True) as link:
            link.execute(f'CREATE DATABASE "{name}"')
        where = psycopg.conninfo.conninfo_to_dict(server.url, dbname=name)
        database = Postgres(where, folder)
        site = SmallSite(folder, database, lambda: psycopg.connect(**where, autocommit=True))
    for module in (dumps, restoring):
        monkeypatch.setattr(module, "current_database", lambda: site.database)
    return site


def test_a_restore_goes_back_and_can_be_undone(site, raw_redis):
    backup = dumps.take(site.folder)
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    site.sql("INSERT INTO wins VALUES (2)")
    raw_redis.mset({"another program's": 1, **{f"spider:1:{n}:last": 1 for n in range(2500)}})
    replaced = Path(restore(backup).split(" is in ")[1])
    assert (site.wins(), raw_redis.keys()) == ([1], ["another program's"])
    restore(replaced)
    assert site.wins() == [1, 2]


def test_a_refused_restore_changes_nothing(site, raw_redis, tmp_path):
    good = dumps.take(site.folder).read_bytes()
    site.sql("UPDATE django_migrations SET name = '9999_later'")
    later = dumps.take(site.folder).read_bytes()
    site.sql("INSERT INTO wins VALUES (2)")
    raw_redis.set("spider:1:a:last", 1)
    other_kind = b"PGDMP" if good.startswith(b"SQLite") else b"SQLite format 3\0"
    file = tmp_path / "file"
    for content, cause in [
        (b"", "empty"),
        (b"DROP TABLE wins;", "not a backup"),
        (other_kind, "does not use"),
        (good[:-20], "damaged|malformed|end of file"),
        (good[:-20] + b"\xff" * 20, "damaged|malformed|pg_restore"),
        (later, "later version"),
    ]:
        file.write_bytes(content)
        with pytest.raises(BackupError, match=cause):
            restore(file)
    file.write_bytes(good)
    with closing(site.connect()) as idle:
        idle.execute("SELECT * FROM wins").fetchall()
        with pytest.raises(BackupError, match="in use"):
            restore(file)
    assert (site.wins(), raw_redis.keys()) == ([1, 2], ["spider:1:a:last"])


@only_sqlite
def test_one_changed_letter_is_damage_but_an_edit_with_sqlite_is_not(site, tmp_path):
    site.sql("CREATE TABLE names AS SELECT 'Maija' AS name")
    backup, damaged = dumps.take(site.folder), tmp_path / "damaged"
    damaged.write_bytes(backup.read_bytes().replace(b"Maija", b"Raija"))
    with pytest.raises(BackupError, match="damaged"):
        restore(damaged)
    with closing(sqlite3.connect(backup, isolation_level=None)) as edited:
        edited.execute("UPDATE names SET name = 'Kaija'")
    restore(backup)
    assert site.sql("SELECT name FROM names") == [("Kaija",)]


@only_sqlite
def test_a_restored_database_that_was_used_can_be_restored_in_turn(site):
    backup = dumps.take(site.folder)
    restore(backup)
    site.sql("PRAGMA journal_mode=WAL")
    site.sql("INSERT INTO wins VALUES (2)")
    restore(Path(restore(backup).split(" is in ")[1]))
    assert site.wins() == [1, 2]


@only_sqlite
def test_nothing_is_restored_while_redis_is_down(site, settings, tmp_path):
    backup = dumps.take(site.folder)
    site.sql("INSERT INTO wins VALUES (2)")
    settings.REDIS_URL = RedisServer(tmp_path).url
    with pytest.raises(Unavailable):
        restore(backup)
    assert site.wins() == [1, 2]


@only_sqlite
def test_a_ruined_file_is_replaced_and_kept(site, tmp_path):
    backup = dumps.take(site.folder)
    (tmp_path / "db.sqlite3").write_bytes(b"ruined" * 1000)
    replaced = Path(restore(backup).split(" is in ")[1])
    assert (site.wins(), replaced.read_bytes()) == ([1], b"ruined" * 1000)


@only_postgres
def test_what_cannot_be_dumped_stays_on_the_server(site, postgres_server, tmp_path, time):
    backup = dumps.take(tmp_path)
    site.sql("INSERT INTO wins VALUES (2)")
    site.folder.write_text("not a folder")
    name = restore(backup).split("as the database ")[1].split(",")[0]
    with psycopg.connect(postgres_server.url, dbname=name) as old:
        assert (site.wins(), old.execute("SELECT count(*) FROM wins").fetchone()) == ([1], (2,))
    time.shift(timedelta(days=14))
    site.database.expire_replaced(timezone.now())
    assert site.sql(f"SELECT 1 FROM pg_database WHERE datname = '{name}'") == []


def test_what_a_restore_replaced_expires_with_the_backups(site, time):
    replaced = Path(restore(dumps.take(site.folder)).split(" is in ")[1])
    for days, is_kept in ((12, True), (2, False)):
        time.shift(timedelta(days=days))
        dumps.take(site.folder, keep_days=14)
        assert replaced.exists() == is_kept


def test_a_failed_backup_leaves_the_earlier_ones_and_the_warning(site, time, tmp_path):
    dumps.take(site.folder)
    before = site.files()
    time.shift(timedelta(days=3))
    site.sql("DROP TABLE django_migrations")
    with pytest.raises(BackupError, match="none of the site's tables"):
        dumps.take(site.folder, keep_days=1)
    gone = {"dbname": "spider", "host": str(tmp_path)}
    is_sqlite = isinstance(site.database, Sqlite)
    site.database = Sqlite(tmp_path / "gone") if is_sqlite else Postgres(gone, site.folder)
    with pytest.raises(BackupError, match=r"unable to open|connection to server"):
        dumps.take(site.folder, keep_days=1)
    assert (site.files(), (site.folder / ".draft").exists()) == (before, False)
    assert age.stale()


@only_sqlite
def test_one_is_taken_a_night_and_days_are_kept(site, time):
    site.folder.mkdir()
    others = ["spider-own.sqlite3"]
    for name in others:
        (site.folder / name).touch()
    # From noon on the 15th: 4:00 and 5:00 on the 16th, again at 6:00, and after a month's pause.
    for hours in (0, 16, 1, 1, 30 * 24):
        time.shift(timedelta(hours=hours))
        dumps.take_if_due(site.folder, keep_days=2)
    dumps.take(site.folder, keep_days=2)
    kept = ["20270116-030000", "20270215-040000", "20270215-040001"]
    assert set(site.files()) == {*others, *(f"spider-{stamp}Z.sqlite3" for stamp in kept)}
    assert LastBackup.objects.get().at == timezone.now()


@only_sqlite
def test_the_dashboard_warns_until_a_backup_is_taken(site, time, admin_client, settings):
    def page():
        return admin_client.get("/admin/").text

    assert "Varmuuskopio" not in page()
    settings.BEHIND_PROXY = True
    assert "Varmuuskopiota ei ole otettu" in page()
    call_command("backup", site.folder)
    time.shift(timedelta(hours=age.STALE_HOURS))
    assert "Varmuuskopio" not in page()
    time.shift(1)
    assert "otettiin 15.1.2027 klo 12.00, yli 30 tuntia sitten" in page()


@pytest.mark.parametrize("words", [["-"], [__file__], ["--keep", "0"]])
def test_arguments_that_could_lose_a_backup_are_refused(words):
    with pytest.raises(CommandError, match=r"not a folder|at least 1"):
        call_command("backup", *words)
