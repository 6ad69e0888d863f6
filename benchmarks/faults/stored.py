"""What PostgreSQL holds, read past the site's own code."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

import psycopg

from game.engine.moves import unpack


class StoredGame(NamedTuple):
    version: int
    line: list[str]
    undos: int
    won: bool
    results: int


class StoredRace(NamedTuple):
    # Each racer's game and place.
    racers: list[tuple[str | None, int | None]]
    ended: bool


class StoredGroup(NamedTuple):
    name: str
    # Each player and nickname, in the order of joining.
    members: list[tuple[str, str]]
    reports: int


class Database:
    def __init__(self, url: str) -> None:
        self._url = url

    def routes(self) -> dict[str, list[str]]:
        rows = self._query("SELECT code, route FROM game_deal")
        return {code: route.split() for code, route in rows}

    def casual_deals(self) -> list[str]:
        rows = self._query("SELECT code FROM game_deal WHERE shelf = 'pool' ORDER BY cards")
        return [code for (code,) in rows]

    def has_checkpoint_since(self, moment: float) -> bool:
        """Only the worker writes the moves of an unfinished game."""
        query = "SELECT 1 FROM game_game WHERE status = 'playing' AND ply > 0 AND played_at > %s"
        return bool(self._query(query, datetime.fromtimestamp(moment, UTC)))

    def games(self) -> dict[str, StoredGame]:
        rows = self._query(
            """SELECT id, version, moves, ply, undos, status = 'won',
                      (SELECT count(*) FROM game_dailyresult WHERE game_id = game.id)
               FROM game_game game"""
        )
        return {
            game: StoredGame(version, [str(move) for move in unpack(moves)][:ply], *rest)
            for game, version, moves, ply, *rest in rows
        }

    def still_personal(self, games: list[str]) -> list[str]:
        """Those of the games that have an owner or moves."""
        query = "SELECT id FROM game_game WHERE id = ANY(%s) AND (player_id > '' OR moves > '')"
        return [game for (game,) in self._query(query, games)]

    def races(self) -> dict[str, StoredRace]:
        rows = self._query("SELECT code, ended_at IS NOT NULL FROM game_race")
        races = {code: StoredRace([], ended) for code, ended in rows}
        for code, game, place in self._query("SELECT race_id, game_id, finish FROM game_racer"):
            races[code].racers.append((game, place))
        return races

    def groups(self) -> dict[str, StoredGroup]:
        rows = self._query(
            """SELECT id || secret, name,
                      ARRAY(SELECT ARRAY[player_id::text, nickname::text] FROM game_membership
                            WHERE group_id = own.id ORDER BY id),
                      (SELECT count(*) FROM game_groupreport WHERE group_id = own.id)
               FROM game_playergroup own"""
        )
        return {
            code: StoredGroup(name, [tuple(member) for member in members], reports)
            for code, name, members, reports in rows
        }

    def _query(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        with psycopg.connect(self._url) as connection:
            return connection.execute(query, values).fetchall()
