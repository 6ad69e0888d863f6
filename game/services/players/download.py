"""A copy of everything that is kept of a player, as JSON in pieces of a bounded size."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

from game.engine.moves import format_route, unpack
from game.models import Game, Player, Rehearsal, Review
from game.runtime import limits
from game.services.players import memberships
from game.services.puzzles import tries
from game.store.current import current_store
from game.store.record import SavedGame, moment

FORMAT = 1
GAMES_A_PIECE = 100
# A download counts against the limit once more for so many games, up to the most.
_GAMES_A_COST, _MOST_COST = 1000, 50
_PLAIN = (
    *("id", "kind", "status", "score", "ply", "clock_ms", "undos", "hints", "restarts"),
    "assisted",
)
_TIMES = ("started_at", "played_at", "ended_at")
_FINDINGS = ("asked_at", "winnable_to", "lost_from", "findings", "skill", "luck", "revealed")

_json = partial(json.dumps, cls=DjangoJSONEncoder, ensure_ascii=False)


def pieces(player: Player, address: str) -> Iterator[str]:
    """Raises `Refusal` at once. No query is left open between two pieces."""
    cost = min(_MOST_COST, 1 + player.games.count() // _GAMES_A_COST)
    limits.spend(limits.DOWNLOADS, address, cost)
    return _pieces(player)


def _pieces(player: Player) -> Iterator[str]:
    results = player.results.order_by("daily__date")
    rehearsals = Rehearsal.objects.filter(review__game__player=player)
    about = {
        "format": FORMAT,
        "name": player.name,
        "created_at": player.created_at,
        "seen_at": player.seen_at,
        "options": player.options,
        **memberships.described(player),
        **tries.described(player),
        "rehearsals": list(rehearsals.values("review", "ply", "due_at")),
        "merged_at": list(player.forwardings.order_by("at").values_list("at", flat=True)),
        "kept_from_contests": list(player.kept_batches.values("deal", "kept_at")),
        "races": list(player.races.values("race", "game", "finish")),
        "daily_results": list(results.values("game", "daily__date", "score", "ms", "flawless")),
    }
    # The ids are read first, so that a game played meanwhile is neither missed nor repeated.
    ids = list(player.games.order_by("played_at").values_list("id", flat=True))
    yield _json(about).removesuffix("}") + ', "games": ['
    before = "\n"
    for start in range(0, len(ids), GAMES_A_PIECE):
        if games := _games(player, ids[start : start + GAMES_A_PIECE]):
            yield before + ",\n".join(map(_json, games))
            before = ",\n"
    yield "\n]}\n"


def _games(player: Player, ids: list[str]) -> list[dict[str, Any]]:
    rows = Game.objects.select_related("deal").defer("deal__route").in_bulk(ids)
    games = [rows[each] for each in ids if each in rows and rows[each].player_id == player.key]
    live = current_store().peek([(player.key, game.id) for game in games if game.is_open])
    reviews = {row.pk: _review(row) for row in Review.objects.filter(game__in=ids)}
    return [
        _described(game, live.get(game.id)) | {"review": reviews.get(game.id)} for game in games
    ]


def _review(review: Review) -> dict[str, Any]:
    found = {name: getattr(review, name) for name in _FINDINGS}
    return found | {"moves": format_route(unpack(review.moves))}


def _described(row: Game, live: SavedGame | None) -> dict[str, Any]:
    found = {name: getattr(live.record if live else row, name) for name in (*_PLAIN, *_TIMES)}
    if live:
        found |= {name: moment(found[name]) for name in _TIMES if found[name] is not None}
    route = format_route(unpack(live.packed if live else row.moves))
    deal = row.deal
    return found | {
        "deal": deal.code,
        "suits": deal.suits,
        "moves": None if deal.is_contested else route,
    }
