"""What search engines, sharing services and home screens read."""

import json
import re
import struct
from pathlib import Path
from urllib.parse import urlsplit
from xml.etree import ElementTree

import pytest
from django.conf import settings
from django.template import engines
from django.urls import reverse
from django.utils import translation

from game.services.deals import lookup
from game.web.views import search

ROOT = Path(__file__).parents[2]
SEARCHED_FOR = {"fi": "hämähäkkipasianssi", "sv": "spindelharpan"}


def meta(page, name):
    return re.search(f'<meta (?:name|property)="{name}" content="(.*?)">', page)[1]


def file_at(address):
    return ROOT / urlsplit(address).path.lstrip("/")


def png_size(address):
    return "{}x{}".format(*struct.unpack(">II", file_at(address).read_bytes()[16:24]))


def test_the_front_page_describes_itself(client):
    page = client.get("/?utm_source=kirje", secure=True).text
    assert '<link rel="canonical" href="https://testserver/">' in page
    assert f"<title>{meta(page, 'og:title')}</title>" in page
    assert meta(page, "description").startswith("Pelaa Spiderpasianssia")
    assert meta(page, "robots") == "all"
    size = f"{meta(page, 'og:image:width')}x{meta(page, 'og:image:height')}"
    assert meta(page, "og:image").startswith("https://testserver/")
    assert png_size(meta(page, "og:image")) == size
    game = json.loads(re.search(r'application/ld\+json">(.*?)</script>', page)[1])
    assert (game["name"], game["url"]) == ("Spiderpasianssi", "https://testserver/")


@pytest.mark.django_db
def test_a_deal_can_be_shared_but_is_not_indexed(client):
    path = f"/jako/{lookup.shuffle(2).code}/"
    page = client.get(path).text
    assert (meta(page, "robots"), meta(page, "og:url")) == ("noindex", f"http://testserver{path}")
    assert "canonical" not in page


def test_a_later_page_shares_its_own_title_and_description(rf):
    template = engines["django"].from_string(
        '{% extends "page.html" %}{% block title %}"{{ name }}"{% endblock %}'
        "{% block description %}\n Omat\n tulokset {% endblock %}"
    )
    page = template.render({"name": "<b>"}, rf.get("/"))
    assert meta(page, "og:title") == "&quot;&lt;b&gt;&quot;"
    assert meta(page, "og:description") == meta(page, "description") == "Omat tulokset"


@pytest.mark.django_db
def test_robots_lead_to_a_sitemap_that_agrees_with_its_pages(client):
    sitemap = re.search("Sitemap: (.*)", client.get("/robots.txt").text)[1]
    entries = ElementTree.fromstring(client.get(sitemap).content).findall("{*}url")
    pages = {entry.findtext("{*}loc"): entry for entry in entries}
    wanted = ["/", "/sv/", "/1-maa/", "/en/4-suits/", "/sv/strategi/", "/paivan-pasianssi/"]
    assert {f"http://testserver{path}" for path in wanted} <= set(pages)
    for address, entry in pages.items():
        page = client.get(address).text
        assert f'<link rel="canonical" href="{address}">' in page
        assert meta(page, "robots") == "all"
        others = {link.get("hreflang"): link.get("href") for link in entry.iterfind("{*}link")}
        assert dict(re.findall('rel="alternate" hreflang="(.*?)" href="(.*?)"', page)) == others
        assert others[re.search('<html lang="(.*?)"', page)[1]] == address
        assert others.keys() == {*dict(settings.LANGUAGES), "x-default"}
        assert others["x-default"] == others["en"]
        assert set(others.values()) <= set(pages)


@pytest.mark.django_db
@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_the_articles_name_the_game_and_describe_themselves(client, language):
    names = ["front", "suits-1", "suits-2", "suits-4", "strategy", "about-daily"]
    with translation.override(language):
        addresses = list(map(reverse, names))
    said = set()
    for name, address in zip(names, addresses, strict=True):
        page = client.get(address).text
        title, description = meta(page, "og:title"), meta(page, "description")
        said |= {title, description}
        assert "Spider Solitaire" in title
        assert SEARCHED_FOR.get(language, "") in title.lower()
        data = json.loads(re.search(r'application/ld\+json">(.*?)</script>', page)[1])
        assert (data["url"], data["inLanguage"]) == (f"http://testserver{address}", language)
        assert data["description"] == description
        assert data.get("headline") == (title if name == "strategy" else None)
    assert len(said) == 2 * len(names)


def test_structured_data_cannot_end_its_element(rf):
    data = search.structured_data(rf.get("/"), "article", "&lt;/script&gt;", "")
    assert "<" not in data
    assert json.loads(data)["headline"] == "</script>"


def test_the_icons_are_what_the_manifest_says(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert {icon["purpose"] for icon in icons} == {"any", "maskable"}
    assert [png_size(icon["src"]) for icon in icons] == [icon["sizes"] for icon in icons]
    assert png_size(client.get("/apple-touch-icon.png").url) == "180x180"
    assert file_at(client.get("/favicon.ico").url).read_bytes().startswith(b"\0\0\1\0")
