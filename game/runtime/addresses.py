"""Addresses that are stored. They are in Finnish, and are shown in their reader's language."""

from django.conf import settings
from django.urls import reverse, translate_url
from django.utils import translation


def to_store(page: str, *arguments: object, fragment: str | None = None) -> str:
    with translation.override(settings.LANGUAGE_CODE):
        return reverse(page, args=arguments, fragment=fragment)


def to_show(stored: str) -> str:
    language = translation.get_language()
    with translation.override(settings.LANGUAGE_CODE):
        return translate_url(stored, language)
