"""Requests that come at once meet at locks and keys, which PostgreSQL keeps in its own way."""

import os
import subprocess
import sys
from pathlib import Path


def test_double_clicks_and_forgetting_on_postgresql(postgres_server):
    chosen = "embedded and (twice or going_on or go_with or failing)"
    suite = Path(__file__).with_name("test_review.py")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-k", chosen, suite],
        env=os.environ | {"TEST_DATABASE_URL": postgres_server.url},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
