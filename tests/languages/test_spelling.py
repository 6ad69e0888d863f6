"""Voikko reads the Finnish, and hunspell the rest. Words that they lack go in words/."""

import os
import subprocess
from pathlib import Path

import pytest
from django.conf import settings

from tests.support.servers import require
from tests.support.texts import (
    CATALOGUES,
    ROOT,
    forms_of,
    message_texts,
    mixed_python_texts,
    python_texts,
    template_texts,
    words_in,
)

DICTIONARIES = {"sv": "sv_SE", "en": "en_US"}
LANGUAGES = list(dict(settings.LANGUAGES))
# These messages are formats and addresses.
NO_PROSE = ("the format of", "the form of", "a path")
ADMIN = {
    "templates/admin/**/*.html": template_texts,
    "game/admin/**/messages.py": python_texts,
    "game/admin/**/*.py": mixed_python_texts,
}


def unknown_to_voikko(words):
    try:
        from libvoikko import Voikko

        voikko = Voikko("fi")
    except Exception as error:  # The module, its C library and the dictionary each fail their way.
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"Voikko is missing (Debian: libvoikko1 and voikko-fi): {error}")
    unknown = [word for word in words if not voikko.spell(word)]
    voikko.terminate()
    return unknown


def unknown_to_hunspell(words, language):
    command = [require("hunspell"), "-i", "utf-8", "-d", DICTIONARIES[language], "-L"]
    lines, env = "\n".join(words) + "\n", os.environ | {"LC_ALL": "C.UTF-8"}
    done = subprocess.run(command, input=lines.encode(), env=env, capture_output=True, check=True)
    return done.stdout.decode().split()


def misspelt(texts, language="fi"):
    listed = (Path(__file__).parent / "words" / f"{language}.txt").read_text(encoding="utf-8")
    known = {line.casefold() for line in listed.splitlines() if not line.startswith("#")}
    words = sorted(word for word in words_in(texts) if word.casefold() not in known)
    return unknown_to_voikko(words) if language == "fi" else unknown_to_hunspell(words, language)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_messages_are_spelt_right(language):
    entries = CATALOGUES.get(language, CATALOGUES["en"])
    messages = [
        message
        for entry in entries
        if not (entry.msgctxt or "").startswith(NO_PROSE) and not entry.msgid.endswith("/")
        for message in ((entry.msgid, entry.msgid_plural) if language == "fi" else forms_of(entry))
    ]
    texts = [text for message in messages for text in message_texts(message, language)]
    assert len(texts) > 500
    assert misspelt(texts, language) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_guide_is_spelt_right(language):
    sources = (ROOT / "templates/guide" / language).rglob("*.html")
    texts = [text for path in sources for text in template_texts(path.read_text(), language)]
    assert len(texts) > 100
    assert misspelt(texts, language) == []


@pytest.mark.parametrize("pattern", ADMIN)
def test_the_admin_is_spelt_right(pattern):
    texts = [text for path in ROOT.glob(pattern) for text in ADMIN[pattern](path.read_text())]
    assert texts
    assert misspelt(texts) == []


@pytest.mark.parametrize(
    ("reader", "source"),
    [
        (template_texts, "{# english #}<p class='wrong'>{% if won %}Pata kuninggas{% endif %}</p>"),
        (template_texts, "<i lang='en'>Solitaire</i><img src='x.png' alt='{{ suit }} kuninggas'>"),
        (template_texts, '<meta name="description" content="kuninggas">'),
        (template_texts, '{% include "button.html" with icon="undo" label="kuninggas" %}'),
        (message_texts, '<a href="%(url)s">{count} kuninggas</a>'),
        (python_texts, '"""English."""\nTEXTS = {"stale": "Pata {name} kuninggas"}'),
        (mixed_python_texts, 'column("win_rate", "ordering", title="Pata kuninggas")'),
        (python_texts, 'def text(count):\n    return f"{count}:s kuninggas"'),
    ],
)
def test_a_misspelling_is_caught_and_code_is_left_alone(reader, source):
    assert misspelt(reader(source)) == ["kuninggas"]


def test_hunspell_catches_a_misspelling():
    assert misspelt(["Kungen är röd, och spadder är svart."], "sv") == ["spadder"]
    assert misspelt(["The king’s suit is spaydes."], "en") == ["spaydes"]
