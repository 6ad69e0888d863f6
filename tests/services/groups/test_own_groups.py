"""A player's data, against every table that refers to a player. A new one fails here first."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from game.models import KeptBatch, Membership, Player, PlayerGroup
from game.services.dailies import schedule
from game.services.players import download, own_data, transfers
from game.services.puzzles import days, tries
from tests.support.banks import shelve
from tests.support.groups import Person, win

RELATIONS = {
    relation.related_model.__name__: relation
    for relation in Player._meta.get_fields(include_hidden=True)
    if relation.auto_created and not relation.concrete
}
# Where the download has each. A transfer code is a secret of ten minutes, and is left behind.
IN_THE_DOWNLOAD = {
    "Game": "games",
    "DailyResult": "daily_results",
    "Racer": "races",
    "Membership": "groups",
    "GroupReport": "group_reports",
    "Forwarding": "merged_at",
    "KeptBatch": "kept_from_contests",
    "PuzzleTry": "puzzle_tries",
    "PuzzleResult": "puzzle_results",
}
# One row, which a merge copies.
SINGLE = {"PuzzleRating": "puzzle_rating"}
LASTING = set(RELATIONS) - {"Transfer", *SINGLE}


def rows_of(key):
    return {
        name: set(relation.related_model.objects.filter(**{relation.field.name: key}))
        for name, relation in RELATIONS.items()
    }


def merge(person, into):
    code = transfers.offer(into.token, "")
    assert person.post("/siirto/", {"koodi": code}).status_code == 302


@pytest.fixture
def veteran(link, eeva):
    """Eeva, with a row in every table."""
    shelve(shelf="reserve")
    daily = win(eeva.key, schedule.draw(timezone.localdate(), 1), 1187).daily
    KeptBatch.objects.create(id="kept", player_id=eeva.key, deal=daily.deal, base={}, commands="d")
    eeva.do(link, "race", suits=1)
    eeva.do(link, "report", reason="Ruma nimi")
    puzzle = days.today().puzzle
    tries.record(eeva.key, "", tries.Report(puzzle.id, puzzle.solution))
    merge(Person().join(link), into=eeva)
    assert all(rows_of(eeva.key).values())
    return eeva


def test_merging_carries_every_relation_over(veteran, link):
    before, new = rows_of(veteran.key), Person()
    merge(veteran, into=new)
    after = rows_of(new.key)
    assert all(before[name] <= after[name] for name in LASTING)
    assert all(after[name] for name in SINGLE)
    assert "1 Eeva (sinä) 0 1187" in new.read(link)


def test_the_download_has_every_relation_but_nothing_of_others(veteran):
    text = "".join(download.pieces(own_data.find(veteran.key), ""))
    copy, rows = json.loads(text), rows_of(veteran.key)
    for name in LASTING:
        assert len(copy[IN_THE_DOWNLOAD[name]]) == len(rows[name])
    assert all(copy[field] for field in SINGLE.values())
    assert (copy["groups"][0]["nickname"], copy["groups"][0]["group__name"]) == ("Eeva", "Siskot")
    assert "Aino" not in text
    assert PlayerGroup.objects.get().secret not in text


@pytest.mark.parametrize("asked", [True, False])
def test_forgetting_leaves_no_relation(time, aino, link, veteran, asked):
    if asked:
        veteran.post("/omat-tiedot/poista/")
    else:
        time.shift(own_data.KEPT_FOR + timedelta(days=1))
        Player.objects.filter(key=aino.key).update(seen_at=timezone.now())
        own_data.forget_absent()
    assert not any(rows_of(veteran.key).values())
    assert list(Membership.objects.values_list("nickname", flat=True)) == ["Aino"]


@pytest.mark.parametrize("founder_moves", [True, False])
def test_two_members_merge_into_the_older_one(db, founder_moves):
    founder = Person()
    link = founder.found()
    Person().join(link, "Eeva")
    phone = Person().join(link, "Aino")
    phone.found(name="Toinen")
    merge(*((founder, phone) if founder_moves else (phone, founder)))
    for browser in (founder, phone):
        assert "Jäsenet 2/200 Aino vetäjä (sinä) Eeva" in browser.read(f"{link}asetukset/")
        assert "Toinen" in browser.read("/porukka/")
