"""The choice of language, and what a page gives its scripts and search engines of its own."""

from typing import Any, NamedTuple

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation
from django.utils.html import format_html
from django.utils.safestring import SafeString

from game.web import languages, wording
from game.web.wording.cards import card_letter

register = template.Library()
register.filter(card_letter)


class Language(NamedTuple):
    code: str
    # As its own speakers write it.
    name: str
    # Following it chooses the language.
    href: str
    current: bool


@register.simple_tag(takes_context=True)
def language_choices(context: template.Context) -> list[Language]:
    """The pages that a browser keeps for offline use are made without a request."""
    request: HttpRequest | None = context.get("request")
    path, query = "", ""
    if request and request.resolver_match and request.method != "POST":
        # As it came, since the page may be the one that says that it could not be read.
        query = request.META.get("QUERY_STRING", "")
    elif request:
        # Neither an unknown address nor the answer to a form can be opened again.
        path = reverse("front")
    choices = []
    for code, name in settings.LANGUAGES:
        href = f"{path}?{query}{'&' if query else ''}{languages.CHOICE}={code}"
        current = code == translation.get_language()
        choices.append(Language(code, name.capitalize(), href, current))
    return choices


@register.inclusion_tag("language_offer.html", takes_context=True)
def language_offer(context: template.Context) -> dict[str, Any]:
    request = context.get("request")
    code = languages.offered(request) if request else None
    choices = language_choices(context)
    return {
        "offered": next((each for each in choices if each.code == code), None),
        "current": next(each for each in choices if each.current),
    }


@register.simple_tag
def alternates(request: HttpRequest) -> list[tuple[str, str]]:
    """The page's address in each language, and for readers of none of them, for `hreflang`."""
    addresses = {
        code: request.build_absolute_uri(languages.path_in(request, code))
        for code in languages.codes()
    }
    return [*addresses.items(), ("x-default", addresses[languages.MOST_WIDELY_READ])]


@register.simple_tag
def script_text(*parts: str) -> SafeString:
    """What the page's scripts say. `static/js/language.js` reads it."""
    text = wording.as_json(translation.get_language(), parts)
    return format_html('<script type="application/json" data-text>{}</script>', SafeString(text))


@register.filter
def is_wide(rank: str) -> bool:
    return len(card_letter(rank)) > 1


@register.filter
def in_own_language(name: str) -> str:
    """The path of a template that each language writes for itself, such as the guide."""
    return f"guide/{translation.get_language()}/{name}"
