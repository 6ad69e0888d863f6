"""The files that `play` and `train_expert` read, on mutations of good ones."""

import io
import json
from collections import Counter
from random import Random

import numpy as np
from django.core.management import CommandError, call_command

from game.engine.dealfile import read_deals
from game.engine.moves import parse_route
from game.engine.rules import play_route
from game.solver.expert.weights import FOLDER, read_network
from tests.support.games import WIN, WIN_ROUTE
from tests.support.mutations import INPUTS, mutate


def test_play_refuses_a_file_whole_or_plays_each_deal_legally(tmp_path):
    rng, outcomes, file = Random(1), Counter(), tmp_path / "deals"
    for _ in range(INPUTS // 100):
        played = " ".join(WIN_ROUTE[: len(WIN_ROUTE) - rng.randrange(15)])
        file.write_bytes(data := mutate(f"yksi: {WIN['deal']} | {played}\n", rng).encode())
        output = io.StringIO()
        try:
            call_command("play", str(file), "--effort=quick", stdout=output, stderr=io.StringIO())
        except CommandError:
            outcomes["refused"] += 1
            assert not output.getvalue()
            continue
        outcomes["played"] += 1
        games = map(json.loads, output.getvalue().splitlines())
        for (_, line), game in zip(read_deals(io.BytesIO(data)), games, strict=True):
            assert play_route(line.position, parse_route(game["route"])).won == game["won"]
    assert outcomes.keys() == {"refused", "played"}


def test_a_damaged_network_is_refused_or_holds_only_numbers(tmp_path):
    rng, outcomes, good = Random(1), Counter(), (FOLDER / "4-suit.bin").read_bytes()
    for _ in range(INPUTS // 100):
        at = rng.randrange(rng.choice([16, len(good)]))
        patch = rng.choice([rng.randbytes(4), b"\xff" * 4, b""])
        (tmp_path / "4-suit.bin").write_bytes(good[:at] + patch + good[at + 4 :])
        try:
            network = read_network(4, tmp_path)
        except ValueError:
            outcomes["refused"] += 1
        else:
            outcomes["read"] += 1
            assert np.isfinite(network.view(np.float32)).all()
    assert outcomes.keys() == {"refused", "read"}
