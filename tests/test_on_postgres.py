"""Other tests use SQLite. These run again where locks mean something, and the SQL may differ."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

# Each with the files, and the tests among them. Redis changes nothing about most locks.
SUITES = {
    "stores": ("store/test_store.py store/test_checkpoints.py", ""),
    "merging": (
        "web/test_merging.py web/test_identity.py services/games",
        "not (cookies or redis) or transfer",
    ),
    "restoring": ("services/backups/test_decisions.py", ""),
    "groups": ("services/groups", "not redis"),
    "puzzles": ("services/puzzles", "not settle and not preview"),
    "ranking": ("services/dailies/test_dailies.py services/races/test_endings.py", "not redis"),
    "reviews": (
        "services/review/test_review.py",
        "embedded and (however_often or come_last or going_on or go_with or failing)",
    ),
}


@pytest.mark.parametrize("suite", SUITES)
def test_on_postgresql(postgres_server, suite):
    files, chosen = SUITES[suite]
    paths = [Path(__file__).parent / name for name in files.split()]
    done = subprocess.run(
        [
            sys.executable,
            "-m",
            "pytest",
            "-q",
            "-p",
            "no:cacheprovider",
            "-k",
            chosen,
            *paths,
            "--reuse-db",
        ],
        env=os.environ | {"TEST_DATABASE_URL": postgres_server.url},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
