"""What every page tells its scripts: its release, the language to keep, and the kinds of game."""

import msgspec
from django import template
from django.urls import reverse
from django.utils import translation
from django.utils.html import json_script
from django.utils.safestring import SafeString

from game.engine.kinds import PURPOSES
from game.web import languages, release

register = template.Library()


@register.simple_tag(takes_context=True)
def release_name(context: template.Context) -> str:
    """The pages from which the name is computed bring their own."""
    return str(context["release"]) if "release" in context else release.name()


@register.simple_tag
def kinds() -> SafeString:
    """For `static/js/rules/kinds.js`."""
    return json_script(msgspec.to_builtins(PURPOSES), "kinds")


@register.simple_tag(takes_context=True)
def own_home(context: template.Context) -> str:
    """The front page in the reader's own language: the chosen one, or the one they come in by."""
    request = context.get("request")
    if request is None:
        return ""
    if chosen := languages.chosen(request):
        with translation.override(chosen):
            return reverse("front")
    return str(request.path) if request.path == reverse("front") else ""
