"""Finding a player's review, and asking for one."""

from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from game.engine.moves import PACKED_WIDTH
from game.models import Game, Player, Review, Stage
from game.models.codes import is_game_id
from game.runtime import limits, messages
from game.runtime.refusal import Refusal
from game.services.advice import assisted
from game.store.current import current_store

MOST_PENDING = 60
MOST_PENDING_A_PLAYER = 2


class Subject(NamedTuple):
    game: Game
    # The packed moves that a review would be of.
    moves: str
    review: Review | None

    @property
    def is_reviewed(self) -> bool:
        return self.review is not None and self.review.moves == self.moves


def subject(player: str | None, game_id: str) -> Subject:
    """Only reads. Raises `Refusal` unless the game is the player's own, and uncontested."""
    game = _own(player, game_id)
    live = current_store().peek([(player or "", game_id)]).get(game_id)
    standing, packed = (live.record, live.packed) if live else (game, game.moves)
    # After a restart, the game to look back on is the one that was left.
    ply = standing.ply or standing.left_ply
    moves = packed[: ply * PACKED_WIDTH] if ply else packed
    return Subject(game, moves, Review.objects.filter(game=game).first())


def find(player: str | None, game_id: str, tag: str | None = None) -> Review:
    """Raises `Refusal` also if the review is by now of another line than the one `tag` names."""
    game = _own(player, game_id)
    review = Review.objects.filter(game=game).first()
    if review is None or tag not in (None, review.tag):
        raise Refusal("not_found", messages.NO_REVIEW)
    review.game = game
    return review


def ask(player: str | None, address: str, game_id: str) -> None:
    """Queues a review, unless the line has one. Raises `Refusal`, and then changes nothing."""
    asked = subject(player, game_id)
    if not asked.moves:
        raise Refusal("illegal", messages.NOTHING_TO_REVIEW)
    assert player
    _queue(player, address, asked.game, asked.moves)
    # Also when it was there already: an outage may have come between the two steps.
    assisted.mark_deal(player, asked.game.deal_id)


@transaction.atomic
def _queue(player: str, address: str, game: Game, moves: str) -> None:
    # Holding the player's row makes a double click, or being forgotten, wait its turn.
    if not Player.objects.filter(key=player).update(seen_at=timezone.now()):
        raise Refusal("not_found", messages.NO_GAME)
    if Review.objects.filter(game=game, moves=moves).exclude(stage=Stage.FAILED).exists():
        return
    others = Review.objects.pending().exclude(game=game)
    if others.filter(game__player=player).count() >= MOST_PENDING_A_PLAYER:
        raise Refusal("rate_limited", messages.REVIEWS_PENDING)
    if others.count() >= MOST_PENDING:
        raise Refusal("rate_limited", messages.REVIEWS_BUSY)
    with limits.spending(limits.REVIEWS, address), limits.spending(limits.OWN_REVIEWS, player):
        Review(game=game, moves=moves).save()


def _own(player: str | None, game_id: str) -> Game:
    games = Game.objects.select_related("deal").filter(player=player or "")
    game = games.filter(id=game_id).first() if is_game_id(game_id) else None
    if game is None:
        raise Refusal("not_found", messages.NO_GAME)
    if game.deal.is_contested:
        raise Refusal("coach_closed", messages.REVIEW_CLOSED)
    return game
