"""Beginning games, and coming back to them."""

import datetime
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Literal

from msgspec import Struct

from game.models import Deal, Difficulty, Game, Kind, Player, Shelf, Status
from game.runtime import limits, messages
from game.runtime.refusal import Refusal
from game.runtime.threads import in_sql
from game.services.dailies import schedule
from game.services.deals import bank, lookup
from game.services.play import actions
from game.services.play.livegame import LiveGame, play_out
from game.services.play.seat import Seat
from game.services.players import own_data
from game.services.races import lobby, running
from game.store.contract import Unavailable
from game.store.record import NEVER, SavedGame, fresh_record, moment, now_ms


class Wish(Struct, frozen=True):
    """Which game a socket asks to begin with. The first that can be had is chosen."""

    game: str | None = None
    deal: str | None = None
    daily: Literal[1, 2, 4] | None = None
    date: datetime.date | None = None
    race: str | None = None
    kind: Literal["casual"] | None = None


async def arrive(seat: Seat, wish: Wish) -> LiveGame:
    game = await seat.open(wish.game)
    with suppress(Refusal):
        if not game and wish.deal:
            game = await _open_deal(seat, await _deal(wish.deal))
        if not game and wish.daily:
            game = await open_daily(seat, wish.daily, wish.date)
        if not game and wish.race:
            game = await running.take_seat(seat, (await in_sql(lobby.find, wish.race)).code)
    return game or await _open_last(seat, wish.kind and Kind(wish.kind))


async def note_visit(seat: Seat) -> None:
    """Play does not wait for SQL, so this comes after the greeting and may fail."""
    with suppress(Unavailable):
        await in_sql(Player.objects.filter(key=seat.player).update, seen_at=moment(now_ms()))


async def sync(seat: Seat, game_id: str | None) -> LiveGame:
    if game_id is None:
        return await _open_last(seat)
    return await seat.act(game_id, None, actions.look)


async def new_game(seat: Seat, suits: int, difficulty: Difficulty) -> LiveGame:
    """Uusi peli, the only way to give a casual game up."""
    old = seat.game
    # The new game comes first: if it cannot be had, the player keeps the old one.
    game = await begin(seat, partial(_draw, seat.player, suits, difficulty))
    if old and old.record.kind is Kind.CASUAL:
        await seat.act_aside(old.record.id, actions.give_up, old)
    return game


async def new_game_on(seat: Seat, deal_code: str) -> LiveGame:
    deal = await _deal(deal_code)
    return await (_open_deal if deal.is_contested else begin)(seat, deal)


async def open_daily(seat: Seat, suits: int, date: datetime.date | None) -> LiveGame:
    """The player's latest game on that daily, won or not; else a new one."""
    daily = await schedule.find(suits, date)
    own = Game.objects.filter(player=seat.player, deal=daily.deal, kind=Kind.DAILY)
    game = await seat.open(await in_sql(own.latest_id))
    return game or await begin(seat, daily.deal, kind=Kind.DAILY, day=daily.date)


async def restart(seat: Seat, game_id: str, version: int) -> LiveGame:
    def unless_won(game: LiveGame, now: int) -> LiveGame:
        return game if game.record.finished else actions.restart(game, now)

    game = await seat.act(game_id, version, unless_won)
    won = game.record
    if won.status is not Status.WON:
        return game
    # A won game's version never changes, so a resent restart must find the game that it began.
    latest = await seat.open_last()
    if latest and latest.record.deal == won.deal and latest.record.started_at is None:
        return latest
    if won.kind is Kind.RACE:
        return await new_game_on(seat, won.deal)
    return await begin(seat, await _deal(won.deal), kind=won.kind, day=won.day)


async def leave(seat: Seat) -> None:
    game = seat.game
    if game and actions.stop_clock(game, now_ms()) is not game:
        await seat.act_aside(game.record.id, actions.stop_clock, game)


async def begin(seat: Seat, deal: Deal | Callable[[], Deal], **fields: Any) -> LiveGame:
    """A deal that has yet to be drawn is a function, so that a refused player uses none up."""
    await limits.spend(limits.NEW_GAMES, seat.address)
    if await in_sql(own_data.find, seat.player) is None:
        if seat.game:
            # Deleted or merged meanwhile. The browser's cookie no longer leads here.
            raise Refusal("not_found", messages.NO_GAME)
        await limits.spend(limits.NEW_PLAYERS, seat.address)
    if not isinstance(deal, Deal):
        deal = await in_sql(deal)
    assisted = Game.objects.filter(player=seat.player, deal=deal, assisted=True)
    record = fresh_record(seat.player, deal, assisted=await in_sql(assisted.exists), **fields)
    saved = SavedGame(record, deal.cards, "")
    await seat.store.add(saved)
    seat.game = await play_out(saved)
    return seat.game


async def _open_last(seat: Seat, kind: Kind | None = None) -> LiveGame:
    game = await seat.open_last()
    if game is None or kind not in (None, game.record.kind):
        own = Game.objects.filter(player=seat.player, kind__in=[kind] if kind else Kind.values)
        game = await seat.open(await in_sql(own.latest_id))
    return game or await begin(seat, partial(_newcomers_deal, seat.player))


async def _open_deal(seat: Seat, deal: Deal) -> LiveGame:
    if deal.is_contested and deal.shelf == Shelf.DAILY:
        return await open_daily(seat, deal.suits, deal.daily.date)
    if deal.is_contested:
        raise Refusal("coach_closed", messages.DEAL_IN_RACE)
    own = Game.objects.unfinished().filter(player=seat.player, deal=deal)
    # Only looking at a link must not push the game in progress off the front page.
    game = await seat.open(await in_sql(own.latest_id))
    return game or await begin(seat, deal, played_at=NEVER)


async def _deal(code: str) -> Deal:
    deal = await in_sql(lookup.find, code)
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


def _newcomers_deal(player: str) -> Deal:
    return bank.draw(player, 1, Difficulty.EASY) or lookup.shuffle(1)
