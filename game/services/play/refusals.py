"""A refusal that shows the player how their game stands."""

from typing import TYPE_CHECKING

from game.runtime import messages
from game.runtime.refusal import Code, Refusal
from game.services.play.actions import Forbidden, Rule
from game.services.play.livegame import LiveGame

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_SAID = {
    Rule.ILLEGAL_MOVE: messages.ILLEGAL_MOVE,
    Rule.STOCK_EMPTY: messages.STOCK_EMPTY,
    Rule.TOO_MANY_PLIES: messages.TOO_MANY_PLIES,
    Rule.NOTHING_TO_UNDO: messages.NOTHING_TO_UNDO,
    Rule.NOTHING_TO_REDO: messages.NOTHING_TO_REDO,
    Rule.NO_SUCH_PLY: messages.NO_SUCH_PLY,
    Rule.PAUSED: messages.PAUSED,
    Rule.NOT_PAUSED: messages.NOT_PAUSED,
    Rule.ALREADY_WON: messages.ALREADY_WON,
    Rule.IN_CONTEST: messages.NOT_CASUAL,
    Rule.UNSEEN_CARD: messages.UNSEEN_CARD,
}


class GameRefusal(Refusal):
    def __init__(self, code: Code, message: "StrOrPromise", game: LiveGame | None) -> None:
        super().__init__(code, message)
        self.game = game


class Stale(GameRefusal):
    def __init__(self, game: LiveGame | None) -> None:
        super().__init__("stale", messages.STALE, game)


class NoGame(Refusal):
    def __init__(self) -> None:
        super().__init__("not_found", messages.NO_GAME)


def refusal_of(forbidden: Forbidden, game: LiveGame | None) -> GameRefusal:
    code: Code = "limit" if forbidden.rule is Rule.TOO_MANY_PLIES else "illegal"
    return GameRefusal(code, str(_SAID[forbidden.rule]), game)
