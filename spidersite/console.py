"""The `spiderpasianssi` command, which is also `manage.py`."""

import io
import os
import platform
import sys

_WINDOWS = (
    "Spiderpasianssi does not run on Windows itself. Run it in WSL (`wsl --install`),"
    " or with Docker Compose: see docs/operating.md."
)


def main() -> None:
    if platform.system() == "Windows":
        sys.exit(_WINDOWS)
    # Only now, so that the advice comes even where nothing is installed yet.
    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spidersite.settings")
    _speak_utf8()
    execute_from_command_line()


def _speak_utf8() -> None:
    """Names, passwords and dumps pass through these, and the locale may lack their letters."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
