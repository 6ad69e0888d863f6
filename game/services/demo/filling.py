"""Fills a demonstration site with verified deals, past dailies, and games played by bots."""

import asyncio
import datetime
from random import Random

from django.db import transaction
from django.utils import timezone

from game.engine.days import midnight
from game.engine.deal import SUIT_COUNTS, parse_deal
from game.engine.kinds import Kind
from game.engine.line import Line
from game.engine.moves import parse_route
from game.engine.states import GRADES
from game.models import Daily, Deal, Difficulty, Game, Player, Shelf
from game.models.codes import new_game_id
from game.runtime.solvers import SolverPool
from game.runtime.threads import in_background
from game.services.advice import assisted
from game.services.dailies import schedule
from game.services.deals import bank
from game.services.demo.bots import Bot
from game.services.play import actions
from game.services.play.livegame import LiveGame
from game.services.stats import counting
from game.store import rows
from game.store.record import SavedGame, now_ms

# A real player's key is hexadecimal, so none begins like this.
_BOT_KEY = "demo-"
_JINXED = (1, Difficulty.MEDIUM)
_WIN_RATES = {1: 0.6, 2: 0.4, 4: 0.15}
_EASE: dict[str, float] = {Difficulty.EASY: 1.25, Difficulty.MEDIUM: 1, Difficulty.HARD: 0.7}
_DAY_MS = 86_400_000


def has_real_games() -> bool:
    return Game.objects.attempts().exclude(player__key__startswith=_BOT_KEY).exists()


async def verify_deals(days: int) -> None:
    """Solves shuffles until the pool has every kind, and the days have their dailies."""
    solvers = SolverPool(len(SUIT_COUNTS))
    solvers.start()

    async def stock(suits: int) -> None:
        while shelves := await in_background(_wanted, suits, days):
            await bank.try_a_shuffle(solvers, suits, shelves)

    try:
        await asyncio.gather(*map(stock, SUIT_COUNTS))
    finally:
        await solvers.close()


def play(days: int, players: int, rng: Random) -> int:
    """Plays the dailies of the last `days` days, and the pool. Returns the number of games."""
    before = Game.objects.count()
    keys = [f"{_BOT_KEY}{new_game_id()}" for _ in range(players)]
    Player.objects.bulk_create(Player(key=key) for key in keys)
    today, now = timezone.localdate(), now_ms()
    for day in _last(days):
        opened = round(midnight(day).timestamp() * 1000)
        for suits in SUIT_COUNTS:
            if daily := schedule.draw(day, suits):
                crowd = rng.sample(keys, max(1, round(players * rng.uniform(0.35, 0.7))))
                _crowd(daily.deal, crowd, range(opened, min(now, opened + _DAY_MS) + 1), rng, day)
    period = range(now - days * _DAY_MS, now)
    for suits, grade in bank.KINDS:
        pool = Deal.objects.filter(shelf=Shelf.POOL, suits=suits, difficulty=grade)
        for at, deal in enumerate(pool[: _pool_size(suits, grade)]):
            # One deal that nobody wins, and below one cheat, so that there are warnings to see.
            jinxed = (suits, grade) == _JINXED and at == 0
            _crowd(deal, keys, period, rng, jinxed=jinxed)
            pool.filter(code=deal.code).update(times_drawn=deal.times_drawn + len(keys))
    yesterday = today - datetime.timedelta(days=1)
    if daily := Daily.objects.filter(date=yesterday, suits=4).first():
        noon = round(midnight(yesterday).timestamp() * 1000) + _DAY_MS // 2
        key = Player.objects.create(key=f"{_BOT_KEY}{new_game_id()}").key
        cheat = Bot(_begin(daily.deal, key, noon, yesterday), rng, 150)
        cheat.follow(parse_route(daily.deal.route))
        _store(cheat.game)
    counting.refresh()
    return Game.objects.count() - before


def _last(days: int) -> list[datetime.date]:
    today = timezone.localdate()
    return [today - datetime.timedelta(days=ago) for ago in reversed(range(days))]


def _pool_size(suits: int, grade: str) -> int:
    # The deal that nobody wins needs enough peers to stand out from.
    return 3 if (suits, grade) == _JINXED else 2


def _wanted(suits: int, days: int) -> dict[str, str]:
    """Draws what dailies it can, and gives the shelf that a new deal of each grade would go to."""
    deals, shelves = Deal.objects.filter(suits=suits), dict[str, str]()
    # Drawn at once, since a running worker takes from the reserve too.
    if not all(schedule.draw(day, suits) for day in _last(days)):
        shelves = dict.fromkeys(GRADES, Shelf.RESERVE)
    for grade in GRADES:
        if deals.filter(shelf=Shelf.POOL, difficulty=grade).count() < _pool_size(suits, grade):
            shelves[grade] = Shelf.POOL
    return shelves


def _crowd(
    deal: Deal,
    keys: list[str],
    period: range,
    rng: Random,
    day: datetime.date | None = None,
    *,
    jinxed: bool = False,
) -> None:
    route, played = parse_route(deal.route), []
    chance = 0 if jinxed else _WIN_RATES[deal.suits] * _EASE[deal.difficulty]
    for key in keys:
        bot = Bot(_begin(deal, key, rng.choice(period), day), rng, rng.randrange(2000, 6000))
        if day is None and rng.random() < 0.1:
            bot.do(assisted.mark)
        if rng.random() < chance:
            bot.follow(route)
        else:
            bot.get_lost(route)
            # As on the site, a daily is only ever left, never given up.
            if day is None and rng.random() < 0.9:
                bot.do(actions.give_up)
        if bot.now <= now_ms():
            played.append(bot.game)
    with transaction.atomic():
        for game in played:
            _store(game)


def _begin(deal: Deal, player: str, at: int, day: datetime.date | None) -> LiveGame:
    kind = Kind.DAILY if day else Kind.CASUAL
    record = rows.fresh_record(player, deal, day=day, kind=kind, played_at=at)
    return LiveGame(record, Line.of(parse_deal(deal.cards)))


def _store(game: LiveGame) -> None:
    rows.insert(SavedGame(game.record, str(game.line.deal), game.line.packed))
    if game.record.finished:
        rows.game_finished.send(Game, record=game.record)
