"""Prints what the scripts say, in Finnish."""

import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from game.web import wording  # noqa: E402

print(wording.as_json("fi", tuple(wording.PARTS)))
