"""How a race stands. Reading it changes nothing."""

import math
from dataclasses import dataclass

from game.models import Game, Phase, Race, Racer, Status
from game.runtime import messages
from game.services.races.places import finishing_order
from game.store.current import current_store
from game.store.record import Record, moment


@dataclass(frozen=True)
class Progress:
    """All that racers learn of one another."""

    status: Status
    runs: int
    hidden: int
    stock: int
    score: int
    # The time of a win.
    ms: int | None


@dataclass(frozen=True)
class Standing:
    id: int
    name: str
    connected: bool
    host: bool
    place: int | None
    progress: Progress | None
    # Once the race has ended.
    replay: str | None


@dataclass(frozen=True)
class Standings:
    race: Race
    racers: list[Standing]


def read(code: str) -> Standings:
    race = Race.objects.select_related("rematch").get(code=code)
    racers = list(race.racers.select_related("player", "game").defer("game__moves"))
    # A row lags behind the live game until it is final.
    playing = [
        (r.player_id, r.game.id) for r in racers if r.player_id and r.game and r.game.is_open
    ]
    live = current_store().peek(playing)
    games: dict[int, Record | Game | None] = {
        racer.pk: live[racer.game_id].record if racer.game_id in live else racer.game
        for racer in racers
    }
    return Standings(race, _rank(race, racers, games))


def _rank(
    race: Race, racers: list[Racer], games: dict[int, Record | Game | None]
) -> list[Standing]:
    won_at = {
        racer: moment(game.played_at) if isinstance(game, Record) else game.played_at
        for racer, game in games.items()
        if game and game.status == Status.WON
    }
    finishes = finishing_order(race, racers, won_at)

    def order(racer: Racer) -> tuple[float, ...]:
        game = games[racer.pk]
        if game is None:
            return (math.inf, math.inf)
        finish = racer.finish if race.ended_at else finishes.get(racer.pk)
        return (finish or math.inf, -game.runs, game.hidden, -game.score)

    host = next((racer for racer in racers if racer.connected), None)
    ended = race.phase is Phase.ENDED
    found = []
    for racer in sorted(racers, key=order):
        game = games[racer.pk]
        found.append(
            Standing(
                id=racer.pk,
                name=racer.player.name if racer.player else messages.NAMELESS,
                connected=racer.connected,
                host=racer == host and race.starts_at is None,
                place=1 + sum(order(other) < order(racer) for other in racers) if game else None,
                progress=_progress(game) if game else None,
                replay=game.id if ended and game and game.ply and racer.player else None,
            )
        )
    return found


def _progress(game: Record | Game) -> Progress:
    ms = game.clock_ms if game.status == Status.WON else None
    return Progress(Status(game.status), game.runs, game.hidden, game.stock, game.score, ms)
