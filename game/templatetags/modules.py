"""Tells the browser of every module at once, so that a slow link is not crossed once a level."""

import posixpath
from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from game.web.assets import imports_of, source_of

register = template.Library()


@register.simple_tag
def preload_modules(entry: str) -> SafeString:
    links = ((static(name),) for name in _imported_by(entry))
    return format_html_join("\n", '<link rel="modulepreload" href="{}">', links)


@register.simple_tag
def later_modules(entry: str, loaded: str) -> str:
    """The addresses of what `entry` needs beyond the modules of `loaded`."""
    names = [entry, *_imported_by(entry)]
    return " ".join(static(name) for name in names if name not in _imported_by(loaded))


@cache
def _imported_by(entry: str) -> list[str]:
    names = [entry]
    for name in names:
        for url in imports_of(source_of(name)):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), url))
            if imported not in names:
                names.append(imported)
    return names[1:]
