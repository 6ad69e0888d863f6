"""Compares what the bots were told with what is stored."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import permutations

from benchmarks.faults.ledger import GroupLedger, Ledger, RaceLedger
from benchmarks.faults.stored import StoredGame, StoredGroup, StoredRace


def audit(ledgers: Iterable[Ledger], stored: Mapping[str, StoredGame]) -> list[str]:
    told = {ledger.game: ledger for ledger in ledgers}
    problems = [
        f"{game}: {problem}"
        for game, ledger in told.items()
        for problem in _compare(ledger, stored.get(game))
    ]
    # A game whose dealing was never answered may be left behind, but only untouched.
    strays = [game for game, row in stored.items() if game not in told and (row.line or row.won)]
    return problems + [f"{game}: played by nobody" for game in strays]


def audit_races(ledgers: Iterable[RaceLedger], stored: Mapping[str, StoredRace]) -> list[str]:
    told = {ledger.code: ledger for ledger in ledgers}
    problems = [
        f"{code}: {problem}"
        for code, ledger in told.items()
        for problem in _compare_race(ledger, stored.get(code))
    ]
    return problems + [f"{code}: a race made twice" for code in stored if code not in told]


def audit_groups(ledgers: Iterable[GroupLedger], stored: Mapping[str, StoredGroup]) -> list[str]:
    told = {
        ledger.code: StoredGroup(ledger.name, list(ledger.members.items()), ledger.reports)
        for ledger in ledgers
    }
    return [
        f"{code}: the group should be {told.get(code)}, and is {stored.get(code)}"
        for code in sorted({*told, *stored})
        if told.get(code) != stored.get(code)
    ]


def _compare_race(ledger: RaceLedger, row: StoredRace | None) -> Iterator[str]:
    if row is None:
        yield "the race is lost"
        return
    if len(row.racers) != ledger.racers:
        yield f"{len(row.racers)} racers of {ledger.racers}"
    wins, places = ledger.wins, {game or "": place for game, place in row.racers if place}
    if places.keys() != wins.keys() or sorted(places.values()) != list(range(1, len(wins) + 1)):
        yield "the places are not the winners'"
    elif any(
        wins[first].answered_at < wins[second].sent_at and places[first] > places[second]
        for first, second in permutations(wins, 2)
    ):
        yield "a later win took an earlier place"
    if row.ended != (len(wins) == ledger.racers):
        yield "it ended too soon" if row.ended else "it never ended"


def _compare(ledger: Ledger, row: StoredGame | None) -> Iterator[str]:
    if row is None:
        yield "the game is lost"
        return
    if row.version != ledger.version:
        ahead = row.version - ledger.version
        yield f"{ahead} commands applied twice" if ahead > 0 else f"{-ahead} commands lost"
    if (row.line, row.undos) != (ledger.line, ledger.undos):
        yield "the moves differ"
    if row.won != ledger.won:
        yield "the win is lost" if ledger.won else "a win that nobody was told of"
    if row.results != (ledger.won and ledger.ranked):
        yield f"{row.results} daily results"
