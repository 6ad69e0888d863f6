"""Counting the admin's rows in Finnish, where a number takes the partitive and not the plural."""

from django import template
from django.contrib.admin.views.main import ChangeList

from game.templatetags.written import number

register = template.Library()

_PARTITIVES = {
    "jako": "jakoa",
    "kisa": "kisaa",
    "käyttäjä": "käyttäjää",
    "peli": "peliä",
    "pelaaja": "pelaajaa",
    "porukka": "porukkaa",
    "päivän jako": "päivän jakoa",
    "rivi": "riviä",
    "ryhmä": "ryhmää",
    "tiedote": "tiedotetta",
    "tulos": "tulosta",
}


@register.filter
def counted(listing: ChangeList) -> str:
    name = str(listing.opts.verbose_name)
    noun = name if name in _PARTITIVES else "rivi"
    count = listing.result_count
    return f"{number(count)} {noun if count == 1 else _PARTITIVES[noun]}"
