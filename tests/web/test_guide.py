"""The guide says what the engine does, and fits the page that it is part of."""

import gzip
import html
import re
from pathlib import Path

import pytest
from django.template.loader import render_to_string
from django.utils import translation

from game.engine.errors import Illegal
from game.templatetags import pictures as tags
from game.web import languages, pictures

STYLES = [Path(__file__).parents[2] / f"static/css/{name}.css" for name in ("guide", "pictures")]


@pytest.fixture(scope="module")
def guide():
    return render_to_string("guide/fi/guide.html")


def text_of(markup):
    markup = re.sub(r"<svg.*?</svg>", "", markup, flags=re.S)
    return " ".join(html.unescape(re.sub(r"<.*?>", " ", markup)).split())


def faces(picture):
    return [shape.rank + shape.suit for shape in picture.shapes if shape.kind == "face"]


def test_the_labels_are_those_of_the_table(guide):
    assert {text_of(label) for label in re.findall(r"<b>(.*?)</b>", guide)} >= {
        *("Jakopakka", "Valmiit sarjat", "Pöytärivit", "Nosta nostopakasta"),
        *("1 maa", "2 maata", "4 maata", "Varmistettu", "Satunnainen"),
        *("Kumoa", "Tee uudelleen", "Vihje", "Aloita alusta", "Uusi peli", "Tauko", "Jatka"),
        *("Vaihtoehdot", "Kortin koko", "Tekstin koko", "Siirto yhdellä napautuksella"),
        "Ota koko näyttö käyttöön",
    }


@pytest.mark.parametrize("language", languages.codes())
def test_the_guide_is_a_short_read(language):
    with translation.override(language):
        guide = render_to_string(f"guide/{language}/guide.html")
    assert 1000 <= len(text_of(guide).split()) <= 1300


def test_the_contents_list_every_section_in_order(guide):
    contents, sections = guide.split("</nav>")
    headings = re.findall(r'<h3 id="(.*?)">(.*?)</h3>', sections)
    assert len(headings) == sections.count("<h3")
    assert re.findall(r'<a href="#(.*?)">(.*?)</a>', contents) == headings


def test_only_the_links_and_the_cards_point_outside_the_guide(guide):
    ids = re.findall(r' id="(.*?)"', guide)
    assert len(ids) == len(set(ids))
    drawings = re.findall(r' id="(.*?)"', render_to_string("table/art.html"))
    pointed_at = re.findall(r'(?:(?<!<image )href="#?|aria-labelledby=")(.*?)"', guide)
    assert set(pointed_at) - {*ids, *drawings} == {
        *("peli", "/1-maa/", "/2-maata/", "/4-maata/", "/strategia/", "/paivan-pasianssi/"),
        "/opettele/",
    }
    assert 'href="#peli">Takaisin peliin</a>' in guide


def test_nothing_needs_a_script_an_inline_style_or_a_suit_glyph(guide):
    assert re.findall(r"<script|<style|\sstyle=|\son\w+=|[♠♥♣♦]", guide) == []


def test_every_picture_is_described_or_marked_as_decoration(guide):
    bare = [
        tag
        for tag in re.findall(r"<svg.*?>", guide)
        if not re.search(r'role="img" aria-label="\w|aria-hidden="true"', tag)
    ]
    assert bare == []


def test_the_guide_keeps_to_its_share_of_the_first_visit(guide):
    parts = [guide.encode(), *(sheet.read_bytes() for sheet in STYLES)]
    assert sum(len(gzip.compress(part)) for part in parts) < 11_000


def test_each_caption_stands_under_the_verdict_that_it_explains(guide):
    verdicts = re.findall(r"</svg>([\w ]+?) ?</p>\s*<figcaption>(\w+ \w+)", guide)
    assert verdicts == [
        ("Sallittu", "Kuutonen käy"),
        ("Sallittu", "Pataryhmä siirtyy"),
        ("Ei sallittu", "Pata ja"),
        ("Sallittu", "Rivin lopun"),
        ("Ei sallittu", "Viitonen näkyy"),
        ("Sallittu", "Tyhjälle riville"),
    ]


def test_an_allowed_move_shows_its_outcome_with_the_turned_card():
    picture = pictures.move_picture("2C TD | [6H]", "7S")
    assert faces(picture) == ["6H", "7S", "TD", "7S", "6H"]
    assert picture.description == (
        "Vasemmalla on 2 piilokorttia ja herttakuutonen. Oikealla on pataseiska."
        " Oikealle siirretään herttakuutonen. Siirto onnistuu."
        " Vasemmalla on yksi piilokortti ja ruutukymppi. Oikealla on pataseiska ja herttakuutonen."
    )


def test_the_verdict_is_the_engines(monkeypatch):
    def refuse(position, move):
        raise Illegal("not under these rules")

    monkeypatch.setattr(pictures, "play", refuse)
    picture = pictures.move_picture("[6H]", "7S")
    assert not picture.allowed
    assert faces(picture) == ["6H", "7S"]


def test_the_twin_of_a_moving_card_is_not_marked():
    picture = pictures.move_picture("[6H]", "6H")
    assert [shape.moving for shape in picture.shapes] == [True, False]


def test_a_run_goes_from_king_to_ace():
    assert " ".join(faces(pictures.run_picture("H"))) == "KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H AH"


def test_the_table_is_an_opening_position():
    kinds = [shape.kind for shape in pictures.table_picture().shapes]
    assert [kinds.count(kind) for kind in ("face", "back", "place")] == [10, 44 + 5, 1]


def test_a_picture_is_drawn_only_once():
    assert tags.move_picture("[6H]", "7S") is tags.move_picture("[6H]", "7S")
