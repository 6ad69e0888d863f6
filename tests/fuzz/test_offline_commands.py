"""The commands of offline play, `branch` and the socket's query, on mutations of good input."""

import json
from collections import Counter
from random import Random

import pytest

from game.engine.errors import Malformed
from game.live import commands, replies
from game.live.answers import answer
from game.live.handshake import Handshake
from game.models import Game, Player
from game.models.erasure import owner_mark
from game.runtime.refusal import Refusal
from game.runtime.threads import in_sql
from game.services.play.livegame import play_out
from tests.support.banks import shelve
from tests.support.local import LocalClient, received
from tests.support.mutations import INPUTS, VALUES, mutate

pytestmark = pytest.mark.parametrize("arrangement", ["redis"], indirect=True)

NAMES = ["catch_up"] * 6 + ["unseal", "spares", "options", "branch"]
WORDS = ["undo", "redo", "goto:0", "goto:2", "restart", "pause", "resume", "hint", "d", "give_up"]
ODD = [*VALUES, 1, 3, 5000, 10**9, 2**31, 2**53, "undo", "d d d d d d", [{}], {"a": None}]
# A player is kept for so many frames, so that a long run does not slow down.
FRAMES_A_PLAYER = 100


def new_id(rng):
    return f"{rng.getrandbits(48):012x}"


def batch_for(game, line, owner, rng):
    words = rng.choices([*game["legal"][:1] * 10, *WORDS], k=rng.randrange(4))
    batch = {"batch": rng.choice(["again", new_id(rng)]), "offset": rng.choice([0, 0, 2])}
    batch["commands"] = " ".join(words)
    if rng.random() < 0.4:
        batch |= {"ms": 9000, "left_ms": 0, "ago_ms": 500}
    if rng.random() < 0.6:
        moves = " ".join(map(str, line.moves()))
        base = {name: game[name] for name in ("ply", "left_ply", "undos", "hints", "restarts")}
        batch |= {"base": base | {"moves": moves, "paused": False}}
        batch |= {"deal": game["deal"], "owner": owner}
        batch |= rng.choice([{}, {"version": -1}, {"game": new_id(rng)}])
    return batch


def frame_for(name, player, rng):
    game = received(replies.state(player.seat.game))["game"]
    fields = {
        "catch_up": batch_for(game, player.seat.game.line, owner_mark(player.key), rng),
        "unseal": {"seen": rng.random() < 0.5},
        "spares": {"wanted": [{"suits": 1, "difficulty": "easy", "count": 2}], "held": ["A"]},
        "options": {"options": {"theme": "dark", "sound": True}},
        "branch": {"ply": rng.randint(0, game["plies"])},
    }[name]
    command = {"id": 1, "do": name, "game": game["id"], "version": game["version"]} | fields
    inner = [fields.get("base"), fields.get("options"), *fields.get("wanted", [])]
    if rng.random() < 0.5:
        part = rng.choice([command, *filter(None, inner)])
        part[rng.choice(list(fields if part is command else part))] = rng.choice(ODD)
    frame = json.dumps(command)
    return mutate(frame, rng) if rng.random() < 0.4 else frame


async def holdings(player, store):
    """All that is stored for the player. Each game must replay, to where its record says."""
    ids = await in_sql(list, Game.objects.filter(player=player.key).values_list("id", flat=True))
    games = await in_sql(lambda: {id_: store.store.load(player.key, id_) for id_ in ids})
    for game in games.values():
        line = (await play_out(game)).line
        assert (line.plies, line.position.score) == (game.record.plies, game.record.score)
    return games, (await in_sql(Player.objects.get, key=player.key)).options


async def test_no_frame_crashes_and_no_refused_one_stores_anything(store, settings):
    settings.RATE_LIMITS = False
    await in_sql(shelve)
    await in_sql(shelve, shelf="reserve")
    rng, outcomes = Random(1), Counter()
    for number in range(INPUTS // 10):
        if number % FRAMES_A_PLAYER == 0:
            contested = number // FRAMES_A_PLAYER % 3 == 1
            player = await (LocalClient().open_daily() if contested else LocalClient().begin())
            before = await holdings(player, store)
        frame = frame_for(name := rng.choice(NAMES), player, rng)
        try:
            replies.encode(await answer(player.connection, commands.parse(frame)))
        except (Malformed, Refusal) as error:
            outcomes[getattr(error, "code", "malformed")] += 1
            assert await holdings(player, store) == before, frame
        else:
            outcomes[name] += 1
            if player.seat.game.record.finished:
                await player.begin()
            before = await holdings(player, store)
        # SQL must have room for whatever Redis took.
        await store.checkpoint()
    assert outcomes.keys() >= {*NAMES, "malformed", "illegal", "stale", "coach_closed"}


async def test_every_query_of_a_socket_gives_a_game(player, settings):
    settings.RATE_LIMITS = False
    await in_sql(shelve, shelf="reserve")
    rng, kinds, game = Random(1), set(), player.game
    queries = [f"game={game['id']}&unseal=1", f"deal={game['deal']}", "daily=1&again=1"]
    queries += ["daily=1&date=2027-01-15&again=true", "race=22222222", "kind=casual"]
    for _ in range(INPUTS // 20):
        query = mutate(rng.choice(queries), rng).encode()
        wish = Handshake({"headers": [], "query_string": query}).wish
        kinds.add((await player.connection.arrive(wish)).record.kind)
    assert kinds == {"casual", "daily"}
