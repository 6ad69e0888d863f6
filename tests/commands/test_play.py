import io
import json

import pytest
from django.core.management import CommandError, call_command

from game.engine.deal import parse_deal
from game.engine.line import Line
from game.engine.moves import parse_route
from tests.support.games import LOST, WIN, WIN_ROUTE


def test_each_deal_is_played_from_after_its_moves(tmp_path):
    file = tmp_path / "deals"
    played = " ".join(WIN_ROUTE[:-20])
    file.write_text(f"on: {WIN['deal']} | {played}\nover: {LOST['deal']} | {LOST['moves']}")
    output, progress = io.StringIO(), io.StringIO()
    call_command("play", str(file), stdout=output, stderr=progress)
    on, over = map(json.loads, output.getvalue().splitlines())
    assert list(on) == ["name", "won", "route", "seconds", "deal", "moves"]
    assert (on["name"], on["won"], over["won"], over["route"]) == ("on", True, False, "")
    assert Line.of(parse_deal(WIN["deal"]), parse_route(f"{played} {on['route']}")).position.won
    assert "2 of 2: 1 won" in progress.getvalue()


def test_a_bad_file_is_refused_before_any_game(tmp_path):
    file = tmp_path / "deals"
    file.write_text(f"good: {WIN['deal']}\nbad: AS")
    output = io.StringIO()
    with pytest.raises(CommandError):
        call_command("play", str(file), stdout=output)
    assert not output.getvalue()


def test_an_unknown_effort_is_refused():
    with pytest.raises(CommandError, match="--effort"):
        call_command("play", "-", "--effort=huge")
