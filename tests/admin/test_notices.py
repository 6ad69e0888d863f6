from datetime import timedelta

import pytest
from django.utils import translation

from game.models import Notice
from tests.support.moderators import client_of


@pytest.fixture
def post(db, time):
    moderator = client_of()

    def post(text, starts="15.1.2027 12.00", ends="16.1.2027 12.00", **texts):
        form = {"text": text, **texts}
        for name, moment in (("starts_at", starts), ("ends_at", ends)):
            form[f"{name}_0"], form[f"{name}_1"] = moment.split()
        return moderator.post("/admin/game/notice/add/", form, follow=True)

    return post


def told(client):
    return client.get("/tanaan/").json()["notice"]


def test_a_notice_is_shown_between_its_times_and_stays_text(post, client, time):
    assert "Tulossa" in post("<i>Huolto</i>\r\n illalla", starts="15.1.2027 13.00").text
    assert told(client) is None
    time.shift(timedelta(hours=1))
    notice = told(client)
    assert (notice["date"], notice["text"]) == ("15.1.2027", "<i>Huolto</i> illalla")
    assert notice["ms_left"] == 23 * 3_600_000
    assert "&lt;i&gt;Huolto&lt;/i&gt; illalla" in client.get("/arkisto/").text
    time.shift(timedelta(hours=23))
    assert told(client) is None
    assert "Tiedote" not in client.get("/arkisto/").text


def test_the_latest_notice_is_shown_and_a_correction_is_news(post, client):
    post("Vanha", starts="14.1.2027 12.00")
    listing = post("Uusi").text
    assert listing.index("Näkyy nyt") < listing.index("Uudempi näkyy")
    before = told(client)
    Notice.objects.filter(text="Uusi").update(text="Korjattu")
    assert before["text"] == "Uusi"
    assert told(client)["mark"] != before["mark"]


@pytest.mark.parametrize(
    ("active", "expected"),
    [("fi", ("fi", "Huolto")), ("en-gb", ("en", "Maintenance")), ("sv", ("fi", "Huolto"))],
)
def test_a_missing_translation_falls_back_to_finnish(post, active, expected):
    post("Huolto", text_en="Maintenance", text_sv=" ")
    with translation.override(active):
        notice = Notice.objects.shown()
        assert (notice.language, notice.wording) == expected


@pytest.mark.parametrize(
    "form", [{"text": " "}, {"text": "a" * 201}, {"text": "Huolto", "ends": "15.1.2027 11.00"}]
)
def test_a_bad_notice_is_refused_and_its_form_keeps_what_was_typed(post, form):
    page = post(**form, text_en="Maintenance").text
    assert "errorlist" in page
    assert "Maintenance" in page
    assert not Notice.objects.exists()
