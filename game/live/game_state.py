"""A game as the protocol shows it. It never holds a hidden card."""

import datetime
from operator import attrgetter

from msgspec import UNSET, Struct, UnsetType

from game.engine.kinds import Kind
from game.engine.rules import legal_moves
from game.engine.states import Status
from game.engine.view import visible
from game.runtime import addresses
from game.services.play import clock
from game.services.play.livegame import LiveGame

_name, _place = attrgetter("name"), attrgetter("place")


class Clock(Struct, frozen=True, gc=False):
    ms: int
    running: bool

    @classmethod
    def of(cls, game: LiveGame) -> "Clock":
        return cls(clock.reading_now(game.record), game.record.ticked_at is not None)


class Column(Struct, frozen=True, gc=False):
    hidden: int
    cards: list[str]


class GameState(Struct, frozen=True, kw_only=True, gc=False):
    id: str
    version: int
    deal: str
    suits: int
    difficulty: str
    verified: bool
    par: int | None
    assisted: bool
    kind: Kind
    date: datetime.date | None
    race: str | None
    start_ply: int
    origin: str | None
    status: Status
    columns: list[Column]
    ids: list[list[int]]
    stock: int
    completed: list[str]
    completed_ids: list[list[int]]
    score: int
    ply: int
    plies: int
    legal: list[str] | UnsetType
    clock: Clock
    left_ply: int | None
    undos: int
    hints: int
    restarts: int
    # Counted only in contests. The lists let a browser go on counting by itself.
    helps: int
    hinted: tuple[int, ...]
    peeked: list[int]

    @classmethod
    def of(cls, game: LiveGame, *, with_legal: bool) -> "GameState":
        record, line = game
        view = visible(line.position)
        legal = legal_moves(line.position) if with_legal and record.status is Status.PLAYING else []
        contest = record.purpose.contest
        return cls(
            id=record.id,
            version=record.version,
            deal=record.deal,
            suits=line.deal.suits,
            difficulty=record.difficulty,
            verified=record.par is not None,
            par=record.par,
            assisted=record.assisted,
            kind=record.kind,
            date=record.day if contest else None,
            race=record.race if contest else None,
            start_ply=record.start_ply,
            origin=addresses.to_show(record.origin) if record.origin else None,
            status=record.status,
            columns=[Column(hidden, [*map(_name, up)]) for hidden, up in view.columns],
            ids=[[*map(_place, up)] for _, up in view.columns],
            stock=view.stock,
            completed=[run[0].suit for run in view.completed],
            completed_ids=[[*map(_place, run)] for run in view.completed],
            score=view.score,
            ply=record.ply,
            plies=record.plies,
            legal=[str(move) for move in legal] if with_legal else UNSET,
            clock=Clock.of(game),
            left_ply=record.left_ply,
            undos=record.undos,
            hints=record.hints,
            restarts=record.restarts,
            helps=record.helps if contest else 0,
            hinted=record.hinted if contest else (),
            peeked=sorted(record.peeked) if contest else [],
        )
