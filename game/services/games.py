"""Beginning games, and coming back to them."""

from game.models import Deal, Difficulty, Game, Status
from game.models.codes import new_game_id
from game.services import actions, bank, deals, messages
from game.services.livegame import LiveGame, play_out
from game.services.refusal import Refusal
from game.services.seat import Seat
from game.store.record import Record, SavedGame, now_ms
from game.store.threads import in_sql


async def arrive(seat: Seat, game_id: str | None = None, deal_code: str | None = None) -> LiveGame:
    """The game that a socket begins with."""
    if game := await seat.open(game_id):
        return game
    if deal_code and (deal := await in_sql(deals.find, deal_code)):
        game = await seat.open(await in_sql(_unfinished_on, deal, seat.player))
        return game or await _begin(seat, deal)
    return await seat.open_last() or await _begin(seat, await in_sql(_newcomers_deal, seat.player))


async def sync(seat: Seat, game_id: str | None) -> LiveGame:
    if game_id is None:
        return await arrive(seat)
    return await seat.act(game_id, None, actions.look)


async def new_game(seat: Seat, suits: int, difficulty: Difficulty) -> LiveGame:
    """Uusi peli, the only way to give a game up."""
    old = seat.game
    # The new game comes first: if it cannot be had, the player keeps the old one.
    if difficulty is Difficulty.RANDOM:
        deal: Deal | None = await in_sql(deals.shuffle, suits)
    else:
        deal = await in_sql(bank.draw, seat.player, suits, difficulty)
    if deal is None:
        raise Refusal("unavailable", messages.BANK_EMPTY, reason="bank_empty")
    game = await _begin(seat, deal)
    if old:
        await seat.act_aside(old.record.id, actions.give_up, old)
    return game


async def new_game_on(seat: Seat, deal_code: str) -> LiveGame:
    deal = await in_sql(deals.find, deal_code)
    if deal is None:
        raise Refusal("not_found", messages.NO_DEAL)
    return await _begin(seat, deal)


async def restart(seat: Seat, game_id: str, version: int) -> LiveGame:
    def unless_won(game: LiveGame, now: int) -> LiveGame:
        return game if game.record.finished else actions.restart(game, now)

    game = await seat.act(game_id, version, unless_won)
    if game.record.status is not Status.WON:
        return game
    # A won game's version never changes, so a resent restart must find the game that it began.
    latest = await seat.open_last()
    if latest and latest.record.deal == game.record.deal and latest.record.started_at is None:
        return latest
    return await new_game_on(seat, game.record.deal)


async def leave(seat: Seat) -> None:
    if seat.game and seat.game.record.ticked_at is not None:
        await seat.act_aside(seat.game.record.id, actions.stop_clock, seat.game)


async def _begin(seat: Seat, deal: Deal) -> LiveGame:
    record = Record(
        id=new_game_id(),
        player=seat.player,
        deal=deal.code,
        difficulty=deal.difficulty,
        par=deal.par,
        assisted=await in_sql(
            Game.objects.filter(player=seat.player, deal=deal, assisted=True).exists
        ),
        played_at=now_ms(),
    )
    saved = SavedGame(record, deal.cards, "")
    await seat.store.add(saved)
    seat.game = await play_out(saved)
    return seat.game


def _newcomers_deal(player: str) -> Deal:
    return bank.draw(player, 1, Difficulty.EASY) or deals.shuffle(1)


def _unfinished_on(deal: Deal, player: str) -> str | None:
    games = Game.objects.unfinished().filter(player=player, deal=deal)
    return games.order_by("-played_at").values_list("id", flat=True).first()
