import io

import pytest
from django.core.management import call_command

from game.services.deals import lookup
from game.services.players.identity import COOKIE_NAME, valid_token

pytestmark = pytest.mark.django_db


def test_the_front_page_sets_the_cookie_and_touches_no_table(client, django_assert_num_queries):
    with django_assert_num_queries(0):
        response = client.get("/")
    cookie = response.cookies[COOKIE_NAME]
    assert valid_token(cookie.value)
    assert (cookie["httponly"], cookie["samesite"], cookie["secure"]) == (True, "Lax", "")
    assert cookie["max-age"] == 400 * 24 * 3600
    assert "private" in response["Cache-Control"]
    assert cookie.value not in response.text


def test_every_table_renews_the_same_cookie(client):
    token = client.get("/").cookies[COOKIE_NAME].value
    renewed = client.get(f"/jako/{lookup.shuffle(2).code}/", secure=True).cookies[COOKIE_NAME]
    assert (renewed.value, renewed["secure"]) == (token, True)


def test_a_damaged_cookie_is_replaced(client):
    client.cookies[COOKIE_NAME] = "broken"
    assert valid_token(client.get("/").cookies[COOKIE_NAME].value)


def test_an_unknown_deal_is_not_found(client):
    assert client.get("/jako/22222222/").status_code == 404


def test_the_migrations_match_the_models():
    output = io.StringIO()
    call_command("makemigrations", "--check", "--dry-run", stdout=output)
    assert "No changes" in output.getvalue()
