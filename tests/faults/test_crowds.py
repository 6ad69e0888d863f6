"""More requests at once than PostgreSQL's pool has connections."""

from collections import defaultdict

import pytest
from django.urls import resolve

from tests.faults.pages import PUBLIC, admin_path, public_path, routes
from tests.faults.production import POOL_SIZE
from tests.faults.visits import requested, statuses, visit

CROWD = POOL_SIZE + 4
ADMIN = [route for route in routes() if route.startswith("admin/")]


@pytest.fixture(scope="module")
def bystander(shared_production):
    with shared_production.player() as player:
        yield player


@pytest.fixture
def crowd(production, bystander):
    """Counts the statuses of simultaneous requests, during which a new game must be dealt."""

    def ask(path, size=CROWD, form=None, cookie=production.cookie):
        with requested(production.site, [path] * size, cookie, form) as pages:
            reply = bystander.ask("new", suits=1, difficulty="random")
        assert reply["type"] == "state", (reply, statuses(pages))
        return statuses(pages)

    return ask


def test_every_url_pattern_has_a_request():
    paths = [request.path.partition("?")[0] for request in PUBLIC]
    asked = {resolve(path.format_map(defaultdict(lambda: "x"))).route for path in paths}
    assert asked == set(routes()) - set(ADMIN)


@pytest.mark.parametrize("page", PUBLIC, ids=lambda page: page.path + "+" * (page.form is not None))
def test_a_page_loads_for_a_whole_crowd(production, crowd, page):
    assert crowd(public_path(page, production), form=page.form) == {page.status: CROWD}


def test_a_running_race_loads_for_sixty(production, crowd):
    assert crowd(f"/kisa/{production.races['running']}/", size=60, cookie="") == {200: 60}


@pytest.mark.parametrize("route", ADMIN)
def test_an_admin_page_answers_a_crowd_as_it_answers_one(production, crowd, route):
    path = admin_path(route, production)
    alone = visit(production.site, path, cookie=production.cookie).status
    # The others may be redirects, or closed even to a superuser.
    name = resolve(path).url_name or ""
    is_main_page = name.endswith(("index", "_changelist", "_change", "_frames"))
    assert alone == 200 if is_main_page else alone < 500
    assert crowd(path) == {alone: CROWD}
