import pytest

from game.models.codes import tidy_code
from game.web.pasted import address_in, meant_by
from tests.faults.pages import PUBLIC
from tests.support.banks import shelve

ENDINGS = [".", ")", ").", ",", "!?", "…", "”", "»", "'", ">", "*", "_", " ", "./", "🙂"]


@pytest.mark.parametrize(
    "typed",
    [
        "Jako 93RP FCTV",
        "Jako 93RP FCTV \N{EN DASH} Spiderpasianssi",
        "(93rp-fctv).",
        "heps 93RP\xa0FCTV heps",
        "Pystytkö? example.fi/jako/93RPFCTV/?pisteet=1180.",
    ],
)
def test_a_code_is_found_among_words(typed):
    assert tidy_code(typed) == "93RPFCTV"


@pytest.mark.parametrize("typed", ["", "...", "93RP FCT", "93RPFCTVV", "93RPFCß", "93RPFCTß"])
def test_nothing_else_is_a_code(typed):
    assert tidy_code(typed) == ""


def test_every_address_is_found_under_every_ending():
    for request in PUBLIC:
        path = request.path.partition("?")[0].replace("{", "").replace("}", "")
        for ending in ENDINGS:
            assert meant_by(path + ending) == meant_by(path.rstrip("/") + ending) == path


def test_a_link_with_its_sentence_leads_to_the_page(client, transactional_db):
    code = shelve()[0].code
    for path in (f"/jako/{code}/).", f"/jako/{code}!", f"/jako/{code}/,tule"):
        assert client.get(path, follow=True).redirect_chain[-1][0] == f"/jako/{code}/"
    assert client.get("/siirto/)?koodi=A").url == "/siirto/?koodi=A"
    assert client.get("/jako/", {"koodi": f"Jako {code[:4]} {code[4:]}"}).url == f"/jako/{code}/"
    for path in ("/kisa/AAAAAAAA/).", "/ei-ole/.", "/.env"):
        assert client.get(path, follow=True).status_code == 404
    assert client.post("/omat-tiedot/poista/).").status_code == 404


def test_a_pasted_link_never_leads_to_another_site():
    assert address_in("Tule (https://example.fi/kisa/93RPFCTV/).") == "/kisa/93RPFCTV/"
    assert address_in("https://example.fi//example.com/") is None


@pytest.mark.parametrize(("given", "shown"), [("1180).", True), ("11800", False), ("<b>", False)])
def test_a_challenges_preview_has_the_score_to_beat(client, transactional_db, given, shown):
    page = client.get(f"/jako/{shelve()[0].code}/", {"pisteet": given}).text
    assert ("Hän sai 1180 pistettä" in page, '/?pisteet=1180">' in page) == (shown, shown)
