"""Lets a page say which release it belongs to."""

from django import template

from game.web import release

register = template.Library()


@register.simple_tag(takes_context=True)
def release_name(context: template.Context) -> str:
    """The pages from which the name is computed bring their own."""
    return str(context["release"]) if "release" in context else release.name()
