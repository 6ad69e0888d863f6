"""The store's contract, in both arrangements."""

import asyncio

from msgspec.structs import replace

from game.engine.moves import pack, parse_move
from game.models import Game, Player
from game.runtime.threads import in_sql
from game.store import rows
from tests.support.games import WIN, WIN_ROUTE, shuttling
from tests.support.seats import Sitter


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
    assert await store.replace(old, new, "")
    assert not await store.replace(old, replace(new, hints=6), "")
    assert (await store.load(player.key, old.id)).record == new


async def test_moves_made_together_each_get_their_own_answer(store):
    olds = [(await Sitter().begin()).seat.game.record for _ in range(6)]
    changes = [(old, replace(old, revision=1, hints=5)) for old in olds]
    # One is out of date, and one comes second to another tab's.
    changes[2] = (replace(olds[2], revision=7), replace(olds[2], revision=8, hints=5))
    changes.append((olds[0], replace(olds[0], revision=1, hints=6)))
    stored = await asyncio.gather(*(store.replace(old, new, "") for old, new in changes))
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


async def test_the_5001st_ply_is_refused_and_undo_still_works(player):
    await player.play(shuttling(5000))
    assert (await player.ask("move", move="d"))["code"] == "limit"
    assert (await player.reconnect())["ply"] == 5000
    await player.ask("undo")
    assert (await player.play(["d"]))["ply"] == 5000


async def test_the_token_is_stored_nowhere(player):
    stored = await in_sql(lambda: str([*Player.objects.values(), *Game.objects.values()]))
    assert player.key in stored
    assert player.token[2:] not in stored
