"""Which service answers which command."""

from collections.abc import Coroutine
from functools import partial
from typing import assert_never

from msgspec.structs import replace

from game.live import commands, replies
from game.live.connection import Connection
from game.live.feeds.board import BoardFeed
from game.live.feeds.race import RaceFeed
from game.live.replies import Message
from game.models import Racer
from game.runtime import addresses
from game.services.advice import hints
from game.services.dailies import schedule
from game.services.games import branching, opening, spares
from game.services.games.catching_up import CatchingUp
from game.services.play import actions
from game.services.play.batch import Batch
from game.services.play.clock import Timing
from game.services.play.livegame import LiveGame
from game.services.players import own_data
from game.services.races import lobby, running

Later = Coroutine[None, None, Message]

_RACE_STEPS = {
    commands.Start: lobby.start,
    commands.Resign: running.resign,
}


async def answer(connection: Connection, command: commands.AnyCommand) -> Message | Later:
    """The reply, or for a search the promise of one. Raises `Refusal` or `Unavailable`."""
    seat = connection.seat
    match command:
        case commands.CatchUp():
            return await _catch_up(connection, command)
        case commands.Move() | commands.Undo() | commands.Redo() | commands.Goto():
            return await connection.state(await _play(connection, command))
        case commands.Pause() | commands.Resume():
            return await connection.state(await _play(connection, command))
        case commands.Restart():
            game = await _look(connection, command)
            if game.record.finished:
                return await connection.state(await connection.open(opening.play_again, game))
            return await connection.state(await _play(connection, command))
        case commands.Tick():
            if command.game is None:
                return replies.Ok()
            action = actions.stop_clock if command.hidden else actions.tick
            return replies.ticked(await seat.act(command.game, None, action))
        case commands.Sync():
            if command.game is None:
                return await connection.state(await connection.open_last())
            return await connection.state(await seat.act(command.game, None, actions.look))
        case commands.New():
            if command.suits:
                open_id = seat.game.record.id if seat.game else ""
                old_id = open_id if command.give_up is None else command.give_up
                game = await connection.open(
                    opening.new_game, command.suits, command.difficulty, old_id
                )
            else:
                game = await connection.open(opening.new_game_on, command.deal or "")
            return await connection.state(game)
        case commands.Unseal():
            game = await seat.act(command.game, None, actions.look)
            if not command.seen:
                await seat.seals.require_open(game.record)
            return await connection.unsealed(game)
        case commands.Spares():
            return replies.Spares(
                *await connection.run(
                    spares.fetch, seat.player, seat.address, command.wanted, command.held
                )
            )
        case commands.Options():
            return replies.Options(
                await connection.run(own_data.options_of, seat.player, command.options)
            )
        case commands.Hint():
            game = await _play(connection, command)
            if not connection.hinter.is_free:
                return replies.hint(command.version, await connection.hinter.choose(game))
            # Contests keep the light hint, so that they measure people.
            advising = connection.hinter.advise(game, partial(seat.seals.is_open, game.record))
            return _hint(command.version, advising)
        case commands.Outlook():
            outlook = await hints.give_outlook(seat, command.game, command.version)
            return replies.outlook(command.version, outlook)
        case commands.Coach():
            return _verdict(connection, await _look(connection, command))
        case commands.Retrace():
            return _turning_point(connection, await _look(connection, command))
        case commands.Branch():
            game = await _look(connection, command)
            origin = addresses.to_store("game", game.record.id)
            game = await connection.open(branching.practise, game.line, command.ply, origin)
            return await connection.state(game)
        case commands.Daily():
            return await connection.state(
                await connection.open(opening.open_daily, command.suits, command.date)
            )
        case commands.Watch():
            daily = await connection.run(schedule.find, command.suits, command.date)
            return await connection.watcher.watch(BoardFeed(daily))
        case commands.Unwatch():
            connection.watcher.leave(BoardFeed)
            return replies.Ok()
        case commands.Race():
            host = await connection.run(
                lobby.create, seat.player, seat.address, command.suits, command.difficulty
            )
            return await _in_race(connection, host)
        case commands.Join():
            racer = await connection.run(lobby.enter, seat.player, seat.address, command.race)
            return await _in_race(connection, racer)
        case commands.Start() | commands.Resign():
            racer = await connection.run(_RACE_STEPS[type(command)], seat.player, command.race)
            return await _in_race(connection, racer)
        case _:
            assert_never(command)


async def _play(connection: Connection, command: commands.Play) -> LiveGame:
    batch = Batch([command.word])
    return await connection.seat.change_version(command.game, command.version, batch.play)


async def _look(connection: Connection, command: commands.OnVersion) -> LiveGame:
    return await connection.seat.act(command.game, command.version, actions.look)


async def _catch_up(connection: Connection, sent: commands.CatchUp) -> replies.CaughtUp:
    timing = None if sent.ms is None else Timing(sent.ms, sent.left_ms, sent.ago_ms)
    batch = Batch(sent.commands.split(), sent.batch, sent.offset, timing)
    told = sent.version, sent.base, sent.deal, sent.cards, sent.owner or ""
    done = await CatchingUp(connection.seat, batch, sent.game, *told).run()
    return replies.CaughtUp(done.commands, done.in_step, connection.table(done.game), done.kept)


async def _hint(version: int, advising: hints.Advising) -> Message:
    return replies.hint(version, await advising)


async def _verdict(connection: Connection, game: LiveGame) -> Message:
    return replies.verdict(game, await connection.coach.judge(game))


async def _turning_point(connection: Connection, game: LiveGame) -> Message:
    return replies.turning_point(game, await connection.coach.retrace(game))


async def _in_race(connection: Connection, racer: Racer) -> Message:
    return replace(await connection.watcher.watch(RaceFeed(racer.race_id)), you=racer.pk)
