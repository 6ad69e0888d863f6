"""Prints the public surface of the checkout that is the current folder, as JSON.

The recorder runs this file in a release's own environment, so it imports nothing from the tests.
"""

import argparse
import hashlib
import json
import os
import re
import tempfile
from pathlib import Path
from unittest import mock

import django
from django.core import management
from django.urls import URLResolver, get_resolver

_SETTING = re.compile(r"SPIDER_\w+|REDIS_URL|DATABASE_URL")


def main():
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(DJANGO_SETTINGS_MODULE="spidersite.settings", SPIDER_DATA_DIR=data)
        surface = {
            "settings": set_up_django(),
            "compose": compose_variables(),
            "urls": dict.fromkeys(routes(get_resolver()), True),
            "commands": commands(),
            "migrations": migrations(),
        }
    print(json.dumps(surface))


def set_up_django():
    """Returns the settings that were read from the environment."""
    environ = type(os.environ)
    with mock.patch.object(
        environ, "__getitem__", autospec=True, side_effect=environ.__getitem__
    ) as read:
        django.setup()
    names = {call.args[1] for call in read.call_args_list}
    return dict.fromkeys(sorted(filter(_SETTING.fullmatch, names)), True)


def compose_variables():
    uses = re.findall(r"(?<!\$)\$\{(\w+)(:?\?)?", Path("docker-compose.yml").read_text())
    return {name: {"required": any(mark for n, mark in uses if n == name)} for name, _ in uses}


def routes(resolver, prefix="/"):
    for entry in resolver.url_patterns:
        route = prefix + re.sub(r"<[^>]*>", "*", str(entry.pattern))
        if isinstance(entry, URLResolver):
            yield from routes(entry, route)
        # Beneath the admin's front page, only the game's own pages are ours to promise.
        elif not re.match(r"/admin/(?!game/|$)", route):
            yield route


def commands():
    found = {}
    inherited = management.BaseCommand().create_parser("", "")._option_string_actions
    for name, app in sorted(management.get_commands().items()):
        if app != "game":
            continue
        found[name] = {}
        parser = management.load_command_class(app, name).create_parser("", name)
        places = (f"argument {place}" for place in range(1, 99))
        for action in parser._actions:
            for flag in action.option_strings or [next(places)]:
                if flag not in inherited and action.help != argparse.SUPPRESS:
                    about = {"required": action.required, "takes_value": action.nargs != 0}
                    found[name][flag] = about | {"default": action.default}
    return found


def migrations():
    files = sorted(Path("game/migrations").glob("[0-9]*.py"))
    return {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in files}


if __name__ == "__main__":
    main()
