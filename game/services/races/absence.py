"""When a race stops waiting for racers who are not there."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.utils import timezone

from game.models import Race, Racer
from game.runtime import news
from game.store.current import current_store
from game.store.record import moment

GRACE = timedelta(minutes=2)
# Nobody is waiting for the results, and the whole party may be behind one failing router.
GRACE_FOR_ALL = timedelta(minutes=10)


def deadline(race: Race, racers: Sequence[Racer]) -> datetime | None:
    """None while someone who is still playing is there."""
    playing = [racer for racer in racers if racer.is_playing]
    if race.deserted_at is None or not playing or any(racer.connected for racer in playing):
        return None
    return race.deserted_at + (GRACE if any(racer.is_done for racer in racers) else GRACE_FOR_ALL)


def note(race: Race, racers: Sequence[Racer]) -> None:
    """The wait begins when the absence is noticed, so a stopped server uses none of it up."""
    playing = [racer for racer in racers if racer.is_playing]
    since = race.deserted_at
    if not playing or any(racer.connected for racer in playing):
        since = None
    elif since is None or _last_seen(playing) > since:
        since = timezone.now()
    if since != race.deserted_at:
        # Of several processes that notice at once, the first sets the time.
        Race.objects.filter(code=race.code, deserted_at=race.deserted_at).update(deserted_at=since)
        race.deserted_at = since
        news.announce(news.race_topic(race.code))


def _last_seen(playing: Sequence[Racer]) -> datetime:
    """A move counts too, since a game can be played without watching its race."""
    rows = [racer.game for racer in playing if racer.game]
    live = current_store().peek([(row.player_id or "", row.id) for row in rows])
    return max(
        *(racer.present_until for racer in playing),
        *(row.played_at for row in rows),
        *(moment(game.record.played_at) for game in live.values()),
    )
