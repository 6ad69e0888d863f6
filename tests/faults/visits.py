"""Requests for a site's pages, alone or in a crowd."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlencode

# The site promises an answer in five seconds, whatever its stores do.
PATIENCE = 6
_CSRF_SECRET = "a" * 32


class Page(NamedTuple):
    status: int
    text: str
    location: str = ""


def cookie_of(player):
    return f"spider_player={player.token}"


@contextmanager
def requested(site, paths, cookie="", form=None, patience=30):
    """Sends every request before any answer is read. Gives a list that is filled on leaving."""
    headers = {"Cookie": f"csrftoken={_CSRF_SECRET}; {cookie}", "X-CSRFToken": _CSRF_SECRET}
    method, body, pages = "GET", None, []
    if form is not None:
        method, body = "POST", urlencode(form)
        headers["Content-Type"] = "application/x-www-form-urlencoded"
    with ExitStack() as stack:
        links = [HTTPConnection(site.host.address, site.port, timeout=patience) for _ in paths]
        for link in links:
            stack.enter_context(closing(link)).connect()
        for link, path in zip(links, paths, strict=True):
            link.request(method, path, body, headers)
        # Each has a reader of its own, so that each time-out runs from now.
        readers = stack.enter_context(ThreadPoolExecutor(len(links)))
        answers = readers.map(_read, links)
        yield pages
        pages += answers


def _read(link):
    response = link.getresponse()
    text = response.read().decode(errors="replace")
    return Page(response.status, text, response.getheader("Location", ""))


def visit(site, path, **options):
    with requested(site, [path], **options) as pages:
        pass
    return pages[0]


def statuses(pages):
    return Counter(page.status for page in pages)
