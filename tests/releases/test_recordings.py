"""Today's server, started on what a release stored, answers as that release did."""

import json
from itertools import product

import pytest

from game.web.worked_positions import positions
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


def test_a_releases_continued_games_become_practice_and_leave_the_figures(tmp_path):
    with restored_site(HERE / "d4ebbae" / "embedded", tmp_path) as site:
        site.work("figures")
        found = json.loads(site.shell(_PRACTICE))
    [(review, continued_at), (strategy, worked_at)] = sorted(found["practice"])
    assert (review.split("/")[1], continued_at) == ("lapikaynti", 20)
    assert (strategy, worked_at) == ("/strategia/", positions()[0].line.ply)
    assert found["undated"] == 0
    assert found["of_deals"] == found["of_days"] == found["attempts"]


_PRACTICE = """
import json
from game.models import DayFigures, DealFigures, Game
print(json.dumps({
    "practice": list(Game.objects.filter(kind="practice").values_list("origin", "start_ply")),
    "undated": Game.objects.filter(ended_at=None, status__in=["won", "given_up"]).count(),
    "attempts": Game.objects.attempts().count(),
    "of_deals": sum(DealFigures.objects.values_list("attempts", flat=True)),
    "of_days": sum(DayFigures.objects.values_list("games", flat=True)),
}))
"""
