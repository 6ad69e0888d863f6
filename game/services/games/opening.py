"""Beginning games, and coming back to them. Each function gives the game to sit down at."""

import datetime
import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any, Concatenate, Literal, ParamSpec

from django.db import IntegrityError
from django.db.models.functions import Length
from msgspec import Struct

from game.engine.deal import parse_deal
from game.engine.kinds import Kind, kinds_with
from game.engine.line import Line
from game.engine.moves import Move
from game.engine.states import Status
from game.models import Deal, Difficulty, Game, Player, Shelf
from game.models.codes import GAME_ID_LENGTH
from game.models.game import GameQuerySet
from game.runtime import limits, messages
from game.runtime.outage import Unavailable
from game.runtime.refusal import Refusal
from game.services import enrolment
from game.services.advice import assisted
from game.services.dailies import helps, schedule
from game.services.deals import bank, lookup
from game.services.play import actions
from game.services.play.livegame import LiveGame
from game.services.play.seat import Seat, act_now
from game.services.races import lobby, running
from game.store.current import current_store
from game.store.record import NEVER, SavedGame, moment, now_ms
from game.store.rows import fresh_record

P = ParamSpec("P")
Opener = Callable[Concatenate[Seat, P], SavedGame]


class Wish(Struct, frozen=True):
    """Which game a socket asks to begin with. The first that can be had is chosen."""

    game: str | None = None
    deal: str | None = None
    daily: Literal[1, 2, 4] | None = None
    date: datetime.date | None = None
    race: str | None = None
    kind: Literal["casual"] | None = None
    # A casual game with so many suits.
    suits: Literal[1, 2, 4] | None = None
    # With `daily`: a game to play, also if the latest one was won.
    again: bool = False

    @property
    def names_a_place(self) -> bool:
        return bool(self.deal or self.daily or self.race)


def arrive(seat: Seat, wish: Wish) -> SavedGame:
    """For a socket that asks for a deal, a daily or a race."""
    if wish.deal:
        return _open_deal(seat, _deal(wish.deal))
    if wish.daily:
        return open_daily(seat, wish.daily, wish.date, again=wish.again)
    game = running.take_seat(seat.player, lobby.find(wish.race or "").code)
    if game is None:
        raise Refusal("illegal", messages.NOT_RACING)
    return game


def note_visit(player: str) -> None:
    Player.objects.filter(key=player).update(seen_at=moment(now_ms()))


def open_last(seat: Seat, *, for_front_page: bool = False) -> SavedGame:
    game = _load(seat, current_store().last_played(seat.player))
    if game is None or (for_front_page and not game.record.purpose.front_page):
        game = _latest(seat, _front_page_games() if for_front_page else Game.objects.all())
    return game or begin(seat, partial(_newcomers_deal, seat.player, 1))


def open_with_suits(seat: Seat, suits: int) -> SavedGame:
    """Only looking at a page must not push the game in progress off the front page."""
    game = _latest(seat, _front_page_games().filter(deal__suits=suits))
    return game or begin(seat, partial(_newcomers_deal, seat.player, suits), played_at=NEVER)


def new_game(seat: Seat, suits: int, difficulty: Difficulty, old_id: str) -> SavedGame:
    """Uusi peli, in place of the old game if that is one that it gives up."""
    # The new game comes first: if it cannot be had, the player keeps the old one.
    game = begin(seat, partial(_draw, seat.player, suits, difficulty))
    act_now(seat.player, old_id, actions.make_way, seat.game)
    return game


def new_game_on(seat: Seat, deal_code: str) -> SavedGame:
    deal = _deal(deal_code)
    return _open_deal(seat, deal) if deal.is_contested else begin(seat, deal)


def open_daily(
    seat: Seat, suits: int, date: datetime.date | None, *, again: bool = False
) -> SavedGame:
    """The player's latest game on that daily, won or not; else a new one."""
    daily = schedule.find(suits, date)
    helps.note_elsewhere(seat.player, daily.deal_id)
    games = Game.objects.filter(player=seat.player, deal=daily.deal, kind=Kind.DAILY)
    game = _latest(seat, games)
    if game and (again or not game.record.finished):
        # A merge can leave several unfinished, and a later glance must not hide the real one.
        longest = games.unfinished().order_by(Length("moves").desc(), "-played_at")
        game = _load(seat, longest.values_list("id", flat=True).first())
    if game:
        return game
    for turn in count():
        # The id follows from the player, so two sockets that come at once meet at the primary key.
        name = f"{seat.player} {daily.deal_id} {turn}"
        game_id = hashlib.sha256(name.encode()).hexdigest()[:GAME_ID_LENGTH]
        if not Game.objects.filter(id=game_id).exists():
            with suppress(IntegrityError):
                begin(seat, daily.deal, id=game_id, kind=Kind.DAILY, day=daily.date)
                helps.note_elsewhere(seat.player, daily.deal_id)
        if (game := _load(seat, game_id)) and not game.record.finished:
            break
    assert game
    return game


def play_again(seat: Seat, won: LiveGame) -> SavedGame:
    record = won.record
    # A won game's version never changes, so a resent restart must find the game that it began.
    latest = _load(seat, current_store().last_played(seat.player))
    if latest and latest.record.deal == record.deal and latest.record.started_at is None:
        return latest
    if record.kind is Kind.RACE:
        return new_game_on(seat, record.deal)
    if record.kind is Kind.DAILY:
        return open_daily(seat, won.line.deal.suits, record.day, again=True)
    start = won.line.moves(0, record.start_ply)
    return begin(
        seat, _deal(record.deal), start, kind=record.kind, day=record.day, origin=record.origin
    )


def begin(
    seat: Seat, deal: Deal | Callable[[], Deal], start: Sequence[Move] = (), **fields: Any
) -> SavedGame:
    """A deal that has yet to be drawn is a function, so that a refused player uses none up."""
    with limits.spending(limits.NEW_GAMES, seat.address):
        enrolment.enrol(seat.player, seat.address)
        if not isinstance(deal, Deal):
            deal = deal()
        packed = ""
        if start:
            line = Line.of(parse_deal(deal.cards), start)
            packed, fields = line.packed, fields | actions.table_of(line) | {"start_ply": line.ply}
        game = SavedGame(
            assisted.inherit(fresh_record(seat.player, deal, **fields)), deal.cards, packed
        )
        if not current_store().add(game):
            # Deleted or merged this very moment, which the next try is told.
            raise Unavailable("the player has gone")
    return game


def _open_deal(seat: Seat, deal: Deal) -> SavedGame:
    if deal.is_contested and deal.shelf == Shelf.DAILY:
        return open_daily(seat, deal.suits, deal.daily.date)
    if deal.is_contested:
        raise Refusal("coach_closed", messages.DEAL_IN_RACE)
    # Only looking at a link must not push the game in progress off the front page.
    game = _latest(
        seat, Game.objects.unfinished().filter(deal=deal, kind__in=kinds_with("counted"))
    )
    return game or begin(seat, deal, played_at=NEVER)


def _front_page_games() -> GameQuerySet:
    return Game.objects.filter(kind__in=kinds_with("front_page"))


def _latest(seat: Seat, games: GameQuerySet) -> SavedGame | None:
    return _load(seat, games.filter(player=seat.player).latest_id())


def _load(seat: Seat, game_id: str | None) -> SavedGame | None:
    game = current_store().load(seat.player, game_id) if game_id else None
    return game if game and game.record.status is not Status.GIVEN_UP else None


def _deal(code: str) -> Deal:
    deal = lookup.find(code)
    if deal is None:
        raise Refusal("not_found", messages.NO_DEAL)
    return deal


def _draw(player: str, suits: int, difficulty: Difficulty) -> Deal:
    if difficulty is Difficulty.RANDOM:
        return lookup.shuffle(suits)
    deal = bank.draw(player, suits, difficulty)
    if deal is None:
        raise Refusal("unavailable", messages.BANK_EMPTY, reason="bank_empty")
    return deal


def _newcomers_deal(player: str, suits: int) -> Deal:
    return bank.draw(player, suits, Difficulty.EASY) or lookup.shuffle(suits)
