"""An installed copy of the package. `scripts/check-package` and `check-versions` run this."""

import os
import re
import subprocess
import urllib.request
from urllib.parse import urlencode

import pytest

from tests.support.clients import Client
from tests.support.games import WIN, WIN_ROUTE
from tests.support.servers import Server, Site, wait_until

PASSWORD = "kahdeksan pitkää jalkaa"


class InstalledSite(Server):
    """It has a home of its own, and nothing of the checkout."""

    is_ready = Site.is_ready
    import_deal = Site.import_deal

    def __init__(self, home, **stores):
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = os.environ["INSTALLED_COMMAND"]
        env = {"HOME": str(home), "SPIDER_BANK_SIZE": "0", "SPIDER_SOLVERS": "1"}
        self.place = {"cwd": home, "env": env | stores}

    def launch(self):
        return subprocess.Popen([self.command, "serve", "--port", str(self.port)], **self.place)

    def run(self, *arguments, stdin=""):
        command = [self.command, *arguments]
        return subprocess.run(command, input=stdin, text=True, capture_output=True, **self.place)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Shared, so that the solver is compiled once."""
    return tmp_path_factory.mktemp("home")


@pytest.fixture(params=["embedded", "production"])
def stores(request):
    if request.param == "embedded":
        return {}
    postgres, redis = map(request.getfixturevalue, ("postgres_server", "redis_server"))
    return {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}


def test_the_game_the_admin_and_the_solver_work(home, stores):
    browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor())
    with InstalledSite(home, **stores) as site:

        def visit(path, **form):
            with browser.open(site.url + path, urlencode(form).encode() or None) as response:
                return response.read().decode(errors="replace")

        assert site.run("create_moderator", "aino", stdin=PASSWORD).returncode == 0
        csrf = re.search(r'csrfmiddlewaretoken" value="(\w+)', visit("/admin/login/"))[1]
        admin = visit("/admin/login/", username="aino", password=PASSWORD, csrfmiddlewaretoken=csrf)
        assert "/admin/logout/" in admin
        for page in (visit("/"), admin):
            files = set(re.findall(r'[" ](/static/[^"# ]+)', page))
            assert files
            assert all(map(visit, files))

        # These need the compiled catalogues and the worked positions.
        assert '<html lang="sv"' in visit("/sv/strategi/")
        assert "/en/strategia/1/" in visit("/en/strategy/")

        with Client(site, query=f"deal={site.import_deal(WIN['deal'])}") as player:
            player.play(WIN_ROUTE[:-10])
            # The solver may still be compiling.
            route = wait_until(lambda: player.ask("coach").get("route"), 120)
            assert player.play(route.split())["status"] == "won"

        code = "from game.services.deals import starters; print(len(starters.read()))"
        assert site.run("shell", "--verbosity", "0", "--command", code).stdout == "90\n"
