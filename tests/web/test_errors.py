import pytest
from django.http import Http404
from django.test import Client

from game.runtime import messages
from game.services.deals import lookup


def failing_with(error):
    def find(code):
        raise error

    return find


@pytest.mark.parametrize(
    ("error", "status", "heading"),
    [(Http404, 404, "Sivua ei löytynyt"), (RuntimeError, 500, "Jokin meni vikaan")],
)
def test_an_error_is_told_in_finnish_without_its_own_text(monkeypatch, error, status, heading):
    monkeypatch.setattr(lookup, "find", failing_with(error("internal detail")))
    response = Client(raise_request_exception=False).get("/jako/22222222/")
    assert response.status_code == status
    assert f"<h1>{heading}</h1>" in response.text
    assert "internal detail" not in response.text


@pytest.mark.django_db
def test_only_a_missing_deal_gets_advice_about_deals(client):
    assert str(messages.NO_DEAL) in client.get("/jako/22222222/").text
    assert str(messages.NO_DEAL) not in client.get("/ei-ole/").text


def test_an_unknown_host_is_refused_and_not_repeated(client):
    response = client.get("/", headers={"Host": "wrong.example"})
    assert response.status_code == 400
    assert "<h1>Pyyntö ei kelvannut</h1>" in response.text
    assert "wrong.example" not in response.text + response["Content-Security-Policy"]


def test_a_form_without_its_token_is_explained():
    response = Client(enforce_csrf_checks=True).post("/")
    assert response.status_code == 403
    assert "<h1>Lähetys ei onnistunut</h1>" in response.text
