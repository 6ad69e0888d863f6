"""The site on SQLite alone, short of disk or of descriptors."""

import resource
from contextlib import contextmanager

import psutil
import pytest

from tests.faults.visits import cookie_of, visit
from tests.support.clients import Client
from tests.support.games import WIN_ROUTE


@contextmanager
def full_disk(site):
    """Every write to a file fails in the web process."""
    usual = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        yield
    finally:
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, usual)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux has prlimit")
def test_a_site_that_cannot_write_is_not_healthy(embedded):
    with Client(embedded, query=f"deal={embedded.deal}") as player:
        player.play(WIN_ROUTE[:1])
        with full_disk(embedded):
            assert player.ask("move", move=WIN_ROUTE[1]).get("code") == "unavailable"
            assert visit(embedded, "/healthz").status == 503
        assert visit(embedded, "/healthz").status == 200
        assert player.play(WIN_ROUTE[1:2])["ply"] == 2


def test_page_views_leave_no_descriptors_open(embedded):
    with Client(embedded) as player:
        process, cookie = psutil.Process(embedded.process.pid), cookie_of(player)
    before, counts = process.num_fds(), []
    for _ in range(200):
        assert visit(embedded, "/omat-tiedot/", cookie=cookie).status == 200
        # The garbage collector closes a pile now and then, so the last count could hide one.
        counts.append(process.num_fds())
    assert max(counts) - before < 12
