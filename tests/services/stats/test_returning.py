from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from game.engine.days import midnight
from game.models import Player
from game.runtime.threads import in_sql
from game.services.players import merging, own_data
from game.services.stats import returning
from game.services.stats.returning import Retention
from tests.support.crowds import made_up_deal, made_up_game
from tests.support.games import WIN_ROUTE
from tests.support.local import LocalClient
from tests.support.moderators import client_of


@pytest.fixture
def played(db, time):
    deal = made_up_deal()

    def played(key, *days_ago):
        """At the first and the last second of each day in Helsinki."""
        player = Player.objects.create(key=key)
        for ago in days_ago:
            for second in (0, 86_399):
                began = midnight(timezone.localdate() - timedelta(ago)) + timedelta(seconds=second)
                fields = {"deal": deal, "player": player, "started_at": began}
                made_up_game(f"{key}-{ago}-{second}", **fields).save()
        return player

    return played


def counted():
    returning.count()
    return returning.audience()


def test_the_figures_are_those_worked_out_by_hand(played):
    played("a", 40, 10, 9)
    played("b", 10, 9, 3)
    played("c", 10, 8, 4, 2)
    played("d", 7, 6, 0)
    played("e", 1, 0)
    played("f", 0)
    played("g", 50)
    audience = counted()
    by_age = {ago: (d.players, d.new, d.returning) for ago, d in enumerate(audience.days[::-1])}
    assert [by_age[ago] for ago in (10, 9, 5, 0)] == [(3, 2, 1), (2, 0, 2), (0, 0, 0), (3, 1, 2)]
    # Today is not over, so it counts for neither d's week nor e's day.
    assert (audience.after_day, audience.after_week) == (Retention(3, 2), Retention(2, 1))
    words = " ".join(strip_tags(client_of().get("/admin/").text.replace("<", " <")).split())
    assert "Tänään 3 1 2 14.1. 1 1 0" in words
    assert "Seuraavana päivänä 67 % Uusia 3, joista palasi 2. Luottamusväli 21–94 %" in words
    assert "Viikon päästä 50 %" in words


def test_two_browsers_that_are_merged_become_one_player_who_came_back(played):
    tablet, phone = played("a", 5), played("b", 4)
    assert counted().after_day == Retention(2, 0)
    merging.merge(phone, tablet)
    assert counted().after_day == Retention(1, 1)
    own_data.forget("a")
    assert counted().after_day.share is None


@pytest.mark.parametrize("arrangement", ["embedded"])
async def test_a_player_counts_from_the_first_move(store, time):
    player, _onlooker = await LocalClient().begin(), await LocalClient().begin()
    await player.play(WIN_ROUTE[:1])
    today = (await in_sql(counted)).days[-1]
    assert (today.players, today.new) == (1, 1)
