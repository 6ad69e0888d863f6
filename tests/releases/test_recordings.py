"""Today's server, started on what a release stored, answers as that release did."""

from itertools import product

import pytest

from tests.releases.folders import ARRANGEMENTS, HERE, RELEASES
from tests.releases.replay import first_break
from tests.releases.stores import restored_site, site_from_backup


@pytest.fixture(
    scope="module",
    params=[release / name for release, name in product(RELEASES, ARRANGEMENTS)],
    ids=lambda folder: f"{folder.parent.name}-{folder.name}",
)
def folder(request):
    return request.param


@pytest.fixture(scope="module")
def site(folder, request, tmp_path_factory):
    postgres = request.getfixturevalue("postgres_server") if folder.name == "production" else None
    with restored_site(folder, tmp_path_factory.mktemp("release"), postgres) as site:
        yield site


# This one comes first, as it needs the stores untouched.
def test_what_a_release_stored_opens_whole(folder, site):
    assert (found := first_break(folder / "visit.jsonl", site)) is None, found


def test_a_program_written_for_a_release_is_answered_as_before(folder, site):
    assert (found := first_break(folder / "conversation.jsonl", site)) is None, found


@pytest.mark.parametrize(
    "backup", sorted(HERE.glob("*/*/backup.*")), ids=lambda file: str(file.relative_to(HERE))
)
def test_a_releases_backup_is_restored_whole(backup, request, tmp_path):
    postgres = request.getfixturevalue("postgres_server") if backup.suffix == ".dump" else None
    with site_from_backup(backup.parent, tmp_path, postgres) as site:
        assert (found := first_break(backup.with_name("restored.jsonl"), site)) is None, found
