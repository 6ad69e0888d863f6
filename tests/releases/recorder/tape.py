"""Takes steps on a site and writes them down, with only so much of each answer as is promised."""

import itertools
import json
import re

from tests.releases.stage import Stage

_ON_A_VERSION = {"move", "undo", "redo", "goto", "restart", "pause", "resume", "hint", "outlook"}
_ON_A_VERSION |= {"coach", "retrace", "branch"}
# Wording, markup and the solver's choices may all improve.
_FREE = {"message", "detail", "html", "route", "finish", "seen_at", "reason"}
_VARYING = {"playing", "starts_in_ms", "closes_in_ms", "seconds", "left_ms"}
_RANDOM = {"id", "deal", "race", "code", "guest", "replay", "rematch", "you", "owner"}
_SHUFFLED = {"columns": "<list>", "legal": "<text>"}


class Tape:
    def __init__(self, site, stored=""):
        """`stored` is the text of the stores: a name that is in it is not a random one."""
        self.stage = Stage(site)
        self.steps = []
        # Whether the times in the answers come from the stores, and so stay the same.
        self.stored_times = False
        self._stored = stored
        self._names = {}
        self._ids = itertools.count(1)

    def save(self, path):
        self.stage.close()
        lines = (json.dumps(step, ensure_ascii=False, separators=",:") for step in self.steps)
        path.write_text("\n".join(lines) + "\n")

    def take(self, do, *, until=None, any_deal=False, free=(), **fields):
        seen = self.stage.perform(do, **fields)
        while until and not until(seen):
            seen = self.stage.perform(do, **fields)
        step = self._with_names({"do": do, **fields})
        if seen is not None:
            step["expect"] = seen if do in ("read_rows", "read_metrics") else self._promised(seen)
        if any_deal:
            step["expect"]["game"] |= _SHUFFLED
        for field in free:
            del step["expect"]["game"][field]
        self.steps.append(step)
        return seen

    def game(self, who):
        return self.stage.sockets[who].game

    def arrive(self, who):
        """A new player, with the cookie that the front page gives."""
        self.get(who, "/")

    def connect(self, who, query="", **options):
        path = f"/ws/game/?{query}".removesuffix("?")
        return self.take("connect", who=who, path=path, **options)

    def ask(self, who, do, *, refused=None, any_deal=False, free=(), **fields):
        command = {"id": next(self._ids), "do": do}
        if do in _ON_A_VERSION:
            command |= {"game": self.game(who)["id"], "version": "<version+0>"}
        return self.send(who, command | fields, refused, any_deal=any_deal, free=free)

    def send(self, who, command, refused=None, **options):
        accepting = {"accepting": [refused]} if refused else {}
        reply = self.take("send", who=who, command=command, **accepting, **options)
        assert (reply["code"] if reply["type"] == "error" else None) == refused, reply
        return reply

    def play(self, who, moves):
        reply = self.take("play", who=who, route=" ".join(moves))
        assert reply["type"] == "state", reply
        return reply["game"]

    def get(self, who, path, *look_for, status=200, **form):
        fields = {"look_for": look_for} if look_for else {}
        seen = self.take("request", who=who, path=path, **fields, **form)
        assert (seen["status"], seen.get("shows", [])) == (status, list(look_for)), (path, seen)
        return seen

    def post(self, who, path, status=302, **form):
        return self.get(who, path, status=status, form=form)

    def _promised(self, value, key=None, parent=None):
        if isinstance(value, dict):
            return {name: self._promised(part, name, value) for name, part in value.items()}
        if isinstance(value, list) and key in ("ideas", "deals"):
            return "<list>"
        if isinstance(value, list):
            return [self._promised(part, key, parent) for part in value]
        if value is None or (key == "reason" and parent.get("type") == "error"):
            return value
        if isinstance(value, str) and (key in _FREE or (key == "name" and self._is_new(value))):
            return "<text>"
        if key in _VARYING or (key == "ms" and (parent.get("running") or not self.stored_times)):
            return "<number>"
        if key in _RANDOM and self._is_random(value, key, parent):
            return self._names.setdefault(value, f"<name {len(self._names) + 1}>")
        if key == "location" and (race := re.fullmatch(r"/kisa/(\w+)/", value)):
            return "<text>" if self._is_new(race[1]) else value
        return value

    def _is_random(self, value, key, parent):
        if key == "id" and "type" in parent:
            return False
        if key == "code":
            return parent["type"] == "race" and self._is_new(value)
        return isinstance(value, int) or self._is_new(value)

    def _is_new(self, text):
        return text not in self._stored

    def _with_names(self, step):
        text = json.dumps(step)
        for value, name in self._names.items():
            if isinstance(value, str):
                text = text.replace(value, name)
        return json.loads(text)
