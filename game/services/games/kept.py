"""The worker's job: moves that were kept from a contest become practice games when it closes."""

import logging
from datetime import timedelta

import msgspec
from django.utils import timezone

from game.engine.errors import Malformed
from game.models import KeptBatch
from game.runtime.refusal import Refusal
from game.runtime.threads import in_background
from game.services.games.catching_up import CatchingUp
from game.services.play.base import Base
from game.services.play.batch import Batch
from game.services.play.clock import Timing
from game.services.play.seat import Seat

logger = logging.getLogger(__name__)


async def open_all() -> None:
    """The batch's receipt makes it safe for two workers, and after a crash."""
    for kept in await in_background(_due):
        ago_ms = (timezone.now() - kept.kept_at) // timedelta(milliseconds=1)
        batch = Batch(kept.commands.split(), kept.id, timing=Timing(0, 0, ago_ms))
        base = msgspec.convert(kept.base | {"start_ply": 0}, Base)
        # Each player's own limits, in place of an address's.
        seat = Seat(kept.player_id, kept.player_id)
        try:
            await CatchingUp(seat, batch, kept.id, base=base, deal=kept.deal_id).run()
        except (Refusal, Malformed) as error:
            if isinstance(error, Refusal) and error.code != "illegal":
                continue
            logger.warning("Kept moves were against the rules: %s", error)
        await in_background(kept.delete)


def _due() -> list[KeptBatch]:
    return list(KeptBatch.objects.exclude(deal__contested_until__gt=timezone.now()))
