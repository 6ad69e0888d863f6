"""Every sentence is in the catalogues, and every catalogue is whole and up to date."""

import ast
import gettext
import re
import shutil
import subprocess
import sys

import polib
import pytest
from django.utils import translation

from game.models import names
from game.web import wording
from tests.support.servers import require
from tests.support.texts import (
    CATALOGUES,
    ROOT,
    forms_of,
    script_texts,
    template_texts,
    words_in,
)

each_language = pytest.mark.parametrize("language", CATALOGUES)
SCRIPTS = {path: path.read_text() for path in ROOT.glob("static/js/**/*.js")}
# The count may be written as a word.
PIECES = re.compile(r"%\((?!count\))\w+\)s|{(?!count})\w+}|</?\w+")


def keys(catalogue):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in catalogue}


def test_the_catalogues_have_the_sources_messages_and_no_others(tmp_path):
    require("xgettext")
    for name in ("game", "spidersite", "templates", "scripts"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("*.bin"))
    shutil.copy(ROOT / "manage.py", tmp_path)
    (tmp_path / ".venv").symlink_to(sys.prefix)
    subprocess.run([tmp_path / "scripts/translate"], check=True, capture_output=True)
    for language, catalogue in CATALOGUES.items():
        fresh = polib.pofile(str(tmp_path / f"game/locale/{language}/LC_MESSAGES/django.po"))
        assert keys(fresh) == keys(catalogue), "run scripts/translate"


@each_language
def test_every_message_is_translated_and_compiled(language):
    catalogue = CATALOGUES[language]
    assert [entry.msgid for entry in catalogue if not entry.translated()] == []
    with open(catalogue.fpath.replace(".po", ".mo"), "rb") as file:  # noqa: PTH123
        compiled = gettext.GNUTranslations(file)._catalog
    written = [form for entry in catalogue for form in forms_of(entry)]
    assert sorted(text for key, text in compiled.items() if key) == sorted(written)


@each_language
def test_a_translation_keeps_its_holes_and_its_markup(language):
    for entry in CATALOGUES[language]:
        wanted = sorted(PIECES.findall(entry.msgid_plural or entry.msgid))
        assert all(sorted(PIECES.findall(form)) == wanted for form in forms_of(entry)), entry.msgid
        # Templates are unindented when they are read, so such a message would never be found.
        assert "\n" not in entry.msgid


def unmarked(source):
    source = re.sub(r"{% blocktranslate\b.*?{% endblocktranslate %}", "", source, flags=re.S)
    # These blocks hold keywords for machines.
    source = re.sub(r"{% block (?:robots|shared_query) %}.*?{% endblock %}", "", source)
    quoted = re.findall(r"""(?<!_\()(?<=[=:\s])["']([^"']*[äöÄÖ][^"']*)["']""", tags_of(source))
    return sorted(words_in(template_texts(source) + quoted))


def tags_of(source):
    return " ".join(re.findall(r"{%(?! translate).*?%}|{{.*?}}", source))


def test_no_template_has_text_outside_the_catalogues():
    own_text = re.compile(r"templates/(admin|guide/(?!pictures/))")
    paths = [path for path in ROOT.glob("templates/**/*.html") if not own_text.search(str(path))]
    found = {path.name: words for path in paths if (words := unmarked(path.read_text()))}
    assert found == {}
    assert unmarked('<p title="Pata">{% translate "Ässä" %} {{ n|yesno:"kyllä," }} kortti') == [
        *("Pata", "kortti", "kyllä")
    ]


def test_no_script_has_text_of_its_own():
    prose = re.compile(r"[äöåÄÖÅ]|^[A-Z][a-z]+ .*[.!?…]$")
    found = [text for code in SCRIPTS.values() for text in script_texts(code) if prose.search(text)]
    assert found == []


def test_no_python_says_anything_to_a_player_outside_the_catalogues():
    marked = {text for key in keys(CATALOGUES["en"]) for text in key}
    for folder in ("web", "live", "runtime", "services", "templatetags"):
        for path in ROOT.glob(f"game/{folder}/**/*.py"):
            finnish = [text for text in strings_in(path) if re.search("[äöÄÖ]", text)]
            assert [text for text in finnish if text not in marked] == [], path


def strings_in(path):
    nodes = list(ast.walk(ast.parse(path.read_text())))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = (node for node in nodes if isinstance(node, ast.Constant))
    return [node.value for node in constants if node not in docstrings and type(node.value) is str]


def test_the_scripts_and_their_wording_name_the_same_sentences():
    code = "\n".join(SCRIPTS.values())
    listed = {key for part in wording.PARTS.values() for key in part}
    asked = set(re.findall(r'(?<![.\w])say\((?:[^"`()]+ \? )?"([\w.]+)"(?: : "([\w.]+)")?', code))
    assert {key for pair in asked for key in pair if key} - listed == set()
    families = tuple(re.findall(r"(?:say\(|TEXT\[)`(\w+\.)\$", code))
    assert {
        key for key in listed if f'"{key}"' not in code and not key.startswith(families)
    } == set()


@each_language
def test_drawn_names_that_differ_in_finnish_differ_in_every_language(language):
    stored = [f"{trait} {animal} 10" for trait in names._TRAITS for animal in names._ANIMALS]
    with translation.override(language):
        assert len({*map(names.shown_name, stored), *stored}) == 2 * len(stored)


@each_language
def test_each_guide_has_the_files_and_the_sections_of_the_finnish_one(language):
    def outline(code):
        sources = {path.name: path.read_text() for path in ROOT.glob(f"templates/guide/{code}/*")}
        return {name: re.findall(r' id="(.*?)"', source) for name, source in sources.items()}

    assert outline(language) == outline("fi")


@each_language
def test_a_guide_calls_the_controls_by_their_labels(language):
    labels = {entry.msgstr for entry in CATALOGUES[language]}
    guide = "".join(
        (ROOT / f"templates/guide/{language}/{name}.html").read_text()
        for name in ("playing", "features")
    )
    # The other bold text is a sentence or a count of suits.
    named = set(re.findall(r"<b>([^\d<][^<]*[^.?<])</b>", guide))
    assert len(named) > 20
    assert named - labels == set()
