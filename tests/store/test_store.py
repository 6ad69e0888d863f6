"""The store's contract, in both arrangements."""

import asyncio
from random import Random

import pytest
from msgspec.structs import replace

from game.engine.kinds import Kind
from game.engine.moves import pack, parse_move
from game.engine.states import Status
from game.models import Game, Player
from game.runtime.threads import in_sql
from game.store import rows
from game.store.record import Change
from tests.support.games import WIN, WIN_ROUTE, shuttling
from tests.support.local import LocalClient


async def test_a_game_is_an_attempt_from_its_first_move(player, store):
    for _ in range(100):
        await player.reconnect()
    await player.ask("hint")
    await store.checkpoint()
    assert (await in_sql(Game.objects.count), await in_sql(Game.objects.attempts().count)) == (1, 0)
    await player.play(["d"])
    await player.ask("undo")
    await store.checkpoint()
    assert await in_sql(Game.objects.attempts().count) == 1


async def test_a_win_is_in_sql_when_it_is_answered(player):
    await player.play(WIN_ROUTE)
    row = await player.row()
    assert (row.status, row.score, row.runs) == ("won", WIN["end"]["score"], 8)


async def test_a_checkpoint_holds_all_of_the_record(player, store):
    await player.play(shuttling(40))
    await player.ask("undo")
    await player.ask("restart")
    await store.checkpoint()
    await player.ask("hint")
    await store.checkpoint()
    saved = await in_sql(rows.read, player.key, player.game["id"])
    assert saved == (player.seat.game.record, WIN["deal"], player.seat.game.line.packed)
    assert saved.record.hints == 1


async def test_only_the_current_revision_can_be_replaced(player, store):
    old = player.seat.game.record
    new = replace(old, revision=1, hints=5)
    assert await store.replace(Change(old, new, ""))
    assert not await store.replace(Change(old, replace(new, hints=6), ""))
    assert (await store.load(player.key, old.id)).record == new


async def test_moves_made_together_each_get_their_own_answer(store):
    olds = [(await LocalClient().begin()).seat.game.record for _ in range(6)]
    changes = [(old, replace(old, revision=1, hints=5)) for old in olds]
    # One is out of date, and one comes second to another tab's.
    changes[2] = (replace(olds[2], revision=7), replace(olds[2], revision=8, hints=5))
    changes.append((olds[0], replace(olds[0], revision=1, hints=6)))
    stored = await asyncio.gather(
        *(store.store.areplace(Change(old, new, "")) for old, new in changes)
    )
    assert stored == [True, True, False, True, True, True, False]
    games = [await store.load(old.player, old.id) for old in olds]
    assert [game.record.hints for game in games] == [5, 5, 0, 5, 5, 5]


async def test_every_length_of_game_loads_whole_after_moves_are_replaced(player, store):
    await player.play(shuttling(70))
    for ply in (64, 63, 33, 32, 31, 0):
        await player.ask("goto", ply=ply)
        await player.play(["d"])
        saved = await store.load(player.key, player.game["id"])
        assert saved.packed == "".join(pack(parse_move(m)) for m in [*shuttling(ply), "d"])


@pytest.mark.parametrize("told_the_old_moves", [False, True])
async def test_the_moves_can_change_in_any_way(player, store, told_the_old_moves):
    rng, old, old_packed = Random(0), player.seat.game.record, ""
    for added in [40, 0, 1, 32, 64, 100, *rng.choices(range(70), k=30)]:
        kept = old_packed[: 3 * rng.randint(0, old.plies)]
        packed = kept + "".join(rng.choices(["---", "571", "751"], k=added))
        new = replace(old, revision=old.revision + 1, plies=len(packed) // 3)
        assert await store.replace(Change(old, new, packed, old_packed * told_the_old_moves))
        assert (await store.load(player.key, old.id)).packed == packed
        old, old_packed = new, packed


async def test_both_stores_refuse_the_same_changes(player, store):
    old = player.seat.game.record
    for wrong in ({"plies": 1}, {"revision": 0}, {"player": "another"}, {"kind": Kind.DAILY}):
        with pytest.raises(ValueError, match=r"change|moves"):
            await store.replace(Change(old, replace(old, **{"revision": 1} | wrong), ""))
    await player.play(WIN_ROUTE)
    won, line = player.seat.game
    reopened = replace(won, revision=won.revision + 1, status=Status.PLAYING)
    assert not await store.replace(Change(won, reopened, line.packed))


async def test_the_5001st_ply_is_refused_and_undo_still_works(player):
    await player.play([" ".join(shuttling(5000))])
    assert (await player.ask("move", move="d"))["code"] == "limit"
    assert (await player.reconnect())["ply"] == 5000
    await player.ask("undo")
    assert (await player.play(["d"]))["ply"] == 5000


async def test_the_token_is_stored_nowhere(player):
    stored = await in_sql(lambda: str([*Player.objects.values(), *Game.objects.values()]))
    assert player.key in stored
    assert player.token[2:] not in stored
