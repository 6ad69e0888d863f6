"""The starter pool: verified deals that ship with the site, so that a first start need not wait.

Anyone can read them and their routes. They go only to the pool, from which no deal reaches a daily
or a race.
"""

import logging
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import msgspec
from django.conf import settings
from django.db.models import Count

from game.engine.deal import parse_deal
from game.engine.states import Verdict
from game.models import Deal, Shelf
from game.services.deals import bank
from game.solver.jobs import Appraised

FILE = Path(__file__).with_name("starters.jsonl")
# A newcomer's first game and five spares, with a few to replace those.
OF_A_KIND = 10

logger = logging.getLogger(__name__)


class Starter(msgspec.Struct, frozen=True):
    cards: str
    grade: str
    ease: float
    route: str


def read() -> list[Starter]:
    return msgspec.json.Decoder(Starter).decode_lines(FILE.read_bytes())


def write(starters: Iterable[Starter], path: Path) -> None:
    path.write_bytes(msgspec.json.Encoder().encode_lines(starters))


def load() -> None:
    """Adds the starters of each kind that the pool has few of. Safe in two processes at once."""
    thin = _thin_kinds() if settings.BANK_SIZE else set()
    if not thin:
        return
    starters = read()
    known = Deal.objects.filter(cards__in=[starter.cards for starter in starters])
    stored = set(known.values_list("cards", flat=True))
    deals = []
    for starter in starters:
        try:
            kind = (parse_deal(starter.cards).suits, starter.grade)
            if kind in thin and starter.cards not in stored:
                deals.append(_verified(starter, kind[0]))
        except ValueError as error:
            logger.error("The starter deal %s… is left out: %s", starter.cards[:16], error)
    Deal.objects.bulk_create(deals, ignore_conflicts=True)


def _thin_kinds() -> set[tuple[int, str]]:
    pool = Deal.objects.filter(shelf=Shelf.POOL).values_list("suits", "difficulty")
    counts = Counter({row[:2]: row[2] for row in pool.annotate(Count("code"))})
    return {kind for kind in bank.KINDS if counts[kind] < OF_A_KIND}


def _verified(starter: Starter, suits: int) -> Deal:
    # A published deal is not untouched, so the worker still stocks the full bank beside these.
    deal = Deal(cards=starter.cards, suits=suits, shelf=Shelf.POOL, times_drawn=1)
    bank.verify(deal, Appraised(starter.ease, starter.grade, Verdict.WINNABLE, starter.route))
    return deal
