"""Finds the words that people read, in templates, scripts, Python sources and catalogues."""

import ast
import re
from html.parser import HTMLParser
from pathlib import Path

import polib

ROOT = Path(__file__).parents[2]
CATALOGUES = {
    path.parts[-3]: polib.pofile(str(path)) for path in sorted(ROOT.glob("game/locale/*/*/*.po"))
}
# Stands for a value filled in at run time. A word that touches it is a fragment, and is skipped.
HOLE = "_"
WORD = re.compile(r"\w+(?:[-:’']\w+)*")
TEXT_ATTRIBUTES = {
    *("alt", "title", "placeholder", "label", "aria-label", "aria-description"),
    *("aria-roledescription", "aria-valuetext", "data-copied", "data-failed"),
}
TEXT_META = re.compile(r"description|title|name$|alt$")


class PageText(HTMLParser):
    def __init__(self, language):
        super().__init__()
        self.language = language
        self.texts = []
        self.skipping = None

    def handle_starttag(self, tag, attrs):
        values = {name: value or "" for name, value in attrs}
        foreign = values.get("lang", self.language) != self.language and tag != "html"
        if tag in {"script", "style", "code", "kbd"} or foreign:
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


def template_texts(source, language="fi"):
    source = re.sub(r"{#.*?#}|{% comment\b.*?{% endcomment %}", "", source, flags=re.S)
    # These blocks of Django's admin hold class names.
    source = re.sub(r"{% block (?:bodyclass|coltype) %}.*?{% endblock %}", "", source)
    passed_on = re.findall(r'{% (?:include|with) .*?\b(?:label|text|title)="(.*?)"', source)
    page = PageText(language)
    page.feed(re.sub(r"{%.*?%}", " ", re.sub(r"{{.*?}}", HOLE, source)))
    page.close()
    return page.texts + passed_on


JS_TOKEN = re.compile(
    r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
    r"|`(?:\\.|\$\{(?:[^{}]|\{[^{}]*\})*\}|[^`\\])*`"
)


def script_texts(source):
    """Every string, with its holes."""
    strings = [token[1:-1] for token in JS_TOKEN.findall(source) if not token.startswith("/")]
    return [re.sub(r"\$\{.*?\}", HOLE, text) for text in strings]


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


def forms_of(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def message_texts(message, language="fi"):
    return template_texts(re.sub(r"%\(\w+\)s|{\w+}", HOLE, message), language)


def words_in(texts):
    words = set(WORD.findall(" ".join(texts).replace("\N{SOFT HYPHEN}", "")))
    return {word for word in words if len(word) > 1 and not re.search(r"[\d_]", word)}
