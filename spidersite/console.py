"""The `spiderpasianssi` command, which is also `manage.py`."""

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
    execute_from_command_line()
