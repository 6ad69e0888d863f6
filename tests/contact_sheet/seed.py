"""Fills a site, inside its own process, with something to show on every page."""

import json
from datetime import timedelta
from functools import partial
from random import Random

from django.db.models import Count, Q
from django.utils import timezone

from game.engine.deal import SUIT_COUNTS, parse_deal
from game.engine.kinds import Kind
from game.engine.line import Line
from game.engine.moves import parse_route, unpack
from game.engine.states import GRADES, Status
from game.models import DailyResult, Game, Player, PlayerGroup, Race, Racer, Review, Stage
from game.models.codes import new_game_id
from game.services.demo import filling
from game.services.play import actions
from game.services.play.seat import act_now
from game.services.players.identity import COOKIE_NAME, player_key
from game.services.races import lobby, running
from game.services.review.queue import columns_of
from game.solver.review.game import review
from tests.support.banks import shelve

TOKEN = "1." + "c" * 43
# A racer of its own, since a running race would show on all of the other player's pages.
RACER_TOKEN = "1." + "r" * 43
DAYS = 3
PLAYERS = 8


def seed():
    """Prints the addresses that depend on what was made."""
    own, new = Player.objects.get_or_create(key=player_key(TOKEN))
    if new:
        _play(own)
    Race.objects.filter(Q(ended_at=None) | Q(racers__player=player_key(RACER_TOKEN))).delete()
    waiting = Race.objects.create(suits=2, difficulty="medium")
    for player in (own, *Player.objects.exclude(key=own.key)[:2]):
        lobby.enter(player.key, "", waiting.code)
    waiting.racers.update(present_until=timezone.now() + timedelta(hours=1))
    win = own.games.filter(status=Status.WON, kind=Kind.CASUAL, assisted=False).latest("played_at")
    daily = DailyResult.objects.filter(player=own).latest("daily__date").daily
    made = {
        "cookie": {"name": COOKIE_NAME, "value": TOKEN},
        "group": _group(own, waiting).code,
        "lobby": waiting.code,
        "race": Race.objects.exclude(ended_at=None).get().code,
        "racer": {"name": COOKIE_NAME, "value": RACER_TOKEN},
        "running": _running_race(),
        "won_daily": f"{daily.date}/{daily.suits}",
        "win": win.id,
        "loss": _reviewed(own).id,
        "deal": win.deal_id,
        "yesterday": str(timezone.localdate() - timedelta(days=1)),
    }
    print(json.dumps(made))


def _group(own, race):
    group, new = PlayerGroup.objects.get_or_create(name="Mökin pasianssikerho")
    if new:
        nicknames = ["Aino", "Eeva 🌻", "Ukki", "", "مريم", "Marja-Liisa Yli-Kauhaluoma"]
        players = (own, *Player.objects.exclude(key=own.key))
        for player, nickname in zip(players, nicknames, strict=False):
            group.members.create(player=player, nickname=nickname)
    group.races.add(race)
    return group


def _running_race():
    """A full race, whose rivals are spread along the deal's route."""
    shelve(shelf="reserve")
    race = Race.objects.create(suits=1, difficulty="easy")
    players = [player_key(RACER_TOKEN), *(new_game_id() for _ in range(lobby.MOST - 1))]
    for player in players:
        lobby.enter(player, "", race.code)
    race.racers.update(present_until=timezone.now() + timedelta(hours=1))
    lobby.start(players[0], race.code)
    Race.objects.filter(code=race.code).update(starts_at=timezone.now())
    running.advance(race.code)
    race.refresh_from_db()
    route = parse_route(race.deal.route)
    for racer, tenths in zip(race.racers.all(), (4, 0, 1, 2, 3, 5, 7, 9), strict=True):
        for move in route[: len(route) * tenths // 10]:
            act_now(racer.player_id, racer.game_id, partial(actions.move, move))
    return race.code


def _reviewed(own):
    """Reviews the finished games in this process, and returns the loss with most mistakes."""
    for game in own.games.exclude(status=Status.PLAYING).filter(review=None):
        line = Line.of(parse_deal(game.deal.cards), unpack(game.moves))
        row = Review(game=game, moves=game.moves, stage=Stage.DONE, final=True, hinted=[])
        row.revealed = True
        row.save()
        Review.objects.filter(game=game).update(**columns_of(row, review(line)))
    losses = own.games.filter(status=Status.GIVEN_UP)
    return max(losses, key=lambda game: len(game.review.findings["mistakes"]))


def _play(own):
    for suits in SUIT_COUNTS:
        shelve(DAYS + 1, suits, shelf="reserve")
        for grade in GRADES:
            shelve(2 if suits == 1 else 1, suits, grade)
    filling.play(DAYS, PLAYERS, Random(1))
    wins = Count("games", filter=Q(games__status=Status.WON))
    best = Player.objects.annotate(wins=wins).latest("wins")
    for model in (Game, DailyResult):
        model.objects.filter(player=best).update(player=own)
    # The bots' games on one deal stand in for a race.
    deal = own.games.filter(kind=Kind.CASUAL, status=Status.WON).earliest("played_at").deal
    now = timezone.now()
    race = Race.objects.create(
        suits=deal.suits, difficulty="easy", deal=deal, starts_at=now, ended_at=now
    )
    games = deal.games.exclude(status=Status.PLAYING).order_by("-runs", "clock_ms")
    for place, game in enumerate(games, start=1):
        finish = place if game.status == Status.WON else None
        Racer.objects.create(
            race=race, player=game.player, game=game, finish=finish, present_until=now
        )
