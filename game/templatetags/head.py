"""Helps base.html say the same thing to browsers, search engines and sharing services."""

from django import template
from django.http import HttpRequest
from django.utils.safestring import SafeString

from game.web.views import search

register = template.Library()
register.simple_tag(search.structured_data)


@register.simple_block_tag
def capture(content: SafeString) -> SafeString:
    """A block can be rendered only once. This keeps its text, fit for an attribute."""
    return SafeString(" ".join(content.split()).replace('"', "&quot;"))


@register.filter
def absolute(path: str, request: HttpRequest) -> str:
    return request.build_absolute_uri(path)
