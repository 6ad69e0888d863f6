"""Finding a player's review, and asking for one or for the solver's verdict."""

from typing import NamedTuple

from django.db import transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from game.engine.moves import PACKED_WIDTH
from game.models import Game, Player, Review, Stage
from game.models.codes import is_game_id
from game.models.review import tag_of
from game.runtime import limits, messages
from game.runtime.refusal import Refusal
from game.services.advice import assisted
from game.services.play import actions, furthest
from game.services.play.livegame import LiveGame
from game.services.play.seat import act_now
from game.store.current import current_store
from game.store.record import Record

MOST_PENDING = 60
MOST_PENDING_A_PLAYER = 2
# A game begun before this migration has only counts of its hints and undos.
_HELPS_NOTED = {"app": "game", "name": "0014_practice_and_endings"}
_UNCLAIMED = {"claim": None, "claimed_until": None, "tries": 0}


class Subject(NamedTuple):
    """A game as it stands, and the packed moves that a review would be of."""

    game: Game
    standing: Game | Record
    moves: str

    @property
    def plies(self) -> int:
        return len(self.moves) // PACKED_WIDTH

    @property
    def tag(self) -> str:
        return tag_of(self.moves)

    @property
    def is_over(self) -> bool:
        """A lost contest is only ever left, never given up."""
        return not self.game.is_open or self.game.purpose.contest


def subject(player: str | None, game_id: str) -> Subject:
    """Only reads. Raises `Refusal` unless the game is the player's own, and uncontested."""
    return subject_of(_own(player, game_id))


def subject_of(game: Game) -> Subject:
    live = current_store().peek([(game.player_id or "", game.id)]).get(game.id)
    standing, packed = (live.record, live.packed) if live else (game, game.moves)
    # After a restart, the game to look back on is the one that was left.
    ply = standing.ply or standing.left_ply
    moves = packed[: ply * PACKED_WIDTH] if ply else packed
    return Subject(game, standing, furthest.moves_left_behind(standing) or moves)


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
    if _queue_asked(player, address, asked) and not asked.is_over:
        act_now(player, game_id, _count_as_hint)


def _count_as_hint(game: LiveGame, now: int) -> LiveGame:
    """A review shows no unseen card, but the player can undo and play what it advises."""
    record = game.record
    if record.finished:
        return game
    return actions.note(game, now, hints=record.hints + 1, ticked_at=record.ticked_at and now)


def ask_solver(player: str | None, address: str, game_id: str, tag: str) -> None:
    """The solver sees every card, so this counts as the coach. Raises `Refusal`."""
    review = find(player, game_id, tag)
    assert player
    if not review.is_ready:
        raise Refusal("illegal", messages.REVIEWS_PENDING)
    with transaction.atomic():
        _hold(player)
        unsolved = Review.objects.filter(pk=game_id, moves=review.moves, solved=False)
        if unsolved.filter(stage=Stage.DONE).exists():
            _spend(player, address, game_id)
            unsolved.update(stage=Stage.SOLVING, revealed=True, **_UNCLAIMED)
    # Also when it was there already: an outage may have come between the two steps.
    assisted.mark_deal(player, review.game.deal_id)


def queue(asked: Subject, **fields: object) -> None:
    """Call it in a transaction that holds the player. What is known of the same line is kept."""
    game, standing = asked.game, asked.standing
    stored = Review.objects.filter(game=game).first()
    if stored and stored.moves == asked.moves and stored.is_ready:
        # Help that came after the last move takes nothing from these findings.
        Review.objects.filter(game=game).update(final=asked.is_over)
        return

    noted = MigrationRecorder.Migration.objects.filter(**_HELPS_NOTED)
    is_old = noted.filter(applied__gt=game.started_at or timezone.now()).exists()
    hints_known = not standing.hints or not (is_old or furthest.moves_left_behind(standing))
    went_back = standing.taken_back or (is_old and (standing.undos or standing.restarts))
    earlier = Game.objects.filter(player=game.player_id, deal=game.deal_id).exclude(id=game.id)
    is_repeat = earlier.filter(started_at__lt=game.started_at or timezone.now()).exists()

    review = stored if stored and stored.moves == asked.moves else Review(game=game)
    review.revealed = bool(stored and stored.revealed)
    review.moves, review.stage, review.final = asked.moves, Stage.QUEUED, asked.is_over
    review.hinted = list(standing.hinted) if hints_known and not standing.assisted else None
    review.knew_cards = bool(went_back) or is_repeat
    for name, value in (_UNCLAIMED | fields).items():
        setattr(review, name, value)
    review.save()


@transaction.atomic
def _queue_asked(player: str, address: str, asked: Subject) -> bool:
    """Whether the player had yet to ask about this line."""
    _hold(player)
    stored = Review.objects.filter(game=asked.game, moves=asked.moves).first()
    if stored and (stored.is_ready or (stored.asked_at and stored.stage == Stage.QUEUED)):
        return False
    _spend(player, address, asked.game.id)
    queue(asked, asked_at=timezone.now())
    return stored is None


def _hold(player: str) -> None:
    """Holding the player's row makes a double click, or being forgotten, wait its turn."""
    if not Player.objects.filter(key=player).update(seen_at=timezone.now()):
        raise Refusal("not_found", messages.NO_GAME)


def _spend(player: str, address: str, game_id: str) -> None:
    others = Review.objects.awaited().exclude(game=game_id)
    if others.filter(game__player=player).count() >= MOST_PENDING_A_PLAYER:
        raise Refusal("rate_limited", messages.REVIEWS_PENDING)
    if others.count() >= MOST_PENDING:
        raise Refusal("rate_limited", messages.REVIEWS_BUSY)
    with limits.spending(limits.REVIEWS, address):
        limits.spend(limits.OWN_REVIEWS, player)


def _own(player: str | None, game_id: str) -> Game:
    games = Game.objects.select_related("deal").filter(player=player or "")
    game = games.filter(id=game_id).first() if is_game_id(game_id) else None
    if game is None:
        raise Refusal("not_found", messages.NO_GAME)
    if game.deal.is_contested:
        raise Refusal("coach_closed", messages.REVIEW_CLOSED)
    return game
