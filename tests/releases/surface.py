"""Prints the public surface of the checkout that is the current folder, as JSON.

The recorder runs this file in a release's own environment, so it imports nothing from the tests.
Given names on the command line, it describes those, wherever they are now defined.
"""

import argparse
import ast
import enum
import hashlib
import inspect
import json
import os
import pkgutil
import re
import sys
import tempfile
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from unittest import mock

import django
from django.core import management
from django.db import models
from django.urls import URLResolver, get_resolver

PACKAGES = ("game.engine", "game.solver", "game.models")
_SETTING = re.compile(r"SPIDER_\w+|REDIS_URL|DATABASE_URL")
_PLAIN = (bool, int, float, str, type(None))


def main(wanted):
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(DJANGO_SETTINGS_MODULE="spidersite.settings", SPIDER_DATA_DIR=data)
        surface = {
            "settings": set_up_django(),
            "compose": compose_variables(),
            "urls": dict.fromkeys(routes(get_resolver()), True),
            "commands": commands(),
            "migrations": migrations(),
            "names": described(wanted or public_names()),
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


def public_names():
    """What each module defines or exports. What it only imports for its own use is not public."""
    for package in map(import_module, PACKAGES):
        inside = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        for module in (package, *(import_module(found.name) for found in inside)):
            for name in dict.fromkeys([*_defined_in(module), *getattr(module, "__all__", ())]):
                if not name.startswith("_"):
                    yield f"{module.__name__}:{name}"


def _defined_in(module):
    for node in ast.parse(Path(module.__file__).read_text()).body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for part in ast.walk(node):
                is_target = isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)
                if is_target and hasattr(module, part.id):
                    yield part.id


def described(names):
    found = {}
    for name in names:
        with suppress(ImportError, AttributeError):
            found[name] = pkgutil.resolve_name(name)
    return {name: describe(thing) for name, thing in found.items()}


def describe(thing):
    """A constant is promised to exist, but its value may be tuned."""
    if inspect.isclass(thing) and thing.__module__.startswith("game."):
        return _describe_class(thing)
    function = inspect.unwrap(thing) if callable(thing) else None
    if inspect.isfunction(function) or inspect.ismethod(function):
        return {"async": inspect.iscoroutinefunction(function), "parameters": _parameters(thing)}
    return {}


def _describe_class(cls):
    # Those that `except` and `isinstance` would name.
    bases = [base for base in cls.__mro__[1:-1] if base.__module__.startswith(("builtins", "game"))]
    about = {"bases": {base.__name__: True for base in bases}}
    if issubclass(cls, enum.Enum):
        about["values"] = {member.name: member.value for member in cls}
        if hasattr(cls, "labels"):
            about["labels"] = {member.name: str(member.label) for member in cls}
    elif issubclass(cls, models.Model):
        about["fields"] = {field.name: _field(field) for field in cls._meta.get_fields()}
        about["queries"] = _members(type(cls.objects.all()))
    elif not issubclass(cls, models.QuerySet):
        with suppress(ValueError):
            about["parameters"] = _parameters(cls)
    return about | {"members": _members(cls)}


def _members(cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("game.")]
    names = sorted({name for base in ours for name in vars(base) if not name.startswith("_")})
    # Django adds several attributes for each field, and the fields are listed already.
    made = re.compile(r"get_(next_by_|previous_by_|\w+_display)|DoesNotExist|MultipleObjects")
    fields = {field.name for field in cls._meta.get_fields()} if hasattr(cls, "_meta") else ()
    return {
        name: describe(getattr(cls, name, None))
        for name in names
        if name not in fields and not made.match(name)
    }


def _field(field):
    """Whether `create` has to be given it."""
    given = field.concrete and not (field.null or field.auto_created or field.has_db_default())
    return {"required": True} if given and field.get_default() is None else {}


def _parameters(function):
    found = {}
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            found["*" if parameter.kind is parameter.VAR_POSITIONAL else "**"] = {}
            continue
        about = found[parameter.name] = {}
        if parameter.kind is not parameter.KEYWORD_ONLY:
            about["place"] = place
        if parameter.kind is parameter.POSITIONAL_ONLY:
            about["positional_only"] = True
        if parameter.default is parameter.empty:
            about["required"] = True
        elif isinstance(parameter.default, _PLAIN):
            about["default"] = parameter.default
    return found


if __name__ == "__main__":
    main(sys.argv[1:])
