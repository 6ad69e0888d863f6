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
    """The statuses of simultaneous requests, during which a new game must be dealt."""

    def ask(paths, form=None, cookie=production.cookie):
        assert len(paths) >= CROWD
        with requested(production.site, paths, cookie, form) as pages:
            reply = bystander.ask("new", suits=1, difficulty="random")
        assert reply["type"] == "state", (reply, statuses(pages))
        return {(path, page.status) for path, page in zip(paths, pages, strict=True)}

    return ask


def test_every_url_pattern_has_a_request():
    paths = [request.path.partition("?")[0] for request in PUBLIC]
    asked = {resolve(path.format_map(defaultdict(lambda: "x"))).route for path in paths}
    assert asked == set(routes()) - set(ADMIN)


def test_every_page_loads_in_one_crowd(production, crowd):
    wanted = [(public_path(page, production), page.status) for page in PUBLIC if page.form is None]
    assert crowd([path for path, _ in wanted]) == set(wanted)


def test_every_form_answers_a_crowd_of_its_own(production, crowd):
    for page in PUBLIC:
        if page.form is not None:
            path = public_path(page, production)
            assert crowd([path] * CROWD, page.form) == {(path, page.status)}


def test_a_running_race_loads_for_sixty(production, crowd):
    path = f"/kisa/{production.races['running']}/"
    assert crowd([path] * 60, cookie="") == {(path, 200)}


def test_the_admin_answers_a_crowd_as_it_answers_one(production, crowd):
    paths = [admin_path(route, production) for route in ADMIN]
    alone = {path: visit(production.site, path, cookie=production.cookie).status for path in paths}
    for path, status in alone.items():
        # The others may be redirects, or closed even to a superuser.
        name = resolve(path).url_name or ""
        is_main_page = name.endswith(("index", "_changelist", "_change", "_frames"))
        assert status == 200 if is_main_page else status < 500, path
    assert crowd(paths) == set(alone.items())
