import io
import json
from random import Random

import pytest
from django.core.management import CommandError, call_command

from game.engine.deal import shuffled
from tests.support.games import WIN

DEAL = str(shuffled(2, Random(3)))


def run(command, tmp_path, text):
    (tmp_path / "games").write_text(text)
    output = io.StringIO()
    call_command(command, str(tmp_path / "games"), stdout=output, stderr=io.StringIO())
    return output.getvalue()


def test_typed_lines_and_json_lines_get_the_same_review(tmp_path):
    game = json.dumps({"name": "hasty", "deal": DEAL, "moves": "d d d d d"})
    output = run("review", tmp_path, f"hasty: {DEAL} | d d d d d\n{game}")
    typed, as_json = map(json.loads, output.splitlines())
    assert typed == as_json
    assert list(typed) == ["name", "skill", "luck", "chances", "moments"]
    assert [ply for ply, _ in typed["chances"]] == [0, 1, 2, 3, 4, 5]
    assert {"ply", "cost", "better", "principle"} <= set(typed["moments"][0])


def test_it_reads_what_play_prints(tmp_path):
    found = json.loads(run("review", tmp_path, run("play", tmp_path, WIN["deal"])))
    assert (found["chances"][-1][1], found["moments"]) == (1, [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"moves": "d"}', 'line 1: .*needs "deal"'),
        (f'{{"deal": "{DEAL}"', "line 1: not a JSON object"),
        (json.dumps([{"deal": DEAL}], indent=2), "one object on each line"),
    ],
)
def test_a_bad_json_line_is_refused_with_its_cause(tmp_path, line, cause):
    with pytest.raises(CommandError, match=cause):
        run("review", tmp_path, line)
