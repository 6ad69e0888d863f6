"""The puzzles that come with the site. Their shuffles are their own, and never enter the bank."""

from functools import cache
from pathlib import Path

import msgspec

from game.engine.puzzle import Composition

FILE = Path(__file__).with_name("puzzles.jsonl")
COUNT = 1020


@cache
def read() -> list[Composition]:
    return msgspec.json.Decoder(Composition).decode_lines(FILE.read_bytes())
