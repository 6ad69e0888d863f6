"""Keeps SQLite's statistics current. Without them its planner picks indexes by guessing."""

from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction


def refresh(using: str = DEFAULT_DB_ALIAS, **signal: Any) -> None:
    """PostgreSQL does this by itself."""
    connection = connections[using]
    if connection.vendor != "sqlite":
        return
    with connection.cursor() as cursor:
        # It is a write, which moves wait for, so it only samples, and takes one table at a time.
        cursor.execute("PRAGMA analysis_limit=1000")
        for table in connection.introspection.table_names(cursor):
            cursor.execute(f"ANALYZE {connection.ops.quote_name(table)}")
        # A connection that stays open reads the new figures only when the schema has changed.
        with transaction.atomic(using):
            cursor.execute("CREATE VIEW analysed AS SELECT 1")
            cursor.execute("DROP VIEW analysed")
