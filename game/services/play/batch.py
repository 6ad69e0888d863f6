"""A player's commands, and what they make of a game. A plain command is a batch of one.

A batch with an id leaves a receipt, which is stored with the moves and lost only with them.
`Record.receipts` holds them as words, the newest first: `BATCH.COUNT.VERSION`.
"""

import asyncio
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from game.engine.moves import parse_move
from game.services.play import actions, clock
from game.services.play.actions import Action, Forbidden, Rule
from game.services.play.clock import Timing
from game.services.play.livegame import LiveGame
from game.store.record import now_ms

# About a millisecond's work, after which other players get their turn.
_STEPS_A_TURN = 20
# A batch's id changes only when another browser has played, and this allows for several.
_RECEIPTS_KEPT = 8
_COUNTS = ("undos", "hints", "restarts")

_WORDS: dict[str, Action] = {
    "undo": actions.undo,
    "redo": actions.redo,
    "restart": actions.restart,
    "pause": actions.pause,
    "resume": actions.resume,
    "hint": actions.count_hint,
    "give_up": actions.give_up,
}


class Receipt(NamedTuple):
    # How many of the batch's commands the game has had, and the version that they left it at.
    commands: int
    version: int


class Batch(NamedTuple):
    commands: list[str]
    id: str = ""
    # How many commands with this id came before these.
    offset: int = 0
    timing: Timing | None = None

    @property
    def end(self) -> int:
        return self.offset + len(self.commands)

    async def play(self, game: LiveGame) -> LiveGame:
        """Raises `Forbidden` or `Malformed`."""
        sealed = self.timing is None and game.record.purpose.contest
        played, _ = await self.fold(game, sealed=sealed)
        return self.as_one_change(game, played) if self.id or played is not game else game

    async def fold(
        self, game: LiveGame, *, sealed: bool = False, passing: str = ""
    ) -> tuple[LiveGame, bool]:
        """The game after the commands, and whether on its way it had the moves `passing`.

        In a sealed game nothing may follow a move that shows a card. Otherwise a refusal, which
        leaves no trace, would tell a guesser what the card is not.
        """
        now, passed = now_ms(), game.line.packed.startswith(passing)
        if self.timing:
            # The browser knows how long ago the last command was, and the server does not.
            game = LiveGame(replace(game.record, ticked_at=None), game.line)
        for step, word in enumerate(self.commands, 1):
            before = game.record
            if word == "give_up" and before.purpose.contest:
                raise Forbidden(Rule.IN_CONTEST)
            game = parse_command(word)(game, now)
            shows = game.record.stock + game.record.hidden < before.stock + before.hidden
            if sealed and shows and is_move(word) and step < len(self.commands):
                raise Forbidden(Rule.UNSEEN_CARD)
            passed = passed or game.line.packed.startswith(passing)
            await give_way(step)
        return game, passed

    def as_one_change(self, old: LiveGame, new: LiveGame) -> LiveGame:
        """However many commands it took, the version rises once, and no count falls."""
        was, record = old.record, new.record
        version = was.version if record.version == was.version else actions.next_version(was)
        record = replace(
            record,
            version=version,
            revision=was.revision + 1,
            receipts=self._signed(was.receipts, version) if self.id else was.receipts,
            **{name: max(getattr(was, name), getattr(record, name)) for name in _COUNTS},
        )
        if self.timing:
            record = clock.timed(was, record, self.timing, now_ms())
        return LiveGame(record, new.line)

    def receipt_in(self, game: LiveGame) -> Receipt | None:
        """If the batch or its beginning has been here before."""
        _, found, rest = f" {game.record.receipts}".partition(f" {self.id}.")
        if not found:
            return None
        receipt = Receipt(*map(int, rest.partition(" ")[0].split(".")))
        is_new = receipt.commands <= self.offset and receipt.commands != self.end
        return None if is_new else receipt

    def _signed(self, receipts: str, version: int) -> str:
        others = [word for word in receipts.split() if not word.startswith(f"{self.id}.")]
        return " ".join([f"{self.id}.{self.end}.{version}", *others][:_RECEIPTS_KEPT])


@lru_cache(2048)
def parse_command(word: str) -> Action:
    """Raises `Malformed`."""
    name, _, ply = word.partition(":")
    if name == "goto" and ply.isascii() and ply.isdecimal() and len(ply) < 5:
        return partial(actions.goto, int(ply))
    return _WORDS.get(word) or partial(actions.move, parse_move(word))


def is_move(word: str) -> bool:
    return word not in _WORDS and not word.startswith("goto")


async def give_way(step: int) -> None:
    if step % _STEPS_A_TURN == 0:
        await asyncio.sleep(0)
