"""Beginning games, and coming back to them. Each function gives the game to sit down at."""

import datetime
from collections.abc import Callable
from functools import partial
from typing import Any, Concatenate, Literal, ParamSpec, Protocol

from django.db.models.functions import Length
from msgspec import Struct

from game.models import Deal, Difficulty, Game, Kind, Player, Shelf, Status
from game.models.codes import WORKED_DEALS
from game.models.game import GameQuerySet
from game.runtime import limits, messages
from game.runtime.outage import Unavailable
from game.runtime.refusal import Refusal
from game.services import enrolment
from game.services.advice import assisted
from game.services.dailies import schedule
from game.services.deals import bank, lookup
from game.services.play import actions
from game.services.play.aside import act_aside
from game.services.play.livegame import LiveGame
from game.services.races import lobby, running
from game.store.current import current_store
from game.store.record import NEVER, Record, SavedGame, moment, now_ms
from game.store.rows import fresh_record


class Visitor(Protocol):
    player: str
    address: str
    # The game that they have open.
    game: LiveGame | None


P = ParamSpec("P")
Opener = Callable[Concatenate[Visitor, P], SavedGame]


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


def is_of_kind(record: Record, kind: str | None) -> bool:
    """A worked position has its own address, and leaves the player's game on the front page."""
    return kind is None or (record.kind == kind and record.deal not in WORKED_DEALS)


def arrive(visitor: Visitor, wish: Wish) -> SavedGame:
    """For a socket that asks for a deal, a daily or a race."""
    if wish.deal:
        return _open_deal(visitor, _deal(wish.deal))
    if wish.daily:
        return open_daily(visitor, wish.daily, wish.date, again=wish.again)
    game = running.take_seat(visitor.player, lobby.find(wish.race or "").code)
    if game is None:
        raise Refusal("illegal", messages.NOT_RACING)
    return game


def note_visit(player: str) -> None:
    Player.objects.filter(key=player).update(seen_at=moment(now_ms()))


def open_last(visitor: Visitor, kind: str | None = None) -> SavedGame:
    game = _load(visitor, current_store().last_played(visitor.player))
    if game is None or not is_of_kind(game.record, kind):
        game = _latest(visitor, _games_of_kind(kind))
    return game or begin(visitor, partial(_newcomers_deal, visitor.player, 1))


def open_with_suits(visitor: Visitor, suits: int) -> SavedGame:
    """Only looking at a page must not push the game in progress off the front page."""
    game = _latest(visitor, _games_of_kind(Kind.CASUAL).filter(deal__suits=suits))
    return game or begin(visitor, partial(_newcomers_deal, visitor.player, suits), played_at=NEVER)


def new_game(visitor: Visitor, suits: int, difficulty: Difficulty) -> SavedGame:
    """Uusi peli, the only way to give a casual game up."""
    old = visitor.game
    # The new game comes first: if it cannot be had, the player keeps the old one.
    game = begin(visitor, partial(_draw, visitor.player, suits, difficulty))
    if old and old.record.kind is Kind.CASUAL and not old.record.finished:
        act_aside(visitor.player, old.record.id, actions.give_up, old)
    return game


def new_game_on(visitor: Visitor, deal_code: str) -> SavedGame:
    deal = _deal(deal_code)
    return _open_deal(visitor, deal) if deal.is_contested else begin(visitor, deal)


def open_daily(
    visitor: Visitor, suits: int, date: datetime.date | None, *, again: bool = False
) -> SavedGame:
    """The player's latest game on that daily, won or not; else a new one."""
    daily = schedule.find(suits, date)
    games = Game.objects.filter(player=visitor.player, deal=daily.deal, kind=Kind.DAILY)
    game = _latest(visitor, games)
    if game and (again or not game.record.finished):
        # A merge can leave several unfinished, and a later glance must not hide the real one.
        longest = games.unfinished().order_by(Length("moves").desc(), "-played_at")
        game = _load(visitor, longest.values_list("id", flat=True).first())
    return game or begin(visitor, daily.deal, kind=Kind.DAILY, day=daily.date)


def play_again(visitor: Visitor, won: Record) -> SavedGame:
    # A won game's version never changes, so a resent restart must find the game that it began.
    latest = _load(visitor, current_store().last_played(visitor.player))
    if latest and latest.record.deal == won.deal and latest.record.started_at is None:
        return latest
    if won.kind is Kind.RACE:
        return new_game_on(visitor, won.deal)
    return begin(visitor, _deal(won.deal), kind=won.kind, day=won.day)


def begin(
    visitor: Visitor, deal: Deal | Callable[[], Deal], packed: str = "", **fields: Any
) -> SavedGame:
    """A deal that has yet to be drawn is a function, so that a refused player uses none up."""
    with limits.spending(limits.NEW_GAMES, visitor.address):
        enrolment.enrol(visitor.player, visitor.address)
        if not isinstance(deal, Deal):
            deal = deal()
        record = assisted.inherit(fresh_record(visitor.player, deal, **fields))
        game = SavedGame(record, deal.cards, packed)
        if not current_store().add(game):
            # Deleted or merged this very moment, which the next try is told.
            raise Unavailable("the player has gone")
    return game


def _open_deal(visitor: Visitor, deal: Deal) -> SavedGame:
    if deal.is_contested and deal.shelf == Shelf.DAILY:
        return open_daily(visitor, deal.suits, deal.daily.date)
    if deal.is_contested:
        raise Refusal("coach_closed", messages.DEAL_IN_RACE)
    # Only looking at a link must not push the game in progress off the front page.
    game = _latest(visitor, Game.objects.unfinished().filter(deal=deal))
    return game or begin(visitor, deal, played_at=NEVER)


def _games_of_kind(kind: str | None) -> GameQuerySet:
    games = Game.objects.all()
    return games.filter(kind=kind).exclude(deal__in=WORKED_DEALS) if kind else games


def _latest(visitor: Visitor, games: GameQuerySet) -> SavedGame | None:
    return _load(visitor, games.filter(player=visitor.player).latest_id())


def _load(visitor: Visitor, game_id: str | None) -> SavedGame | None:
    game = current_store().load(visitor.player, game_id) if game_id else None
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
