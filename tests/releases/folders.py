"""The releases that `scripts/record-release` has recorded, a folder each."""

from pathlib import Path

HERE = Path(__file__).parent
RELEASES = sorted(found.parent for found in HERE.glob("*/surface.json"))
# SQLite alone, and PostgreSQL with Redis.
ARRANGEMENTS = ("embedded", "production")
