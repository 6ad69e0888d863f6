"""How a race stands. Reading it changes nothing."""

import math
from dataclasses import dataclass
from datetime import datetime

from game.engine.states import Status
from game.models import Game, Phase, Race, Racer
from game.models.names import shown_name
from game.models.race import TIME_LIMIT
from game.services.play.furthest import reach_of
from game.services.races import absence
from game.services.races.places import finishing_order
from game.store.current import current_store
from game.store.record import Record, moment


@dataclass(frozen=True)
class Progress:
    """All that racers learn of one another. The figures are those of the furthest table."""

    status: Status
    runs: int
    hidden: int
    stock: int
    score: int
    # The time of a win.
    ms: int | None
    # A `Cutoff`, if the race ended the game.
    cutoff: str | None
    hints: int


@dataclass(frozen=True)
class Standing:
    id: int
    name: str
    connected: bool
    host: bool
    place: int | None
    # Won in time.
    finished: bool
    progress: Progress | None
    # Once the race has ended.
    replay: str | None


@dataclass(frozen=True)
class Standings:
    race: Race
    racers: list[Standing]
    # When the race ends unless an absent racer comes back.
    closes_at: datetime | None
    # In a lobby, the race whose rematch this is.
    previous: Race | None

    @property
    def time_is_up_at(self) -> datetime | None:
        return self.race.starts_at and self.race.starts_at + TIME_LIMIT

    @property
    def is_unwon(self) -> bool:
        """It has ended, and nobody finished."""
        return self.race.ended_at is not None and not any(r.finished for r in self.racers)

    @property
    def leader(self) -> Standing | None:
        """Whoever has the first place alone."""
        first = [racer for racer in self.racers if racer.place == 1]
        return first[0] if len(first) == 1 else None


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
    closes_at = absence.deadline(race, racers)
    if closes_at and race.starts_at:
        closes_at = min(closes_at, race.starts_at + TIME_LIMIT)
    previous = None if race.starts_at else Race.objects.filter(rematch=race).first()
    return Standings(race, _rank(race, racers, games), closes_at, previous)


def _rank(
    race: Race, racers: list[Racer], games: dict[int, Record | Game | None]
) -> list[Standing]:
    won_at = {
        racer: moment(game.played_at) if isinstance(game, Record) else game.played_at
        for racer, game in games.items()
        if game and game.status == Status.WON
    }
    finishes = finishing_order(race, racers, won_at)
    if race.ended_at:
        finishes = {racer.pk: racer.finish for racer in racers if racer.finish}
    progress = {racer: _progress(game) for racer, game in games.items() if game}

    def order(racer: Racer) -> tuple[float, ...]:
        made = progress.get(racer.pk)
        if made is None:
            return (math.inf, math.inf)
        return (finishes.get(racer.pk, math.inf), -made.runs, made.hidden, -made.score)

    host = next((racer for racer in racers if racer.connected), None)
    ended = race.phase is Phase.ENDED
    found = []
    for racer in sorted(racers, key=order):
        game = games[racer.pk]
        found.append(
            Standing(
                id=racer.pk,
                name=shown_name(racer.player.name if racer.player else None),
                connected=racer.connected,
                host=racer == host and race.starts_at is None,
                place=1 + sum(order(other) < order(racer) for other in racers) if game else None,
                finished=racer.pk in finishes,
                progress=progress.get(racer.pk),
                replay=game.id if ended and game and game.ply and racer.player else None,
            )
        )
    return found


def _progress(game: Record | Game) -> Progress:
    ms = game.clock_ms if game.status == Status.WON else None
    return Progress(Status(game.status), *reach_of(game), ms, game.cutoff or None, game.hints)
