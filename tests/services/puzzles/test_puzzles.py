import io
import json
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone
from PIL import Image

from benchmarks.puzzles import settling
from game.engine.deal import shuffled
from game.models import Deal, Player, Puzzle, PuzzleRating, PuzzleResult, PuzzleTry, Review
from game.models.codes import new_game_id
from game.services.players import download, merging, own_data
from game.services.puzzles import days, shipped, stock
from game.services.review import rehearsals
from tests.support.crowds import made_up_game
from tests.support.groups import Person
from tests.support.moderators import client_of, logged, make_staff
from tests.support.puzzles import first, report, solve, standing

pytestmark = pytest.mark.django_db
HOUR_MS = 3_600_000


@pytest.fixture(autouse=True)
def _few(monkeypatch):
    """Storing them all would take most of each test's time."""
    few = shipped.read()[:150]
    monkeypatch.setattr(shipped, "read", lambda: few)


def figures(puzzle):
    row = Puzzle.objects.get(id=puzzle.id)
    return row.tries, row.solves, (row.rating > puzzle.rating) - (row.rating < puzzle.rating)


def test_only_a_first_try_counts_however_often_it_is_sent():
    winner, loser, puzzle = Person(), Person(), first("card")
    solve(winner, puzzle)
    rating = standing(winner)["rating"]
    solve(winner, puzzle)
    assert report(winner, puzzle, misses=1) == 204
    assert (figures(puzzle), standing(winner)["rating"]) == ((1, 1, -1), rating)
    assert report(loser, puzzle, watched=True) == 204
    solve(loser, puzzle)
    assert figures(puzzle)[:2] == (2, 1)
    assert standing(loser)["rating"] < 900 < rating
    assert set(PuzzleTry.objects.values_list("solution", flat=True)) == {puzzle.solution}


def test_the_next_twenty_are_untried_and_follow_the_player():
    person = Person()
    before = standing(person)["ahead"]
    for each in before[:5]:
        solve(person, stock.find(each["id"]))
    after = standing(person)["ahead"]
    assert len({each["id"] for each in after} - {each["id"] for each in before[:5]}) == 20
    assert min(each["rating"] for each in after[:10]) > max(each["rating"] for each in before[:10])
    assert all(each["table"]["stock"] == 0 for each in after)


def test_what_is_no_solution_is_refused_and_stores_nothing():
    person, puzzle = Person(), first("card")
    short = puzzle.solution.rpartition(" ")[0]
    for moves in ("", short, "d", "0>0:1", "9>1:99", "x\0", f"{puzzle.solution} d"):
        assert report(person, puzzle, solution=moves) == 409
    for told in ({"misses": -1}, {"solution": 3}, {"owner": "\0"}, {"age_ms": 10**30}):
        assert report(person, puzzle, **told) == 400
    assert report(person, Puzzle(id="\0"), misses=1) == 404
    assert person.post("/pulmat/tilanne/").status_code == 400
    assert not Player.objects.exists()


def test_the_days_puzzle_keeps_the_streak_also_when_it_is_sent_late(time):
    person = Person()
    solve(person, days.today().puzzle)
    time.shift(timedelta(days=1))
    second = days.today().puzzle
    assert standing(Person())["today"]["puzzle"]["id"] == second.id
    assert second.id not in [each["id"] for each in standing(person)["ahead"]]
    time.shift(timedelta(days=1))
    solve(late := Person(), second)
    solve(person, second, age_ms=24 * HOUR_MS)
    assert (standing(person)["streak"], standing(late)["streak"]) == (2, 0)
    third = days.today().puzzle
    time.shift(timedelta(hours=13))
    solve(person, third)
    assert standing(person)["streak"] == 3


def test_a_group_sees_how_the_days_puzzle_went_and_a_miss_elsewhere_counts(time):
    anna, puzzle = Person(), days.today().puzzle
    link = anna.found(nickname="Anna")
    ben = Person().join(link, "Ben")
    report(ben, puzzle, misses=1)
    solve(ben, puzzle)
    solve(anna, puzzle)
    told = "Anna (sinä) 1. yrityksellä, lyhin ratkaisu ★ Ben 2. yrityksellä"
    assert told in anna.read(link)


def test_merging_the_download_and_deletion_cover_it(time, settings, tmp_path):
    settings.BACKUP_DIR = tmp_path
    phone, tablet, puzzle = Person(), Person(), days.today().puzzle
    report(phone, puzzle, misses=1)
    time.shift(60)
    solve(phone, first("run"))
    solve(phone, puzzle, misses=1)
    time.shift(60)
    solve(tablet, puzzle)
    before = standing(phone)
    with transaction.atomic():
        merging.merge(Player.objects.get(key=phone.key), Player.objects.get(key=tablet.key))
    assert standing(tablet)["rating"] == before["rating"]
    copy = json.loads("".join(download.pieces(Player.objects.get(key=tablet.key), "")))
    tries = [(each["puzzle"], each["won"], bool(each["solution"])) for each in copy["puzzle_tries"]]
    assert tries == [(puzzle.id, False, True), (first("run").id, True, True)]
    assert [each["misses"] for each in copy["puzzle_results"]] == [1]

    owner = standing(tablet)["owner"]
    own_data.erase(tablet.key)
    assert standing(tablet)["erased"]
    assert (
        report(tablet, puzzle, misses=1) == report(Person(), puzzle, misses=1, owner=owner) == 404
    )
    assert not any(model.objects.exists() for model in (PuzzleTry, PuzzleResult, PuzzleRating))
    assert figures(puzzle)[0] == 2


def test_a_link_previews_its_table(client):
    pictures = []
    for puzzle in (first("card"), first("run")):
        address = f"/pulmat/{puzzle.id}/kuva.png"
        page = client.get(f"/pulmat/{puzzle.id}/").text
        assert f'"og:image" content="http://testserver{address}"' in page
        pictures.append(client.get(address).content)
        assert Image.open(io.BytesIO(pictures[-1])).size == (1200, 630)
    assert pictures[0] != pictures[1]
    assert client.get("/pulmat/eiole/").status_code == 404


def test_a_moderator_swaps_a_coming_day_and_retires_a_puzzle(time):
    moderator, person = client_of(), Person()
    listing = moderator.get("/admin/game/puzzle/").text
    today, tomorrow, third, *_ = (day.puzzle for day in days.coming())
    assert tomorrow.id in listing

    def act(puzzle, deed, by=moderator):
        return by.post(f"/admin/game/puzzle/{puzzle.id}/change/", {"deed": deed}, follow=True)

    assert act(third, "retire", client_of(make_staff("view_puzzle"))).status_code == 403
    assert "ei ole tulevan päivän" in act(today, "swap").text
    for puzzle, deed in ((tomorrow, "swap"), (third, "retire"), (today, "retire")):
        assert act(puzzle, deed).status_code == 200
    now = [day.puzzle for day in days.coming()]
    assert (now[0], tomorrow in now, third in now) == (today, False, False)
    statuses = [person.get(f"/pulmat/{each.id}/").status_code for each in (today, tomorrow, third)]
    assert statuses == [200, 200, 404]
    assert len(logged("puzzle")) == 4
    Puzzle.objects.exclude(id=tomorrow.id).update(retired=True)
    assert [each["id"] for each in standing(person)["ahead"]] == [tomorrow.id]


def test_a_mistake_comes_back_a_day_later_until_it_is_solved(time):
    person = Person()
    player, deal = Player.objects.create(key=person.key), Deal(cards=str(shuffled(1)), suits=1)
    deal.save()
    game = made_up_game(new_game_id(), player=player, deal=deal, played_at=timezone.now())
    game.save()
    mistakes = [{"ply": 3, "before": 0.5, "after": 0.4}, {"ply": 9, "before": 0.9, "after": 0.4}]
    findings = {"version": 2, "mistakes": mistakes}
    review = Review.objects.create(game=game, final=True, findings=findings)
    rehearsals.note_solved(review, 9)
    assert standing(person)["mistake"] is None
    time.shift(timedelta(days=1))
    form = {"game": game.id, "ply": 9}
    assert (standing(person)["mistake"], standing(Person())["mistake"]) == (form, None)
    assert Person().post("/pulmat/virhe/", form).status_code == 404
    assert person.post("/pulmat/virhe/", form).url == f"/lapikaynti/{game.id}/#10"
    assert standing(person)["mistake"]["ply"] == 3
    time.shift(timedelta(days=1))
    assert standing(person)["mistake"] == form
    rehearsals.note_solved(review, 9)
    assert rehearsals.due(person.key) == [(game.id, 3)]
    Deal.objects.update(contested_until=timezone.now() + timedelta(hours=1))
    assert rehearsals.due(person.key) == []


def test_ratings_settle():
    (players, puzzles, _), (later_players, later_puzzles, _) = settling(60, (0, 30))
    assert later_players < players / 2
    assert later_puzzles < puzzles
