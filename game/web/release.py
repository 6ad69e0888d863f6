"""What a browser keeps of a release to open the site offline, and the name that tells it apart."""

import hashlib
import html
import re
from functools import cache
from urllib.parse import urlencode

from django.conf import settings
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils import translation

from game.models import Kind
from game.web import assets

SHELL = "offline/shell.html"
APOLOGY = "offline/apology.html"
FRONT_PAGE_WISH: dict[str, object] = {"kind": Kind.CASUAL}


@cache
def name() -> str:
    """The same in every process that runs the same files, and in every language."""
    parts = [assets.fingerprint()]
    for language, _ in settings.LANGUAGES:
        parts += [_render(SHELL, "", language), _render(APOLOGY, "", language)]
    return hashlib.sha256("".join(parts).encode()).hexdigest()[:16]


@cache
def page(template: str, language: str) -> str:
    return _render(template, name(), language)


@cache
def files(language: str) -> list[str]:
    """The addresses of all that the two pages load."""
    linked = rf'\b(?:href|src)="({re.escape(str(settings.STATIC_URL))}[^"#]+)'
    addresses = map(
        html.unescape, re.findall(linked, page(SHELL, language) + page(APOLOGY, language))
    )
    indirect = [*assets.imported_by("js/main.js", lazily_too=True), *assets.pictures_in_styles()]
    return sorted({*addresses, *map(static, indirect)})


def _render(template: str, release: str, language: str) -> str:
    """Without a request, so that nothing of a player can get in."""
    context = {"noindex": True, "socket_query": urlencode(FRONT_PAGE_WISH)}
    with translation.override(language):
        return render_to_string(template, context | {"release": release, "shell": True})
