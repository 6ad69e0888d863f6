"""Template tags for the guide's pictures. None ever changes, so each is drawn once a language."""

from collections.abc import Callable, Hashable
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from game.engine.position import Position
from game.web import pictures

register = template.Library()


@register.simple_tag
def move_picture(source: str, target: str) -> SafeString:
    return _draw(get_language(), "move", pictures.move_picture, source, target)


@register.simple_tag
def run_picture(suit: str) -> SafeString:
    return _draw(get_language(), "run", pictures.run_picture, suit)


@register.simple_tag
def table_picture() -> SafeString:
    return _draw(get_language(), "table", pictures.table_picture)


@register.simple_tag
def position_picture(position: Position) -> SafeString:
    return _draw(get_language(), "position", pictures.position_picture, position)


@lru_cache(maxsize=256)
def _draw(
    language: str, name: str, lay_out: Callable[..., pictures.Picture], *scene: Hashable
) -> SafeString:
    markup = render_to_string(f"guide/pictures/{name}.html", {"picture": lay_out(*scene)})
    # The templates' indentation would be repeated for every card.
    return mark_safe(" ".join(markup.split()).replace("> <", "><"))
