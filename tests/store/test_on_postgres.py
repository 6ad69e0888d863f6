"""The other tests in this process use SQLite, and a checkpoint has its own SQL for PostgreSQL."""

import os
import subprocess
import sys
from pathlib import Path


def test_the_stores_keep_their_promises_on_postgresql(postgres_server):
    suites = [Path(__file__).with_name(f"test_{name}.py") for name in ("store", "checkpoints")]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-k", "not 5001st", *suites],
        env=os.environ | {"TEST_DATABASE_URL": postgres_server.url},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
