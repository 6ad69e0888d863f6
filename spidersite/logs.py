"""Log lines, plain or as JSON, with anything that could open a player's games left out."""

import json
import logging
import re
from datetime import UTC, datetime

# A player's token, a transfer code or a group's link, and the password in a store's URL.
_SECRETS = re.compile(
    r"(?<=/porukka/)[\w-]{16,}|1\.[A-Za-z0-9_-]{43}|(?<=koodi=)[^&\s'\"]+|(?<=:)[^:@/\s]+(?=@)"
)


class PlainFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return _scrub(super().format(record))


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "process": record.process,
            "message": _scrub(record.getMessage()),
        }
        if record.exc_info:
            entry["exception"] = _scrub(self.formatException(record.exc_info))
        return json.dumps(entry)


def _scrub(text: str) -> str:
    return _SECRETS.sub("[hidden]", text)
