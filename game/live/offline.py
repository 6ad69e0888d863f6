"""The answers to the commands that offline play is made of."""

from game.live import commands, replies
from game.live.game_state import GameState
from game.live.visit import Visit
from game.services.offline import catching_up
from game.services.offline.timing import Timing
from game.services.play.livegame import LiveGame


async def unseal(visit: Visit, game: LiveGame, *, seen: bool) -> replies.Unsealed:
    if not seen:
        await visit.seals.require_open(game.record)
    return replies.unsealed(game, sealed=not await visit.seals.is_open(game.record))


async def catch_up(visit: Visit, sent: commands.CatchUp) -> replies.CaughtUp:
    batch = catching_up.Batch(
        id=sent.batch,
        game=sent.game,
        version=sent.version,
        offset=sent.offset,
        commands=sent.commands.split(),
        timing=None if sent.ms is None else Timing(sent.ms, sent.left_ms, sent.ago_ms),
        base=sent.base,
        deal=sent.deal,
        owner=sent.owner or "",
    )
    done = await catching_up.catch_up(visit.seat, visit.seals, batch)
    return replies.CaughtUp(done.commands, done.in_step, GameState.of(done.game))
