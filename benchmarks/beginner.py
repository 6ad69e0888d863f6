"""A whole game of the beginner's."""

from game.engine.beginner import beginners_move
from game.engine.deal import Deal
from game.engine.position import Position, opening
from game.engine.rules import play


def play_as_beginner(deal: Deal) -> Position:
    position = opening(deal)
    while not position.won and (move := beginners_move(position)):
        position = play(position, move)
    return position
