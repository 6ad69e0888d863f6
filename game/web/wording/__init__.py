"""What the browser's scripts say. A page carries its own parts, in its own language.

An entry is a sentence, or a function from a count to one. A script fills in the `{holes}`.
"""

import json
from collections.abc import Callable
from functools import cache

from django.utils import translation

from game.web.wording import cards, puzzles, race, speech, study, table

PARTS: dict[str, dict[str, object]] = {
    "table": {**cards.TEXT, **table.TEXT, **speech.TEXT},
    "puzzles": {**puzzles.TEXT},
    "race": {**race.TEXT},
    "study": {**cards.TEXT, **study.TEXT},
}
# A script takes the form of the sample that its language counts alike, and otherwise that of MANY.
_SAMPLES = (0, 1, 2, 3, 11)
_MANY = 5


@cache
def as_json(language: str, parts: tuple[str, ...]) -> str:
    """Fit to stand inside a script element."""
    with translation.override(language):
        text = {
            key: _forms(entry) if callable(entry) else str(entry)
            for part in parts
            for key, entry in PARTS[part].items()
        }
    return json.dumps(text, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c")


def _forms(form: Callable[[int], str]) -> dict[str, str]:
    unlike = {str(count): form(count) for count in _SAMPLES if form(count) != form(_MANY)}
    return {**unlike, "many": form(_MANY)}
