"""Which service answers which command."""

from functools import partial
from typing import assert_never

from game.engine.moves import parse_move
from game.live import commands, replies
from game.live.replies import Message
from game.services import actions, advice, games
from game.services.seat import Seat

_PLAIN_ACTIONS: dict[type, actions.Action] = {
    commands.Undo: actions.undo,
    commands.Redo: actions.redo,
    commands.Pause: actions.pause,
    commands.Resume: actions.resume,
}


async def answer(seat: Seat, command: commands.AnyCommand) -> Message:
    """Raises `Refusal` or `Unavailable`."""
    match command:
        case commands.Move():
            return await _act(seat, command, partial(actions.move, parse_move(command.move)))
        case commands.Undo() | commands.Redo() | commands.Pause() | commands.Resume():
            return await _act(seat, command, _PLAIN_ACTIONS[type(command)])
        case commands.Goto():
            return await _act(seat, command, partial(actions.goto, command.ply))
        case commands.Restart():
            return replies.state(await games.restart(seat, command.game, command.version))
        case commands.Tick():
            action = actions.stop_clock if command.hidden else actions.tick
            return replies.ticked(await seat.act(command.game, None, action))
        case commands.Sync():
            return replies.state(await games.sync(seat, command.game))
        case commands.New():
            if command.suits:
                return replies.state(await games.new_game(seat, command.suits))
            return replies.state(await games.new_game_on(seat, command.deal or ""))
        case commands.Hint():
            move, dead_end = await advice.give_hint(seat, command.game, command.version)
            text = None if move is None else str(move)
            return {"type": "hint", "version": command.version, "move": text, "dead_end": dead_end}
        case commands.Outlook():
            dead_end = await advice.at_dead_end(seat, command.game, command.version)
            return {"type": "outlook", "version": command.version, "dead_end": dead_end}
        case _:
            assert_never(command)


async def _act(seat: Seat, command: commands.OnVersion, action: actions.Action) -> Message:
    return replies.state(await seat.act(command.game, command.version, action))
