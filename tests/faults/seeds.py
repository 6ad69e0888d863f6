"""The rows that the shared site begins with. This runs in the site's own shell."""

import json
from datetime import timedelta

from django.contrib.auth.models import Group, User
from django.utils import timezone

from game.models import Daily, Deal, Game, Notice, Player, PlayerGroup, Race, Racer
from game.services.puzzles import days
from tests.support.banks import shelve
from tests.support.crowds import crowded_daily, made_up_game
from tests.support.moderators import client_of


def seed(owner_game, racer_games):
    """Players are named by a game of theirs. Prints what the tests need to know, as JSON."""
    owner, *racers = (Game.objects.get(id=game).player for game in (owner_game, *racer_games))
    daily = crowded_daily(3)
    user = User.objects.create_superuser("ylläpitäjä")
    races = {
        "running": _race([owner, _stranger()], status="playing"),
        "ended": _race([owner, _stranger()], status="given_up", ended_at=timezone.now()),
        "undealt": _race([owner, _stranger()]),
        "overdue": _race([owner, _stranger()], status="playing", ago=timedelta(hours=2)),
        "all done": _race([owner, _stranger()], status="given_up"),
        "three": _race(racers),
    }
    group = PlayerGroup.objects.create()
    group.members.create(player=owner)
    facts = {
        "group": group.code,
        "races": {name: race.code for name, race in races.items()},
        "race_route": races["three"].deal.route,
        "daily_route": Daily.objects.get().deal.route,
        "date": str(daily.date),
        "session": client_of(user).cookies["sessionid"].value,
        "admin_ids": {
            "daily": daily.pk,
            "dailyresult": daily.results.first().pk,
            "deal": Deal.objects.get(games=owner_game).pk,
            "game": owner_game,
            "group": Group.objects.first().pk,
            "notice": Notice.objects.create(text="Huolto", ends_at=timezone.now()).pk,
            "player": owner.public_id,
            "playergroup": group.id,
            "puzzle": days.today().puzzle_id,
            "race": races["running"].code,
            "user": user.pk,
        },
    }
    print(json.dumps(facts))


def _stranger():
    return Player.objects.create(key=f"stranger{Player.objects.count()}")


def _race(players, status=None, ago=timedelta(0), ended_at=None):
    """It has begun. Without a status for its games, they are yet to be dealt."""
    began = timezone.now() - ago
    [deal] = shelve(shelf="race")
    Deal.objects.filter(pk=deal.pk).update(contested_until=ended_at or began + timedelta(hours=1))
    race = Race.objects.create(
        suits=1, difficulty="easy", deal=deal, starts_at=began, ended_at=ended_at
    )
    for seat, player in enumerate(players):
        game = None
        if status:
            opening = {"ply": 0, "runs": 0, "score": 500, "stock": 50, "status": status}
            game = made_up_game(f"{race.code}{seat:04}", player=player, deal=deal, **opening)
            game.kind = "race"
            game.save()
        Racer.objects.create(race=race, player=player, game=game, present_until=began)
    return race
