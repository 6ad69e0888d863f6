"""Many rows at once, made up rather than played, for counting queries and timing them."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from game.engine.deal import shuffled
from game.models import DailyResult, Deal, DealFigures, Game, Player
from game.services.dailies import schedule
from tests.support.banks import shelve

_ZEROS = ("version", "revision", "stock", "left_clock_ms", "undos", "hints", "restarts")


def made_up_game(game_id, **fields):
    now = timezone.now()
    row = dict.fromkeys(_ZEROS, 0) | {"kind": "casual", "status": "won", "ply": 100, "runs": 8}
    row |= {"score": 1200, "clock_ms": 600_000, "started_at": now, "played_at": now}
    return Game(id=game_id, **(row | fields))


def made_up_deal(suits=1, grade="easy", shelf="pool"):
    """Graded, though its route wins nothing."""
    fields = {"verdict": "winnable", "route": "d", "par": 1200, "difficulty": grade}
    return Deal.objects.create(cards=str(shuffled(suits)), suits=suits, shelf=shelf, **fields)


def made_up_figures(deal, players, wins, still_open=0):
    """As if each player had tried the deal once. Returns the deal."""
    DealFigures.objects.create(
        deal=deal,
        **dict.fromkeys(("players", "attempts"), players),
        **dict.fromkeys(("wins", "first_try_wins"), wins),
        **dict.fromkeys(("win_rate", "win_rate_low", "win_rate_high"), wins / players),
        **dict.fromkeys(("undo_share", "hint_share"), 0),
        abandoned=players - wins - still_open,
        still_open=still_open,
        last_played_at=timezone.now(),
    )
    return deal


def crowded_daily(count):
    shelve(shelf="reserve")
    daily = schedule.draw(timezone.localdate(), 1)
    rng, now = Random(0), timezone.now()
    first = Player.objects.count()
    keys = [f"{first + number:012}" for number in range(count)]
    Player.objects.bulk_create(Player(key=key) for key in keys)
    Game.objects.bulk_create(
        made_up_game(
            key,
            player_id=key,
            deal=daily.deal,
            kind="daily",
            played_at=now - timedelta(seconds=rng.randrange(86_400)),
        )
        for key in keys
    )
    DailyResult.objects.bulk_create(
        DailyResult(
            daily=daily,
            player_id=key,
            game_id=key,
            score=round(1215 - rng.gammavariate(3, 15)),
            ms=rng.randrange(200_000, 2_000_000),
            helps=(helps := rng.randrange(20)),
            flawless=not helps,
        )
        for key in keys
    )
    return daily
