"""The commands of play, and the deal reader, on mutations of good input."""

import io
import json
from collections import Counter
from random import Random

import pytest

from game.engine.deal import deck
from game.engine.dealfile import read_deals
from game.engine.errors import Malformed
from game.live import commands, replies
from game.live.answers import answer
from game.runtime.refusal import Refusal
from tests.support.games import WIN, WIN_ROUTE
from tests.support.local import received
from tests.support.mutations import INPUTS, VALUES, mutate


def frame_for(game, rng):
    # Not the commands that would start a solver.
    names = "move move undo redo goto restart pause resume sync tick new join start resign unwatch"
    command = {"id": 1, "do": rng.choice(names.split()), "game": game["id"], "ply": 1}
    command |= {"version": game["version"], "move": rng.choice([*game["legal"], "d"])}
    command |= {"deal": game["deal"], "race": "22222222"}
    if rng.random() < 0.6:
        command[rng.choice([*command, "suits", "hidden", "difficulty"])] = rng.choice(VALUES)
    return mutate(json.dumps(command), rng)


@pytest.mark.parametrize("arrangement", ["redis"], indirect=True)
async def test_no_frame_crashes_the_protocol_and_no_refused_one_changes_a_game(
    player, store, settings
):
    settings.RATE_LIMITS = False
    rng, outcomes, seat = Random(1), Counter(), player.seat
    for _ in range(INPUTS):
        before = seat.game
        try:
            await answer(
                player.connection,
                commands.parse(frame := frame_for(received(replies.state(before))["game"], rng)),
            )
            outcomes["accepted"] += 1
        except (Malformed, Refusal) as error:
            outcomes[getattr(error, "code", "malformed")] += 1
            replies.encode(
                replies.Error("malformed", "", detail=str(error), id=commands.id_of(frame))
            )
            stored = await store.load(seat.player, before.record.id)
            assert (stored.record, stored.packed) == (before.record, before.line.packed), frame
    assert outcomes.keys() == {"accepted", "malformed", "illegal", "stale", "not_found"}


def test_no_file_crashes_the_deal_reader_and_what_it_accepts_is_a_whole_deck():
    rng, outcomes = Random(1), Counter()
    samples = [WIN["deal"], f"# deals\r\nfirst: {WIN['deal']} | {' '.join(WIN_ROUTE[:6])}\r\n"]
    samples.append(f'Nimi;Kortit\n"a; b";{WIN["deal"]};{" ".join(WIN_ROUTE[:6])};note\n')
    for _ in range(INPUTS):
        encoding = rng.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16", "cp1252"])
        data = mutate(rng.choice(samples), rng).encode(encoding, errors="replace")
        try:
            entries = read_deals(io.BytesIO(data[: rng.choice([None] * 9 + [rng.randrange(400)])]))
        except Malformed:
            outcomes["refused"] += 1
        else:
            outcomes["accepted"] += 1
            for _, line in entries:
                assert sorted(card.name for card in line.deal.cards) == sorted(
                    deck(line.deal.suits)
                )
    assert min(outcomes["accepted"], outcomes["refused"]) > INPUTS / 10
