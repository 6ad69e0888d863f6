import io
import json

import pytest
from django.core.management import CommandError, call_command

from game.engine.deal import parse_deal
from game.engine.line import Line
from game.engine.moves import parse_route
from tests.support.games import LOST, WIN, WIN_ROUTE


def test_each_line_is_solved_from_after_its_moves(tmp_path):
    file = tmp_path / "deals"
    played = " ".join(WIN_ROUTE[:30])
    file.write_text(f"on: {WIN['deal']} | {played}\nover: {LOST['deal']} | {LOST['moves']}")
    output, progress = io.StringIO(), io.StringIO()
    call_command("solve", str(file), "--seconds", "60", stdout=output, stderr=progress)
    on, over = map(json.loads, output.getvalue().splitlines())
    assert (on["name"], on["verdict"], over["verdict"]) == ("on", "winnable", "lost")
    assert (over["route"], 0 < over["seconds"] < 60) == (None, True)
    assert Line.of(parse_deal(WIN["deal"]), parse_route(f"{played} {on['route']}")).position.won
    assert "2 of 2: 1 winnable, 1 lost, 0 unknown" in progress.getvalue()


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf", "soon"])
def test_a_budget_is_a_positive_number(seconds):
    with pytest.raises(CommandError, match="--seconds"):
        call_command("solve", "-", f"--seconds={seconds}")
