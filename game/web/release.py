"""What a browser keeps of a release to open the site offline, and the name that tells it apart."""

import hashlib
import html
import json
import re
from functools import cache
from urllib.parse import urlencode

from django.conf import settings
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation

from game.engine.deal import SUIT_COUNTS
from game.engine.kinds import Kind
from game.web import assets, exercises

SHELL = "offline/shell.html"
APOLOGY = "offline/apology.html"
PUZZLES = "offline/puzzles.html"
_PAGES = (SHELL, APOLOGY, PUZZLES)
_SCRIPTS = ("js/main.js", "js/unsent.js", "js/puzzles/main.js")
FRONT_PAGE_WISH: dict[str, object] = {"kind": Kind.CASUAL}
# The pages that have a table: the name of the address, its arguments' patterns, and the query of
# the page's socket, in which $1 is the first argument.
_WORD, _NUMBER = "([^/]+)", r"(\d+)"
_TABLES = (
    ("front", (), urlencode(FRONT_PAGE_WISH)),
    *((f"suits-{suits}", (), f"suits={suits}") for suits in SUIT_COUNTS),
    ("deal", (_WORD,), "deal=$1"),
    ("game", (_WORD,), "game=$1"),
    ("race", (_WORD,), "race=$1"),
    ("today", (), "kind=daily"),
    ("today", (_NUMBER,), "daily=$1"),
    ("daily", (_WORD, _NUMBER), "date=$1&daily=$2"),
)


@cache
def name() -> str:
    """The same in every process that runs the same files, and in every language."""
    parts = [assets.fingerprint()]
    for language, _ in settings.LANGUAGES:
        parts += [_render(template, "", language) for template in _PAGES]
    return hashlib.sha256("".join(parts).encode()).hexdigest()[:16]


@cache
def page(template: str, language: str) -> str:
    return _render(template, name(), language)


@cache
def files(language: str) -> list[str]:
    """The addresses of all that the pages load."""
    linked = rf'\b(?:href|src)="({re.escape(str(settings.STATIC_URL))}[^"#]+)'
    addresses = map(
        html.unescape, re.findall(linked, "".join(page(each, language) for each in _PAGES))
    )
    indirect = assets.pictures_in_styles().union(
        *(assets.imported_by(entry, lazily_too=True) for entry in _SCRIPTS)
    )
    return sorted({*addresses, *map(static, indirect)})


@cache
def tables() -> dict[str, str]:
    """The pattern of each path with a table, less its language's prefix, and its socket's query."""
    found = {}
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            for view, arguments, query in _TABLES:
                path = reverse(view, args=[0] * len(arguments)).removeprefix(reverse("front"))
                found[f"^/{path.replace('0/', '{}/').format(*arguments)}$"] = query
    return found


def _render(template: str, release: str, language: str) -> str:
    """Without a request, so that nothing of a player can get in."""
    context: dict[str, object] = {"noindex": True, "socket_query": urlencode(FRONT_PAGE_WISH)}
    shell = json.dumps(list(tables().items()))
    with translation.override(language):
        if template == PUZZLES:
            context["given"] = {"lessons": exercises.lessons(), "starters": exercises.starters()}
        return render_to_string(template, context | {"release": release, "shell": shell})
