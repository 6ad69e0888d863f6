"""Tells the browser of every module at once, so that a slow link is not crossed once a level."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from game.web.assets import imported_by

register = template.Library()


@register.simple_tag
def preload_modules(entry: str) -> SafeString:
    links = ((static(name),) for name in imported_by(entry))
    return format_html_join("\n", '<link rel="modulepreload" href="{}">', links)


@register.simple_tag
def later_modules(entry: str, loaded: str) -> str:
    """The addresses of what `entry` needs beyond the modules of `loaded`."""
    names = [entry, *imported_by(entry)]
    return " ".join(static(name) for name in names if name not in imported_by(loaded))
