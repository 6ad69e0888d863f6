"""Voikko reads all the Finnish of the site. Words that it lacks go in finnish_words.txt."""

import ast
import os
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from django.template.loader import render_to_string

from game.engine.deal import shuffled
from game.web.pictures import card_name

ROOT = Path(__file__).parents[2]
WORD_LIST = Path(__file__).with_name("finnish_words.txt").read_text(encoding="utf-8")
KNOWN = {line.casefold() for line in WORD_LIST.splitlines() if not line.startswith("#")}

# Stands for a value filled in at run time. A word that touches it is a fragment, and is skipped.
HOLE = "_"
WORD = re.compile(r"\w+(?:[-:]\w+)*")
TEXT_ATTRIBUTES = {
    *("alt", "title", "placeholder", "label", "aria-label", "aria-description"),
    *("aria-roledescription", "aria-valuetext"),
}
TEXT_META = re.compile(r"description|title|name$|alt$")


class PageText(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts = []
        self.skipping = None

    def handle_starttag(self, tag, attrs):
        values = {name: value or "" for name, value in attrs}
        if tag in {"script", "style", "code", "kbd"} or values.get("lang", "fi") != "fi":
            self.skipping = self.skipping or tag
        if self.skipping:
            return
        self.texts += [values[name] for name in TEXT_ATTRIBUTES & values.keys()]
        if tag == "meta" and TEXT_META.search(values.get("name", values.get("property", ""))):
            self.texts.append(values.get("content", ""))
        if tag == "input" and values.get("type") in {"submit", "button"}:
            self.texts.append(values.get("value", ""))

    def handle_endtag(self, tag):
        if tag == self.skipping:
            self.skipping = None

    def handle_data(self, data):
        if not self.skipping:
            self.texts.append(data)


def template_texts(source):
    source = re.sub(r"{#.*?#}|{% comment\b.*?{% endcomment %}", "", source, flags=re.S)
    # These blocks of Django's admin hold class names.
    source = re.sub(r"{% block (?:bodyclass|coltype) %}.*?{% endblock %}", "", source)
    passed_on = re.findall(r'{% (?:include|with) .*?\b(?:label|text|title)="(.*?)"', source)
    page = PageText()
    page.feed(re.sub(r"{%.*?%}", " ", re.sub(r"{{.*?}}", HOLE, source)))
    page.close()
    return page.texts + passed_on


JS_TOKEN = re.compile(
    r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
    r"|`(?:\\.|\$\{(?:[^{}]|\{[^{}]*\})*\}|[^`\\])*`"
)
JS_EXPRESSION = re.compile(r"\$\{((?:[^{}]|\{[^{}]*\})*)\}")
# What follows these is code: a module's path, a value compared with, or an index.
JS_BEFORE_CODE = re.compile(r"(?:\b(?:from|import|case)|[=!]==?|[\w)\]]\[)\s*$")


def script_texts(source):
    texts = []
    for token in JS_TOKEN.finditer(source):
        before, after = source[: token.start()].rstrip(), source[token.end() :]
        is_key = after.startswith(":") and not before.endswith("?")
        if token[0].startswith("/") or is_key or JS_BEFORE_CODE.search(before[-20:]):
            continue
        text = token[0][1:-1]
        for expression in JS_EXPRESSION.findall(text):
            texts += script_texts(expression)
        text = re.sub(r"\\u([0-9a-fA-F]{4})", lambda code: chr(int(code[1], 16)), text)
        texts.append(re.sub(r"\\.", " ", JS_EXPRESSION.sub(HOLE, text)))
    return texts


def python_texts(source):
    def texts(node):
        match node:
            case ast.Expr(ast.Constant()) | ast.Compare() | ast.MatchValue() | ast.Subscript():
                return []
            case ast.Constant(str(text)):
                return [re.sub(r"{.*?}", HOLE, text)]
            case ast.JoinedStr(parts):
                return ["".join(p.value if isinstance(p, ast.Constant) else HOLE for p in parts)]
        children = node.values if isinstance(node, ast.Dict) else ast.iter_child_nodes(node)
        return [text for child in children for text in texts(child)]

    return texts(ast.parse(source))


def mixed_python_texts(source):
    """Among code, Finnish is what begins with a capital or has a letter that English lacks."""
    finnish = re.compile(r"^[A-Z][a-z]+( |$)|[äöÄÖ]")
    return [text for text in python_texts(source) if finnish.search(text) and "<" not in text]


READERS = {
    "templates/**/*.html": template_texts,
    "static/js/**/strings*.js": script_texts,
    "game/**/messages.py": python_texts,
    "game/models/names.py": python_texts,
    "game/admin/**/*.py": mixed_python_texts,
}
SOURCES = [
    pytest.param(path, reader, id=str(path.relative_to(ROOT)))
    for pattern, reader in READERS.items()
    for path in sorted(ROOT.glob(pattern))
]


@pytest.fixture(scope="module")
def misspelt():
    try:
        from libvoikko import Voikko

        voikko = Voikko("fi")
    except Exception as error:  # The module, its C library and the dictionary each fail their way.
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"Voikko is missing (Debian: libvoikko1 and voikko-fi): {error}")

    def check(texts):
        words = set(WORD.findall(" ".join(texts).replace("\N{SOFT HYPHEN}", "")))
        return sorted(
            word
            for word in words
            if len(word) > 1
            and not re.search(r"[\d_]", word)
            and word.casefold() not in KNOWN
            and not voikko.spell(word)
        )

    yield check
    voikko.terminate()


@pytest.mark.parametrize(("path", "reader"), SOURCES)
def test_the_finnish_is_spelt_right(misspelt, path, reader):
    assert misspelt(reader(path.read_text(encoding="utf-8"))) == []


def test_the_pictures_are_described_in_correct_finnish(misspelt):
    texts = template_texts(render_to_string("guide/guide.html"))
    assert any("Siirto onnistuu" in text for text in texts)
    assert misspelt(texts + [card_name(card) for card in shuffled(4).cards]) == []


@pytest.mark.parametrize(
    ("reader", "source"),
    [
        (template_texts, "{# english #}<p class='wrong'>{% if won %}Pata kuninggas{% endif %}</p>"),
        (template_texts, "<i lang='en'>Solitaire</i><img src='x.png' alt='{{ suit }} kuninggas'>"),
        (template_texts, '<meta name="description" content="kuninggas">'),
        (template_texts, '{% include "button.html" with icon="undo" label="kuninggas" %}'),
        (script_texts, "// it's english\nexport default { 'not-found': 'Pata\\u00a0kuninggas' };"),
        (script_texts, 'const f = (n) => `${n}:s ${n === "king" ? "kuninggas" : `rouva`}`;'),
        (python_texts, '"""English."""\nTEXTS = {"stale": "Pata {name} kuninggas"}'),
        (mixed_python_texts, 'column("win_rate", "ordering", title="Pata kuninggas")'),
        (python_texts, 'def text(count):\n    return f"{count}:s kuninggas"'),
    ],
)
def test_a_misspelling_is_caught_and_code_is_left_alone(misspelt, reader, source):
    assert misspelt(reader(source)) == ["kuninggas"]
