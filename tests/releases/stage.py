"""Carries out the steps of a recording on a real site. Each returns what it saw.

Recordings are never remade, so a step keeps its name, its fields and its meaning.
"""

import html
import json
from collections import defaultdict
from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from tests.releases.sockets import Socket
from tests.releases.stores import empty_redis

# Django asks only that the form and the cookie agree.
_CSRF = "a" * 32
_READ_ROWS = """
import json
from game import models
rows = {name: list(getattr(models, name).objects.order_by("pk").values()) for name in %r}
print(json.dumps(rows, default=str))
"""


class Stage:
    def __init__(self, site):
        self.site = site
        self.jars = defaultdict(dict)
        self.sockets = {}

    def close(self):
        for who in list(self.sockets):
            self.leave(who)

    def perform(self, do, **fields):
        return getattr(self, do)(**fields)

    def bring(self, who, cookies):
        self.jars[who] |= cookies

    def connect(self, who, path):
        """`anna/2` is another tab of `anna`."""
        self.leave(who)
        self.sockets[who] = Socket(self.site, path, _header(self.jars[who.partition("/")[0]]))
        return self.sockets[who].greeting

    def leave(self, who):
        if socket := self.sockets.pop(who, None):
            socket.close()

    def send(self, who, command, accepting=()):
        return self.sockets[who].ask(command, accepting)

    def play(self, who, route):
        return self.sockets[who].play(route)

    def flood(self, who, command, times):
        return self.sockets[who].flood(command, times)

    def hear(self, who):
        return self.sockets[who].next_push()

    def request(self, who, path, form=None, look_for=()):
        response, body = self.fetch(who, path, form)
        # The name of a static file changes with its content.
        if response.headers.get("Location", "").startswith("/static/"):
            return self.request(who, response.headers["Location"])
        if location := response.headers["Location"]:
            return {"status": response.status, "location": location}
        kind = response.headers.get_content_type()
        seen = {"status": response.status, "type": kind}
        if kind == "application/json":
            seen["json"] = json.loads(body)
        if look_for:
            seen["shows"] = [text for text in look_for if text in html.unescape(body)]
        return seen

    def fetch(self, who, path, form=None):
        headers = {"Cookie": _header(self.jars[who] | {"csrftoken": _CSRF})}
        if form is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            form = urlencode(form | {"csrfmiddlewaretoken": _CSRF})
        with closing(HTTPConnection("127.0.0.1", self.site.port, timeout=30)) as link:
            link.request("GET" if form is None else "POST", path, form, headers)
            response = link.getresponse()
            body = response.read().decode(errors="replace")
        for line in response.headers.get_all("Set-Cookie", []):
            [cookie] = SimpleCookie(line).values()
            if cookie["path"] == "/" and cookie["max-age"] == "0":
                self.jars[who].pop(cookie.key, None)
            elif cookie["path"] == "/":
                self.jars[who][cookie.key] = cookie.value
        return response, body

    def command(self, arguments, stdin=""):
        done = self.site.run(*arguments, stdin=stdin)
        return {"exit": done.returncode, "lines": list(map(_parsed, done.stdout.splitlines()))}

    def read_download(self, who, games):
        """With only those games, by their ids."""
        found = self.request(who, "/omat-tiedot/lataa/")["json"]
        return found | {"games": {g["id"]: g for g in found["games"] if g["id"] in games}}

    def read_rows(self, models):
        return json.loads(self.site.shell(_READ_ROWS % (models,)))

    def checkpoint_and_lose_redis(self):
        self.site.work("checkpoints")
        empty_redis(self.site)

    def read_metrics(self):
        return {
            name: {
                "type": family.type,
                "labels": {label: True for sample in family.samples for label in sample.labels},
            }
            for name, family in self.site.metrics().items()
            if name.startswith("spider_") and not name.endswith("_created")
        }


def _header(cookies):
    return "; ".join(f"{name}={value}" for name, value in cookies.items())


def _parsed(line):
    return json.loads(line) if line.startswith("{") else line.split()
