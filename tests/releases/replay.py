"""Plays a recording, one step a line, and fails at the first answer that has changed."""

import json
from contextlib import closing

from tests.releases.patterns import differences, filled_in
from tests.releases.stage import Stage


def first_break(recording, site):
    """In words, or None if the site answers as the release did."""
    names = {}
    with closing(Stage(site)) as stage:
        for number, line in enumerate(recording.read_text().splitlines(), start=1):
            step = json.loads(line)
            expected = step.pop("expect", None)
            place = f"{recording.name}, line {number}, {step}"
            try:
                found = _perform(stage, filled_in(step, names), expected, names)
            except Exception as error:
                error.add_note(place)
                raise
            if found:
                return f"{place}: {'; '.join(found)}"
    return None


def _perform(stage, step, expected, names):
    found = ["nothing was pushed"]
    while True:
        try:
            actual = stage.perform(**step)
        except TimeoutError:
            if step["do"] == "hear":
                return found
            raise
        met = dict(names)
        latest = list(differences(expected, actual, met))
        # Other pushes may come ahead of the awaited one.
        if not latest or step["do"] != "hear":
            names |= met
            return latest
        if actual["type"] == expected["type"]:
            found = latest
