"""Which faces a browser may hold: all of a deal, unless people are competing on it."""

from game.engine.line import Line
from game.engine.view import unseen
from game.models import Deal
from game.runtime import messages
from game.runtime.outage import Unavailable
from game.runtime.refusal import Refusal
from game.runtime.threads import in_sql
from game.store.record import Record

UNSEEN = "??"


class Seals:
    """One socket's. A contest never begins again, so SQL is asked only until it is over."""

    __slots__ = ("_open_deal",)

    def __init__(self) -> None:
        self._open_deal = ""

    async def is_open(self, record: Record) -> bool:
        """False also when the database cannot say."""
        try:
            await self.require_open(record)
        except (Refusal, Unavailable):
            return False
        return True

    async def require_open(self, record: Record) -> None:
        # No other game can be begun on a deal that is contested or ever will be.
        if not record.purpose.contest or record.deal == self._open_deal:
            return
        deal = await in_sql(Deal.objects.get, code=record.deal)
        if deal.is_contested:
            raise Refusal("coach_closed", messages.SEALED)
        self._open_deal = record.deal


def seen_cards(line: Line) -> str:
    """The deal with only the faces that the line has shown, the moves to redo included."""
    covered, cards = unseen(line.position_at(line.plies)), str(line.deal)
    return "".join(
        UNSEEN if at // 2 in covered else cards[at : at + 2] for at in range(0, len(cards), 2)
    )
