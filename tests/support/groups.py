"""People who use a group's pages, as their browsers would."""

import re

import django.test
from django.utils.html import strip_tags

from game.models import DailyResult, Membership, Player
from game.models.codes import new_game_id
from game.services.players import identity
from tests.support.crowds import made_up_game


class Person(django.test.Client):
    def __init__(self, token=None):
        super().__init__()
        self.token = token or identity.new_token()
        self.key = identity.player_key(self.token)
        self.cookies[identity.COOKIE_NAME] = self.token

    def found(self, **form):
        """The new group's address."""
        return self.post("/porukka/", form).url

    def join(self, link, nickname=""):
        assert self.post(link, {"nickname": nickname}).status_code == 302
        return self

    def do(self, link, deed, **form):
        return self.post(f"{link}asetukset/", {"deed": deed, **form})

    def read(self, address):
        page = self.get(address, follow=True).text
        return " ".join(strip_tags(page.replace("<", " <")).replace("&nbsp;", " ").split())

    def link(self):
        """The current address of their first group."""
        return re.search(r'href="(/porukka/\w+/)"', self.get("/porukka/").text)[1]

    @property
    def member_id(self):
        return Membership.objects.get(player=self.key).mark


def attempt(player, daily, **fields):
    row = {"kind": "daily", "status": "playing", "runs": 0, "hidden": 44} | fields
    game = made_up_game(new_game_id(), player_id=player, deal=daily.deal, **row)
    game.save()
    return game


def win(player, daily, score, ms=600_000, **fields):
    game = attempt(player, daily, status="won", runs=8, hidden=0, score=score)
    fields = {"score": score, "ms": ms, "flawless": False} | fields
    return DailyResult.objects.create(daily=daily, player_id=player, game=game, **fields)


def fill(group, count):
    """Adds so many members, and returns their keys."""
    keys = [new_game_id() for _ in range(count)]
    Player.objects.bulk_create(Player(key=key) for key in keys)
    Membership.objects.bulk_create(Membership(group=group, player_id=key) for key in keys)
    return keys
