from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from game.engine.deal import parse_deal
from game.engine.line import Line
from game.engine.moves import unpack
from game.models import Daily, DailyResult, DealFigures, Game, Player
from game.runtime.threads import in_sql
from game.services.deals import bank
from game.services.demo import filling
from tests.support.banks import shelve
from tests.support.crowds import made_up_game


@pytest.fixture
def stocked(transactional_db, time):
    """With these, the command has nothing to solve."""
    for suits, grade in bank.KINDS:
        shelve(3, suits, grade)
        shelve(1, suits, grade, "reserve")


def test_the_bots_games_replay_to_what_is_stored(stocked):
    count = filling.play(days=2, players=4, rng=Random(0))
    games = Game.objects.select_related("deal")
    for game in games:
        position = Line.of(parse_deal(game.deal.cards), unpack(game.moves)).position_at(game.ply)
        assert (position.score, position.won) == (game.score, game.status == "won")
        assert game.started_at <= game.played_at <= timezone.now()
    assert {game.status for game in games} == {"won", "given_up", "playing"}
    assert Daily.objects.count() == 6
    assert DailyResult.objects.count() == games.filter(kind="daily", status="won").count() > 0
    assert sum(DealFigures.objects.values_list("attempts", flat=True)) == count
    assert not filling.has_real_games()


@pytest.mark.parametrize("forgotten", [False, True])
def test_bots_join_real_games_only_when_asked(stocked, forgotten):
    player = None if forgotten else Player.objects.create(key="0" * 32)
    made_up_game("real", deal=shelve()[0], player=player).save()
    small = ("fill_demo", "--days=2", "--players=1")
    with pytest.raises(CommandError, match="People have played"):
        call_command(*small)
    assert (Game.objects.count(), Daily.objects.count()) == (1, 0)
    call_command(*small, "--mix-with-real-games")
    assert Game.objects.count() > 1


async def test_the_demos_dailies_are_drawn_before_a_worker_can_empty_the_reserve(stocked):
    await filling.verify_deals(days=3)
    assert await in_sql(Daily.objects.count) == 9


def test_a_demo_needs_days_and_players():
    with pytest.raises(CommandError, match="at least 1"):
        call_command("fill_demo", "--days=0")
