"""A site on PostgreSQL and Redis, with something on every page."""

import json
from contextlib import ExitStack, contextmanager, suppress

import psutil
import psycopg

from tests.faults.visits import cookie_of
from tests.support.clients import Client
from tests.support.games import WIN, WIN_ROUTE

POOL_SIZE = 12


class Production:
    def __init__(self, site, postgres, redis):
        self.site, self.postgres, self.redis = site, postgres, redis
        self.deal = site.import_deal(WIN["deal"])
        with ExitStack() as stack:
            owner, *racers = [stack.enter_context(self.player()) for _ in range(4)]
            self.won_game = owner.play(WIN_ROUTE)["id"]
        self.racer_tokens = [racer.token for racer in racers]
        games = self.won_game, [racer.game["id"] for racer in racers]
        self.facts = json.loads(site.shell(f"from tests.faults.seeds import seed; seed{games}"))
        self.races = self.facts["races"]
        # Of one who has won a game, is in most of the races, and is logged in to the admin.
        self.cookie = f"{cookie_of(owner)}; sessionid={self.facts['session']}"

    def player(self):
        """A newcomer at the opening of a deal that `WIN_ROUTE` wins."""
        return Client(self.site, query=f"deal={self.deal}")

    def rows(self, query, *values):
        with psycopg.connect(self.postgres.url) as database:
            return database.execute(query, values).fetchall()

    def backends(self, condition="true"):
        """The ids of the PostgreSQL processes that serve the site."""
        others = "backend_type = 'client backend' AND pid <> pg_backend_pid()"
        found = self.rows(f"SELECT pid FROM pg_stat_activity WHERE {others} AND {condition}")
        return [pid for (pid,) in found]


@contextmanager
def frozen(*pids):
    """Stops the processes and their children with SIGSTOP: connections stay open, and silent."""
    with ExitStack() as thaw:
        waiting = [psutil.Process(pid) for pid in pids]
        for process in waiting:
            with suppress(psutil.NoSuchProcess):
                process.suspend()
                thaw.callback(_resume, process)
                waiting += process.children()
        yield


def _resume(process):
    with suppress(psutil.NoSuchProcess):
        process.resume()
