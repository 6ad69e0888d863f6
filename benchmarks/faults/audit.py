"""Compares what the bots were told with what is stored."""

from collections.abc import Iterable, Iterator, Mapping

from benchmarks.faults.ledger import Ledger
from benchmarks.faults.stored import StoredGame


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
