"""What a daily's page tells once its contest has closed."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.utils.translation import gettext

from game.engine.moves import Move, StockDeal
from game.engine.position import Position
from game.engine.rules import play
from game.models import Daily, Game, Review
from game.services.advice.principles import fact_of, lesson_of, name_of
from game.services.review import crowd
from game.web.wording.cards import card_name


def told(daily: Daily, own: Game | None) -> dict[str, Any] | None:
    if daily.pk is None or daily.deal.is_contested:
        return None
    found = crowd.of_deal(daily.deal)
    review = Review.objects.filter(game=own).defer("findings", "moves").first() if own else None
    return {"game": own, "review": review} | (described(found) if found else {})


def described(found: crowd.Crowd) -> dict[str, Any]:
    if (trap := found.trap) is None:
        return {}
    return {
        "trap": trap,
        "games": found.games,
        "chosen": next(_steps(trap.position, [trap.chosen])),
        "better": list(_steps(trap.position, trap.better)),
        "principle": name_of(trap.principle),
        "why": f"{fact_of(trap.principle, trap.column)} {lesson_of(trap.principle)}",
    }


def _steps(position: Position, moves: Iterable[Move]) -> Iterator[str]:
    for move in moves:
        if isinstance(move, StockDeal):
            yield gettext("Nosta nostopakasta")
        else:
            card = card_name(position.columns[move.source].cards[-move.count])
            yield gettext("Siirrä {card} riviltä {source} riville {target}").format(
                card=card, source=move.source + 1, target=move.target + 1
            )
        position = play(position, move)
