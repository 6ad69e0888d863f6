"""A year of a busy site, made up rather than played, with rows as wide as real ones."""

import datetime
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from random import Random
from typing import Any

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from game.engine.days import midnight
from game.engine.deal import SUIT_COUNTS, deck
from game.models import Daily, DailyResult, Deal, Difficulty, Game, Player
from game.models.codes import READABLE
from game.services.deals.bank import PLAYERS_A_DEAL
from game.services.stats import counting

DAYS = 365
# Shares of the games. The rest are on random deals.
BUSIEST, DAILIES, POOL = 0.05, 0.25, 0.5
_WIN_RATES = {1: 0.6, 2: 0.3, 4: 0.08}
_ROUTE = "3>7:2 " * 115

Row = dict[str, Any]


def fill(games: int, key_of: Callable[[int], str] = "{:032}".format) -> Deal:
    """With a tenth as many deals and players. Returns the busiest deal, a daily of today."""
    rng, count = Random(0), games // 10
    dailies = min(DAYS * len(SUIT_COUNTS), count // 10)
    pool = int(games * POOL) // PLAYERS_A_DEAL
    sizes = [int(games * BUSIEST)] + [int(games * DAILIES) // dailies] * (dailies - 1)
    sizes += [PLAYERS_A_DEAL] * pool
    each, extra = divmod(games - sum(sizes), count - len(sizes))
    sizes += [each + (at < extra) for at in range(count - len(sizes))]
    shelves = ["daily"] * dailies + ["pool"] * pool + ["none"] * (count - dailies - pool)
    deals = [_deal(rng, at, shelf) for at, shelf in enumerate(shelves)]
    today, results = timezone.localdate(), list[Row]()
    keys = list(map(key_of, range(count)))
    with transaction.atomic():
        _insert(Deal, deals)
        Player.objects.bulk_create(Player(key=key) for key in keys)
        for at, deal in enumerate(deals[:dailies]):
            day = today - datetime.timedelta(days=at // len(SUIT_COUNTS))
            deal["daily"] = Daily.objects.create(
                date=day, suits=deal["suits"], deal_id=deal["code"]
            )
        _insert(Game, _games(rng, deals, sizes, keys, results))
        _insert(DailyResult, results)
    for start in range(0, count, 500):
        counting.count_deals([deal["code"] for deal in deals[start : start + 500]])
    for ago in range(DAYS):
        counting.count_day(today - datetime.timedelta(days=ago))
    return Deal.objects.get(code=deals[0]["code"])


def win_dailies(keys: list[str], dailies: Iterable[Daily], rng: Random) -> None:
    """Each of these players wins three in four of them."""
    games, results = list[Row](), list[Row]()
    ranked = set(DailyResult.objects.filter(player__in=keys).values_list("daily", "player"))
    for daily in dailies:
        moment = connection.ops.adapt_datetimefield_value(midnight(daily.date))
        for key in keys:
            if rng.random() < 0.75 and (daily.pk, key) not in ranked:
                game_id, ms = f"w{len(games):011}", rng.randrange(200_000, 2_000_000)
                own = {"player_id": key, "score": rng.randrange(1100, 1200)}
                won = {
                    "kind": "daily",
                    "status": "won",
                    "moves": "372" * 120,
                    "ply": 120,
                    "runs": 8,
                }
                times = dict.fromkeys(("started_at", "played_at", "ended_at"), moment)
                game = {"id": game_id, "deal_id": daily.deal_id, "clock_ms": ms, "counted": True}
                games.append(game | own | won | times)
                result = {"daily_id": daily.pk, "game_id": game_id, "ms": ms}
                results.append(result | own | {"helps": rng.randrange(5)})
    with transaction.atomic():
        _insert(Game, games)
        _insert(DailyResult, results)


def _deal(rng: Random, at: int, shelf: str) -> Row:
    suits = SUIT_COUNTS[at % len(SUIT_COUNTS)]
    cards = deck(suits)
    rng.shuffle(cards)
    row = {"code": "".join(rng.choices(READABLE, k=8)), "cards": "".join(cards), "suits": suits}
    if shelf == "none":
        return row
    verified = {"verdict": "winnable", "route": _ROUTE, "par": rng.randrange(1150, 1215)}
    return (
        row
        | verified
        | {"difficulty": rng.choice(Difficulty.grades()), "shelf": shelf, "times_drawn": 100}
    )


def _games(
    rng: Random, deals: list[Row], sizes: list[int], keys: list[str], results: list[Row]
) -> Iterator[Row]:
    """Oldest first, as a real table is, so that one deal's games are not side by side."""
    now, plan = timezone.now().timestamp(), []
    for at, (deal, size) in enumerate(zip(deals, sizes, strict=True)):
        daily = deal.get("daily")
        opened = midnight(daily.date).timestamp() if daily else now - rng.uniform(0, DAYS * 86_400)
        span, first = min(86_400, now - opened), rng.randrange(len(deals))
        plan += [(opened + rng.random() * span, at, (first + n) % len(deals)) for n in range(size)]
    for number, (began, at, player) in enumerate(sorted(plan)):
        deal = deals[at]
        won = rng.random() < _WIN_RATES[deal["suits"]]
        ply = 100 + number % 120 if won else 1 + number % 150
        moment = connection.ops.adapt_datetimefield_value(
            datetime.datetime.fromtimestamp(began, datetime.UTC)
        )
        game: Row = {
            "id": f"{number:012}",
            "player_id": keys[player],
            "deal_id": deal["code"],
            "kind": "daily" if "daily" in deal else "casual",
            "status": "won" if won else "given_up" if number % 4 else "playing",
            "moves": "372" * ply,
            "ply": ply,
            "score": (1300 if won else 500) - ply,
            "stock": 0 if won else 10 * (number % 6),
            "runs": 8 * won,
            "clock_ms": ply * rng.randrange(2000, 9000),
            "undos": number % 3,
            "hints": number % 5 // 3,
            "started_at": moment,
            "played_at": moment,
            "counted": True,
        }
        if won and "daily" in deal:
            result = {"daily_id": deal["daily"].pk, "game_id": game["id"], "ms": game["clock_ms"]}
            results.append(result | {name: game[name] for name in ("player_id", "score")})
        yield game


def _insert(model: type[Model], rows: Iterable[Row]) -> None:
    """Past the ORM, which takes several times as long. What a row omits is default or zero."""
    fields = [field for field in model._meta.fields if not field.auto_created]
    blanks = {}
    for field in fields:
        default = field.get_db_prep_save(field.get_default(), connection)
        blanks[field.attname] = 0 if default is None and not field.null else default
    values = (tuple((blanks | row).values())[: len(fields)] for row in rows)
    columns = ", ".join(connection.ops.quote_name(name) for name in blanks)
    table = f"{model._meta.db_table} ({columns})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in values:
                    copy.write_row(row)
        else:
            marks = ", ".join(["%s"] * len(fields))
            while batch := list(islice(values, 10_000)):
                cursor.executemany(f"INSERT INTO {table} VALUES ({marks})", batch)
