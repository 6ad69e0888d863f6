from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile

from game.engine.deal import shuffled
from game.models import Deal, Player
from tests.support.banks import shelve
from tests.support.crowds import crowded_daily, made_up_game
from tests.support.groups import Person
from tests.support.moderators import client_of

LISTS = ("deal", "game", "dailyresult", "player", "playergroup", "race")


@pytest.fixture
def client(db):
    return client_of()


def found(client, model, typed):
    return list(client.get(f"/admin/game/{model}/", {"q": typed}).context["cl"].result_list)


def test_a_deal_is_found_under_any_tab_by_its_codes_beginning_or_its_name(client):
    def upload(text):
        client.post("/admin/game/deal/add/", {"file": SimpleUploadedFile("a.txt", text.encode())})

    cards = shuffled(4)
    for line in (f"{cards}", f"Äitienpäivän jako (2): {cards}", f"Toinen: {cards}"):
        upload(line)
    deal = Deal.objects.get()
    shelve()
    made_up_game("a" * 12, deal=deal).save()
    for typed in (deal.code[:6].lower(), "ÄITIENPÄIVÄN", "(2) äiti"):
        assert found(client, "deal", typed) == [deal], typed
        assert [game.deal for game in found(client, "game", typed)] == [deal], typed


def test_a_player_and_all_that_is_theirs_are_found_however_the_name_is_typed(client):
    crowded_daily(1)
    Player.objects.update(name="Viisas Pöllö 12")
    player = Player.objects.get()
    founder = Person()
    founder.found(name="Yön pöllöt", nickname="Äijä")
    Player.objects.filter(key=founder.key).update(name="Nopsa Sudenkorento 34")
    made_up_game("b" * 12, deal=Deal.objects.get(), player_id=founder.key).save()
    decomposed = "po\N{COMBINING DIAERESIS}llo\N{COMBINING DIAERESIS}"
    for typed in ("PÖLLÖ", " pöllö  VIISAS ", decomposed, player.public_id.upper()):
        assert found(client, "player", typed) == [player], typed
        for model in ("game", "dailyresult"):
            assert [row.player for row in found(client, model, typed)] == [player], typed
    # The second is as long as a game's id.
    for typed in ("ÄIJÄ", "Sudenkorento"):
        assert [game.id for game in found(client, "game", typed)] == ["b" * 12]
    for typed in ("PÖLLÖT", "äijä", "sudenkorento", f"https://x.fi{founder.link()}"):
        assert len(found(client, "playergroup", typed)) == 1, typed


@pytest.mark.parametrize("typed", [".*", "[(\\", "%_", "ß'\"İ", "ö " * 2000], ids=range(5))
def test_what_is_typed_is_only_text(client, typed):
    crowded_daily(1)
    Player.objects.update(name="Ahkera Ahma 10")
    for model in LISTS:
        assert found(client, model, typed) == [], model


def test_a_name_that_only_the_log_kept_is_found_after_the_upgrade(client):
    [deal] = shelve()
    message = "Tuotu tiedostosta nimellä Maanantai"
    User.objects.get().logentry_set.create(
        object_id=deal.code, action_flag=1, change_message=message
    )
    import_module("game.migrations.0011_deal_names").name_imported_deals(apps, None)
    assert Deal.objects.get(name="Maanantai") == deal
