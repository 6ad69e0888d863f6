import logging
import re
from html import escape

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from game.models import GroupReport, Membership, Player, PlayerGroup, Race
from game.services.groups import membership
from game.services.players import identity, own_data
from spidersite.logs import PlainFormatter
from tests.support.groups import Person, fill
from tests.support.moderators import client_of, logged, make_staff

DEEDS = {
    "rename": {"name": "Vallattu"},
    "remove": {"member": 1},
    "renew": {},
    "delete": {},
    "nickname": {"nickname": "Vieras"},
    "race": {"suits": 1},
    "report": {},
}


def stored():
    models = (PlayerGroup, Membership, GroupReport, Player, Race)
    return [list(model.objects.values()) for model in models]


def test_one_press_founds_a_group_and_another_joins_it(db):
    founder, visitor = Client(), Client()
    page = founder.post("/porukka/", follow=True)
    [(link, _)] = page.redirect_chain
    assert f'data-share="http://testserver{link}"' in page.text
    assert 'aria-label="QR-koodi"' in page.text
    assert "Liity porukkaan" in visitor.get(link).text
    assert "Tänään" in visitor.post(link, follow=True).text
    assert Membership.objects.count() == 2


def test_the_link_shows_a_stranger_only_the_name_and_the_size(link, eeva):
    stranger = Person()
    page = stranger.get(link).text
    assert 'og:title" content="Kutsu Spiderpasianssin porukkaan: Siskot"' in page
    assert re.search('og:description" content="[^"]*2 jäsentä', page)
    assert 'content="noindex"' in page
    for path in ("", "tilanne/", "paiva/2020-01-01/", "asetukset/"):
        text = stranger.get(link + path, follow=True).text
        assert not re.search("Aino|Eeva|Tänään", text), path
    assert stranger.get(f"{link}tilanne/").status_code == 404


def test_reading_writes_nothing_and_no_cache_may_keep_it(link, eeva):
    with CaptureQueriesContext(connection) as queries:
        for person in (eeva, Person()):
            for path in ("/porukka/", link, f"{link}tilanne/", f"{link}asetukset/"):
                answer = person.get(path)
                assert answer.status_code == 404 or "no-store" in answer["Cache-Control"]
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_strangers_can_do_nothing_and_members_nothing_of_the_founders(link, eeva):
    before = stored()
    for deed, form in DEEDS.items():
        assert Person().do(link, deed, **form).status_code == 302
    for deed in ("rename", "remove", "renew", "delete"):
        assert eeva.do(link, deed, **DEEDS[deed]).status_code == 409
    for deed, form in [("", {}), ("race", {"suits": 3})]:
        assert eeva.do(link, deed, **form).status_code == 400
    assert stored() == before


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("<b>{{ 7 }}</b> & \"'", "<b>{{ 7 }}</b> & \"'"),
        ("👨\u200d👩\u200d👧 🇫🇮 ❤️", "👨\u200d👩\u200d👧 🇫🇮 ❤️"),
        ("مريم שרה", "مريم שרה"),
        ("\u202eavee\u2069\x00 \n a\u0308", "avee ä"),
        ("\u200b\u3164 \u0301", ""),
    ],
)
def test_typed_text_stays_text(aino, link, eeva, typed, kept):
    aino.do(link, "nickname", nickname=typed)
    aino.do(link, "rename", name=typed)
    aino.do(link, "report", reason=typed)
    group = PlayerGroup.objects.get()
    assert group.members.first().nickname == group.reports.get().reason == kept
    assert group.name == (kept or "Siskot")
    moderator, in_admin = client_of(), "/admin/game/playergroup/"
    pages = [eeva.get(link), aino.get(f"{link}asetukset/"), Person().get(link)]
    pages += [moderator.get(in_admin), moderator.get(f"{in_admin}{group.id}/change/")]
    for page in pages:
        assert not kept or f"<bdi>{escape(kept)}</bdi>" in page.text
        assert "<b>{{" not in page.text


@pytest.mark.parametrize(("nickname", "said"), [("x" * 31, "30 merkkiä"), ("AI\u200bNO", "on jo")])
def test_a_refused_nickname_is_explained_and_changes_nothing(link, eeva, nickname, said):
    before = stored()
    answers = [Person().post(link, {"nickname": nickname})]
    answers.append(eeva.do(link, "nickname", nickname=nickname))
    for answer in answers:
        assert answer.status_code == 409
        assert said in answer.text
        assert f'value="{nickname}"' in answer.text
    assert stored() == before


def test_a_new_link_shuts_out_the_removed_but_keeps_members_bookmarks(aino, link, eeva):
    third = Person().join(link)
    aino.do(link, "remove", member=third.member_id, renew="on")
    assert third.get(link).status_code == third.post(link).status_code == 404
    assert eeva.get(link).url == eeva.link() != link
    # An open page then reloads itself, and shows the new invitation.
    assert eeva.get(f"{link}tilanne/").status_code == 404
    second = aino.link()
    aino.do(link, "renew")
    assert third.get(second).status_code == 404
    third.join(aino.link())


@pytest.mark.parametrize("going", ["leave", "erase", "forget"])
def test_the_oldest_member_takes_over_and_the_last_takes_the_group_along(aino, link, eeva, going):
    def go(person):
        if going == "leave":
            assert [person.do(link, "leave").url for _ in range(2)] == ["/porukka/"] * 2
        else:
            getattr(own_data, going)(person.key)

    youngest = Person().join(link)
    go(aino)
    assert youngest.do(link, "rename", name="Nuoret").status_code == 409
    eeva.do(link, "rename", name="Serkut")
    assert PlayerGroup.objects.get().name == "Serkut"
    go(eeva), go(youngest)
    assert not PlayerGroup.objects.exists()


def test_deleting_twice_ends_at_the_list_and_keeps_the_players(aino, link, eeva):
    assert [aino.do(link, "delete").url for _ in range(2)] == ["/porukka/"] * 2
    assert (eeva.get(link).status_code, Player.objects.count()) == (404, 2)


def test_the_limits_are_200_members_and_ten_groups(aino, link):
    fill(PlayerGroup.objects.get(), 198)
    Person().join(link)
    for _ in range(9):
        aino.found()
    before = stored()
    assert "200" in (full := Person().post(link)).text
    assert "enintään 10" in (many := aino.post("/porukka/")).text
    assert full.status_code == many.status_code == 409
    assert stored() == before
    assert Membership.objects.filter(group__name="Siskot").count() == membership.MOST_MEMBERS


def test_an_erased_key_does_not_come_back_and_its_browser_starts_anew(link, eeva):
    own_data.erase(eeva.key)
    for address in (link, "/porukka/"):
        browser = Person(eeva.token)
        page = browser.post(address).text
        assert "Tietosi on poistettu" in page
        assert "js/erased.js" in page
        assert browser.cookies[identity.COOKIE_NAME].value != eeva.token
        assert browser.post(address).status_code == 302
    assert own_data.find(eeva.key) is None


def test_a_report_reaches_the_moderators_who_close_the_group(aino, link, eeva):
    group, other = PlayerGroup.objects.get(), Person().found(name="Muut")
    for reason in ("Ensin", "Ruma nimi"):
        eeva.do(link, "report", reason=reason)
    moderator, listing = client_of(), "/admin/game/playergroup/"
    page = f"{listing}{group.id}/change/"
    assert "Porukoita, joista on ilmoitettu: 1" in moderator.get("/admin/").text
    assert re.findall("Siskot|Muut", moderator.get(listing).text) == ["Siskot", "Muut"]
    for query in ("sisk", "Eeva", group.id, f"https://example.fi{link}"):
        assert list(moderator.get(listing, {"q": query}).context["cl"].result_list) == [group]
    text = moderator.get(page).text
    assert re.findall(f"Ensin|Ruma nimi|{group.secret}|{eeva.key}", text) == ["Ruma nimi"]
    assert moderator.get(f"{listing}?secret__startswith=A").status_code == 400
    assert (
        client_of(make_staff("view_playergroup")).post(page, {"deed": "close"}).status_code == 403
    )

    moderator.post(page, {"deed": "close"})
    before = stored()
    for person in (aino, Person()):
        for path in ("", "tilanne/", "asetukset/"):
            assert not re.search("Siskot|Eeva", person.read(link + path))
        assert person.post(link).status_code == 403
        for deed, form in DEEDS.items():
            person.do(link, deed, **form)
    assert stored() == before
    assert "ilmoitettu" not in moderator.get("/admin/").text
    eeva.do(link, "leave")
    eeva.join(other)

    moderator.post(page, {"deed": "reopen"})
    assert re.findall("Eeva|Tänään", aino.read(link)) == ["Tänään"]
    assert logged() == [
        "Ilmoitukset merkittiin käsitellyiksi.",
        "Porukka suljettiin.",
        "Porukka avattiin uudelleen.",
    ]


def test_logs_leave_the_link_out(link):
    line = PlainFormatter().format(logging.makeLogRecord({"msg": f"Error: {link}tilanne/"}))
    assert line.endswith("/porukka/[hidden]/tilanne/")


@pytest.mark.parametrize(
    "twin", ["Aino\ufe0f", "Ai\u034fno", "Aino\U000e0100", "\u0410ino", "A\u180bino\u17b4"]
)
def test_a_nickname_that_looks_the_same_is_taken(link, twin):
    assert "jo tämän niminen" in Person().post(link, {"nickname": twin}).text


@pytest.mark.parametrize("blank", ["  ", "\ufffc", "\U0001d159", "\u2065", "\U000e0002\u0301"])
def test_a_name_that_shows_nothing_is_none(aino, link, blank):
    assert "Kirjoita porukalle nimi." in aino.do(link, "rename", name=blank).text
    assert PlayerGroup.objects.get().name == "Siskot"
    assert Membership.objects.get(player=Person().join(link, blank).key).nickname == ""


def test_removal_finds_one_who_has_rejoined_and_admits_one_who_is_gone(aino, link, eeva):
    chosen = eeva.member_id
    eeva.do(link, "leave")
    assert "ei ole enää porukassa" in aino.do(link, "remove", member=chosen).text
    eeva.join(link, "Eeva")
    assert aino.do(link, "remove", member=chosen).status_code == 302
    assert not Membership.objects.filter(player=eeva.key).exists()
