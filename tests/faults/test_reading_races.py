"""Looking at a race changes nothing, even when the race is due to move on."""

import pytest

from tests.faults.visits import visit


def stored(production):
    # `xmin` shows even a write that leaves the values as they were.
    tables = ("game_race", "game_racer", "game_game")
    return {
        table: set(production.rows(f"SELECT xmin::text, t::text FROM {table} t"))
        for table in tables
    }


@pytest.mark.parametrize("race", ["undealt", "overdue", "all done"])
def test_a_races_page_and_its_admin_page_write_no_row(production, race):
    code = production.races[race]
    before = stored(production)
    for path, cookie in [
        (f"/kisa/{code}/", ""),
        (f"/kisa/{code}/", production.cookie),
        (f"/admin/game/race/{code}/change/", production.cookie),
    ]:
        assert visit(production.site, path, cookie=cookie).status == 200
        assert stored(production) == before, path
