import os
import subprocess
import sys

import msgspec

from game.engine.deal import parse_deal
from game.engine.line import Line
from game.engine.moves import parse_route
from game.solver import jobs
from tests.support.games import WIN, WIN_ROUTE


def test_a_process_for_the_expert_answers_its_three_jobs():
    line = Line.of(parse_deal(WIN["deal"]), parse_route(" ".join(WIN_ROUTE[:-10])))
    asked = [
        jobs.Advise(WIN["deal"], line.packed),
        jobs.PlayOut(WIN["deal"], line.packed),
        jobs.ReviewGame(WIN["deal"], line.packed[:3]),
    ]
    ready, advised, played, found = subprocess.run(
        [sys.executable, "-m", "game.solver.process", jobs.EXPERT_ONLY],
        input=msgspec.json.Encoder().encode_lines(asked),
        stdout=subprocess.PIPE,
        check=True,
        timeout=300,
    ).stdout.splitlines(keepends=True)
    assert ready == jobs.READY
    assert msgspec.json.decode(advised, type=jobs.Advised).ideas
    game = msgspec.json.decode(played, type=jobs.PlayedOut)
    assert game.won
    assert Line.of(line.deal, line.moves() + parse_route(game.route)).position.won
    assert len(msgspec.json.decode(found)["chances"]) == 2


def test_a_process_that_nobody_listens_to_stops_compiling(tmp_path):
    with subprocess.Popen(
        [sys.executable, "-m", "game.solver.process", jobs.EXPERT_ONLY],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)},
    ) as solver:
        solver.stdout.close()
        assert solver.wait(300) == 0
    assert not list(tmp_path.rglob("*find_line*"))
