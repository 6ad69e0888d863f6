"""Prints what a page gives its scripts: the kinds of game, and their sentences in Finnish."""

import os

import django
import msgspec

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from game.engine.kinds import PURPOSES  # noqa: E402
from game.web import wording  # noqa: E402

text = msgspec.Raw(wording.as_json("fi", tuple(wording.PARTS)))
print(msgspec.json.encode({"text": text, "kinds": PURPOSES}).decode())
