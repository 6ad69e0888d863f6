import pytest

from game.engine.rules import legal_moves
from game.engine.view import visible
from tests.engine.games import CORNER_GAMES, corner_line

each_game = pytest.mark.parametrize("game", CORNER_GAMES, ids=lambda game: game["name"])


@each_game
def test_the_game_ends_on_the_recorded_table(game):
    line = corner_line(game["name"])
    view = visible(line.position)
    assert line.deal.suits == game["suits"]
    assert game["end"] == {
        "columns": [
            {"hidden": hidden, "cards": [card.name for card in cards]}
            for hidden, cards in view.columns
        ],
        "stock": view.stock,
        "completed": [run[0].suit for run in view.completed],
        "score": view.score,
    }
    assert line.position.won == game["name"].startswith("a win")


@each_game
def test_the_recorded_moves_are_the_legal_ones(game):
    moves = legal_moves(corner_line(game["name"]).position)
    assert sorted(map(str, moves)) == sorted(game["legal"])
