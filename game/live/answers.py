"""Which service answers which command."""

from collections.abc import Coroutine
from functools import partial
from typing import assert_never

from game.engine.moves import parse_move
from game.live import commands, replies
from game.live.feeds.board import BoardFeed
from game.live.feeds.feed import Watcher
from game.live.feeds.race import RaceFeed
from game.live.replies import Message
from game.models import Racer
from game.services import opening
from game.services.advice import coach, hints
from game.services.dailies import schedule
from game.services.play import actions
from game.services.play.livegame import LiveGame
from game.services.play.seat import Seat
from game.services.races import lobby, running

Later = Coroutine[None, None, Message]

_PLAIN_ACTIONS: dict[type, actions.Action] = {
    commands.Undo: actions.undo,
    commands.Redo: actions.redo,
    commands.Pause: actions.pause,
    commands.Resume: actions.resume,
}


async def answer(seat: Seat, watcher: Watcher, command: commands.AnyCommand) -> Message | Later:
    """The reply, or for a search the promise of one. Raises `Refusal` or `Unavailable`."""
    match command:
        case commands.Move():
            return await _act(seat, command, partial(actions.move, parse_move(command.move)))
        case commands.Undo() | commands.Redo() | commands.Pause() | commands.Resume():
            return await _act(seat, command, _PLAIN_ACTIONS[type(command)])
        case commands.Goto():
            return await _act(seat, command, partial(actions.goto, command.ply))
        case commands.Restart():
            return replies.state(await opening.restart(seat, command.game, command.version))
        case commands.Tick():
            if command.game is None:
                return {"type": "ok"}
            action = actions.stop_clock if command.hidden else actions.tick
            return replies.ticked(await seat.act(command.game, None, action))
        case commands.Sync():
            return replies.state(await opening.sync(seat, command.game))
        case commands.New():
            if command.suits:
                return replies.state(
                    await opening.new_game(seat, command.suits, command.difficulty)
                )
            return replies.state(await opening.new_game_on(seat, command.deal or ""))
        case commands.Hint():
            hint = await hints.give_hint(seat, command.game, command.version)
            return replies.hint(command.version, hint)
        case commands.Outlook():
            outlook = await hints.give_outlook(seat, command.game, command.version)
            return replies.outlook(command.version, outlook)
        case commands.Coach():
            game = await coach.consult(seat, command.game, command.version)
            return _verdict(seat, game)
        case commands.Retrace():
            game = await coach.consult(seat, command.game, command.version)
            return _turning_point(seat, game)
        case commands.Daily():
            return replies.state(await opening.open_daily(seat, command.suits, command.date))
        case commands.Watch():
            return await watcher.watch(BoardFeed(await schedule.find(command.suits, command.date)))
        case commands.Unwatch():
            watcher.leave(BoardFeed)
            return {"type": "ok"}
        case commands.Race():
            racer = await lobby.create(seat.player, seat.address, command.suits, command.difficulty)
            return await _in_race(watcher, racer)
        case commands.Join():
            return await _in_race(watcher, await lobby.join(seat.player, command.race))
        case commands.Start():
            return await _in_race(watcher, await lobby.start(seat.player, command.race))
        case commands.Resign():
            return await _in_race(watcher, await running.resign(seat.player, command.race))
        case _:
            assert_never(command)


async def _act(seat: Seat, command: commands.OnVersion, action: actions.Action) -> Message:
    return replies.state(await seat.act(command.game, command.version, action))


async def _verdict(seat: Seat, game: LiveGame) -> Message:
    return replies.verdict(game, await coach.judge(seat, game))


async def _turning_point(seat: Seat, game: LiveGame) -> Message:
    return replies.turning_point(game, await coach.retrace(seat, game))


async def _in_race(watcher: Watcher, racer: Racer) -> Message:
    return await watcher.watch(RaceFeed(racer.race_id)) | {"you": racer.pk}
