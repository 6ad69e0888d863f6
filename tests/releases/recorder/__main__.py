"""`python -m tests.releases.recorder CHECKOUT FOLDER` records an installed checkout."""

import json
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tests.releases.folders import HERE
from tests.releases.recorder import browser, conversation, history, people
from tests.releases.recorder.tape import Tape
from tests.releases.recorder.visit import visit
from tests.releases.replay import first_break
from tests.releases.sites import DatedSite
from tests.releases.stores import (
    empty_stores,
    restored_site,
    save_stores,
    site_from_backup,
    write_json,
)
from tests.support.servers import PostgresServer

# Midday in Helsinki, far from a change of the daily.
LAST_DAY = datetime(2026, 6, 17, 9, tzinfo=UTC)
UPGRADE_TAKES = timedelta(minutes=1)


def main(checkout, folder):
    command = [checkout / ".venv/bin/spiderpasianssi"]
    record(folder / "embedded", command, None, conversation.embedded, SPIDER_SOLVERS="0")
    with PostgresServer() as postgres:
        record(folder / "production", command, postgres, conversation.production)
    python = checkout / ".venv/bin/python"
    surface = subprocess.check_output([python, "-P", HERE / "surface.py"], cwd=checkout)
    (folder / "surface.json").write_text(_an_entry_a_line(json.loads(surface)))


def record(folder, command, postgres, converse, **settings):
    folder.mkdir(parents=True)
    made, jars, ended = _store(folder, command, postgres)
    write_json(
        folder / "site.json", {"opened_at": str(ended + UPGRADE_TAKES), "settings": settings}
    )
    stored = "".join(path.read_text() for path in folder.iterdir() if path.stem != "backup")
    with _scratch() as data, restored_site(folder, data, postgres, command=command) as site:
        visit(tape := Tape(site, stored), made, jars)
        tape.save(folder / "visit.jsonl")
        converse(tape := Tape(site, stored), made)
        tape.save(folder / "conversation.jsonl")
    with _scratch() as data, site_from_backup(folder, data, postgres, command=command) as site:
        people.come_back(tape := Tape(site, stored), made, jars)
        tape.save(folder / "restored.jsonl")
    # A recording that the release itself cannot repeat has caught something random.
    with _scratch() as data, restored_site(folder, data, postgres, command=command) as site:
        for name in ("visit.jsonl", "conversation.jsonl"):
            assert (found := first_break(folder / name, site)) is None, found


def _store(folder, command, postgres):
    with _scratch() as data, empty_stores(data, postgres) as env:
        settings = {"command": command, "SPIDER_RATE_LIMITS": "off", "SPIDER_SOLVERS": "0", **env}
        with DatedSite(data, LAST_DAY - timedelta(days=2), **settings) as site:
            tape = Tape(site)
            made = history.earlier_day(tape)
        with DatedSite(data, LAST_DAY, **settings) as site:
            tape.stage.site = site
            if postgres is None:
                write_json(folder / "browser.json", browser.leave_unsent_moves(site))
            history.last_day(tape, made)
        backup = Path(site.run("backup", data / "taken").stdout.strip())
        shutil.copy(backup, folder / f"backup{backup.suffix}")
        save_stores(folder, data, env)
    return made, tape.stage.jars, datetime.fromtimestamp(round(site.now()), UTC)


def _an_entry_a_line(surface):
    def line(name, value):
        return f"  {json.dumps(name)}: {json.dumps(value, ensure_ascii=False, separators=',:')}"

    parts = (
        f' "{part}": {{\n' + ",\n".join(line(*entry) for entry in entries.items()) + "\n }"
        for part, entries in surface.items()
    )
    return "{\n" + ",\n".join(parts) + "\n}\n"


@contextmanager
def _scratch():
    with tempfile.TemporaryDirectory(prefix="spider-release-") as folder:
        yield Path(folder)


main(*map(Path, sys.argv[1:]))
