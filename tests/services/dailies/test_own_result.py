from game.runtime.threads import in_sql
from tests.support.banks import shelve
from tests.support.local import LocalClient

RESULTS = "/paivan-jako/2027-01-15/1/tulokset/"


async def test_the_result_has_the_move_that_was_just_made(store, time):
    await in_sql(shelve, 2, shelf="reserve")
    player = await LocalClient().open_daily()
    assert "Tuloksesi tähän asti" not in await player.browser().text(RESULTS)
    await player.play(["d"])
    assert "Tuloksesi tähän asti" in await player.browser().text(RESULTS)
