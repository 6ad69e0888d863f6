"""Which service answers which command."""

from collections.abc import Coroutine
from functools import partial
from typing import assert_never

from msgspec.structs import replace

from game.engine.moves import parse_move
from game.live import commands, offline, replies
from game.live.feeds.board import BoardFeed
from game.live.feeds.race import RaceFeed
from game.live.replies import Message
from game.live.visit import Visit
from game.models import Racer
from game.services import branching, opening
from game.services.advice import hints
from game.services.dailies import schedule
from game.services.offline import spares
from game.services.play import actions
from game.services.play.livegame import LiveGame
from game.services.players import own_data
from game.services.races import lobby, running

Later = Coroutine[None, None, Message]

_PLAIN_ACTIONS: dict[type, actions.Action] = {
    commands.Undo: actions.undo,
    commands.Redo: actions.redo,
    commands.Pause: actions.pause,
    commands.Resume: actions.resume,
}
_RACE_STEPS = {
    commands.Start: lobby.start,
    commands.Resign: running.resign,
}


async def answer(visit: Visit, command: commands.AnyCommand) -> Message | Later:
    """The reply, or for a search the promise of one. Raises `Refusal` or `Unavailable`."""
    seat = visit.seat
    match command:
        case commands.CatchUp():
            return await offline.catch_up(visit, command)
        case commands.Move():
            move = partial(actions.move, parse_move(command.move))
            return replies.state(await _act(visit, command, move))
        case commands.Undo() | commands.Redo() | commands.Pause() | commands.Resume():
            return replies.state(await _act(visit, command, _PLAIN_ACTIONS[type(command)]))
        case commands.Goto():
            return replies.state(await _act(visit, command, partial(actions.goto, command.ply)))
        case commands.Restart():
            game = await _act(visit, command, actions.restart_unless_over)
            if game.record.finished:
                game = await visit.open(opening.play_again, game.record)
            return replies.state(game)
        case commands.Tick():
            if command.game is None:
                return replies.Ok()
            action = actions.stop_clock if command.hidden else actions.tick
            return replies.ticked(await seat.act(command.game, None, action))
        case commands.Sync():
            if command.game is None:
                return replies.state(await visit.open_last())
            return replies.state(await seat.act(command.game, None, actions.look))
        case commands.New():
            if command.suits:
                game = await visit.open(opening.new_game, command.suits, command.difficulty)
            else:
                game = await visit.open(opening.new_game_on, command.deal or "")
            return replies.state(game)
        case commands.Unseal():
            game = await seat.act(command.game, None, actions.look)
            return await offline.unseal(visit, game, seen=command.seen)
        case commands.Spares():
            return replies.Spares(
                *await visit.run(
                    spares.fetch, seat.player, seat.address, command.wanted, command.held
                )
            )
        case commands.Options():
            return replies.Options(
                await visit.run(own_data.options_of, seat.player, command.options)
            )
        case commands.Hint():
            game = await _act(visit, command, actions.count_hint)
            if not visit.hinter.is_free:
                return replies.hint(command.version, await hints.light_hint(game.line))
            # Contests keep the light hint, so that they measure people.
            advising = visit.hinter.advise(game, partial(visit.seals.is_open, game.record))
            return _hint(command.version, advising)
        case commands.Outlook():
            outlook = await hints.give_outlook(seat, command.game, command.version)
            return replies.outlook(command.version, outlook)
        case commands.Coach():
            return _verdict(visit, await _act(visit, command, actions.look))
        case commands.Retrace():
            return _turning_point(visit, await _act(visit, command, actions.look))
        case commands.Branch():
            game = await _act(visit, command, actions.look)
            return replies.state(await visit.open(branching.from_table, game, command.ply))
        case commands.Daily():
            return replies.state(await visit.open(opening.open_daily, command.suits, command.date))
        case commands.Watch():
            daily = await visit.run(schedule.find, command.suits, command.date)
            return await visit.watcher.watch(BoardFeed(daily))
        case commands.Unwatch():
            visit.watcher.leave(BoardFeed)
            return replies.Ok()
        case commands.Race():
            host = await visit.run(
                lobby.create, seat.player, seat.address, command.suits, command.difficulty
            )
            return await _in_race(visit, host)
        case commands.Join():
            racer = await visit.run(lobby.enter, seat.player, seat.address, command.race)
            return await _in_race(visit, racer)
        case commands.Start() | commands.Resign():
            racer = await visit.run(_RACE_STEPS[type(command)], seat.player, command.race)
            return await _in_race(visit, racer)
        case _:
            assert_never(command)


async def _act(visit: Visit, command: commands.OnVersion, action: actions.Action) -> LiveGame:
    return await visit.seat.act(command.game, command.version, action)


async def _hint(version: int, advising: hints.Advising) -> Message:
    return replies.hint(version, await advising)


async def _verdict(visit: Visit, game: LiveGame) -> Message:
    return replies.verdict(game, await visit.coach.judge(game))


async def _turning_point(visit: Visit, game: LiveGame) -> Message:
    return replies.turning_point(game, await visit.coach.retrace(game))


async def _in_race(visit: Visit, racer: Racer) -> Message:
    return replace(await visit.watcher.watch(RaceFeed(racer.race_id)), you=racer.pk)
