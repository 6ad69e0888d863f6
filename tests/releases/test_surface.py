"""All that a release made public is still there, and asks no more of its users."""

import json
import subprocess
import sys

import pytest

from tests.releases.folders import HERE, RELEASES

SURFACES = {path.name: json.loads((path / "surface.json").read_text()) for path in RELEASES}


def breaks(old, new, at):
    if not (isinstance(old, dict) and isinstance(new, dict)):
        if old != new:
            yield f"{at} was {old!r} and is {new!r}"
        return
    if new.get("required") and not old.get("required"):
        yield f"{at} has become required"
    for key in old.keys() - {"required"}:
        if key in new:
            yield from breaks(old[key], new[key], f"{at} {key}")
        else:
            yield f"{at} {key} is gone"
    for key in new.keys() - old.keys():
        if isinstance(new[key], dict) and new[key].get("required") is True:
            yield f"{at} {key} is new and required"


@pytest.fixture(scope="module")
def today():
    command = [sys.executable, "-P", HERE / "surface.py"]
    return json.loads(subprocess.check_output(command, cwd=HERE.parents[1]))


def test_the_first_release_is_among_those_guarded():
    assert "d364722" in SURFACES


@pytest.mark.parametrize("part", ["urls", "commands", "settings", "compose", "migrations"])
@pytest.mark.parametrize("release", SURFACES)
def test_nothing_public_is_gone_or_changed(today, release, part):
    assert SURFACES[release][part]
    assert list(breaks(SURFACES[release][part], today[part], part)) == []
