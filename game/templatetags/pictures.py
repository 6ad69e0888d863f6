"""Template tags for the guide's pictures. Each is drawn once in a process: none ever changes."""

from functools import cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from game.web import pictures

register = template.Library()


@register.simple_tag
@cache
def move_picture(source: str, target: str) -> SafeString:
    return _draw("move", pictures.move_picture(source, target))


@register.simple_tag
@cache
def run_picture(suit: str) -> SafeString:
    return _draw("run", pictures.run_picture(suit))


@register.simple_tag
@cache
def table_picture() -> SafeString:
    return _draw("table", pictures.table_picture())


def _draw(name: str, picture: pictures.Picture) -> SafeString:
    markup = render_to_string(f"guide/pictures/{name}.html", {"picture": picture})
    # The templates' indentation would be repeated for every card.
    return mark_safe(" ".join(markup.split()).replace("> <", "><"))
