from datetime import date, timedelta

import msgspec
import pytest

from game.engine.moves import pack, parse_route
from game.models import Player, Review
from game.services.dailies import schedule
from game.services.review import crowd, queue
from game.services.stats import grades, luck
from game.solver.review.findings import Findings, Mistake
from tests.support.banks import shelve
from tests.support.crowds import made_up_deal, made_up_figures
from tests.support.groups import Person, attempt, win
from tests.support.moderators import client_of

pytestmark = pytest.mark.usefixtures("db", "time")
TODAY = date(2027, 1, 15)


def daily_of(day, suits=1):
    shelve(suits=suits, shelf="reserve")
    return schedule.draw(day, suits)


def someone():
    person = Person()
    Player.objects.create(key=person.key)
    return person


def dealt_too_soon(daily, ply, skill):
    """A player who follows the winning route that far, and then deals from the stock."""
    person, route = someone(), daily.deal.route.split()
    moves = "".join(map(pack, parse_route(" ".join([*route[:ply], "d"]))))
    game = attempt(person.key, daily, moves=moves, ply=ply + 1)
    mistake = Mistake(ply, "d", route[ply], 0.8, 0.5, next(iter(crowd.Principle)), 2)
    found = Findings(skill, 1, 10, 0.1, [0.8] * (ply + 2), [0] * ply + [0.3], [mistake], [], None)
    fields = {"findings": msgspec.to_builtins(found), "skill": skill, "luck": 0.1}
    Review.objects.create(game=game, moves=moves, stage="done", final=True, **fields)
    return person, game


def test_the_morning_after_shows_ones_review_and_the_commonest_mistake(time):
    daily, page = daily_of(TODAY), f"/paivan-jako/{TODAY}/1/"
    (person, game), *_ = (dealt_too_soon(daily, *each) for each in [(1, 40), (3, 50), (3, 90)])
    for address in (page, f"{page}tulokset/", f"/paivan-jako/{TODAY}/"):
        assert not {"vaikein", "Taito"} & set(person.read(address).split())
        assert f"/lapikaynti/{game.id}/" not in person.get(address).text
    time.shift(timedelta(hours=14))
    told, better = person.read(page), parse_route(daily.deal.route)[3]
    assert f"/lapikaynti/{game.id}/" in person.get(page).text
    assert "Taito 40/100" in told
    assert "Tässä erehtyi 2 pelaajaa (läpikäytyjä pelejä 3)" in told
    assert "Näin pelattiin Nosta nostopakasta" in told
    assert f"riviltä {better.source + 1} riville {better.target + 1}" in told
    assert 'trap">' in Person().get(page).text

    found = crowd.of_deal(daily.deal)
    assert (found.skill, found.luck, sum(found.lost.values())) == pytest.approx((60, 0.1, 0.3))
    assert found.lost[0] == pytest.approx(0.1)
    in_admin = client_of().get(f"/admin/game/deal/{daily.deal_id}/change/").text
    assert "n = 3</small></dt><dd>60</dd>" in in_admin


def test_a_closed_dailys_sample_is_reviewed_before_later_games(time, monkeypatch):
    monkeypatch.setattr(queue, "UNASKED_A_ROUND", 1)
    daily, old = daily_of(TODAY), daily_of(TODAY - timedelta(days=5))
    moves = "".join(map(pack, parse_route(daily.deal.route)))
    game = attempt(someone().key, daily, moves=moves)
    time.shift(timedelta(hours=15))
    attempt(someone().key, old, moves=moves)
    queue.queue_ended()
    assert Review.objects.get().game == game


@pytest.mark.parametrize(
    ("lucky", "others", "knew_cards", "warned"),
    [(3, 3, False, True), (2, 0, False, False), (3, 4, False, False), (3, 0, True, False)],
)
def test_wins_that_are_lucky_on_most_days_are_a_reason_to_look(lucky, others, knew_cards, warned):
    player = someone().key
    for ago in range(lucky + others):
        daily = daily_of(TODAY - timedelta(days=ago + 1), suits=4)
        if ago < lucky:
            game = win(player, daily, 1100).game
            Review.objects.create(game=game, lost_in_win=9, knew_cards=knew_cards)
        else:
            attempt(player, daily)
    assert [each.player.key for each in luck.find()] == [player] * warned
    assert ("ei todiste vilpistä" in client_of().get("/admin/").text) == warned


@pytest.mark.parametrize(
    ("deals", "wins", "verdict", "said"),
    [
        (9, (16, 10, 4), "few", "ei ole vielä tarpeeksi"),
        (10, (16, 10, 4), "agree", "tasot vastaavat tuloksia"),
        (10, (10, 16, 4), "disagree", "väärässä järjestyksessä"),
        (10, (11, 10, 4), "unclear", "ero ei ole vielä selvä"),
    ],
)
def test_the_dashboard_says_whether_the_grades_agree_with_people(deals, wins, verdict, said):
    for grade, won in zip(("easy", "medium", "hard"), wins, strict=True):
        for deal in range(deals):
            made_up_figures(made_up_deal(grade=grade), 20, won + (3 if deal % 2 else -3))
    assert grades.agreement()[0].verdict == verdict
    assert said in client_of().get("/admin/").text
