"""Every page of a site that has been played on, as a reader of each other language gets it."""

import datetime
import html
import re
from urllib.parse import urlsplit

import pytest
from django.utils import timezone, translation

from game.models import (
    Daily,
    Game,
    Notice,
    PlayerGroup,
    Race,
    Racer,
    Review,
    Stage,
)
from game.services.dailies import schedule
from game.services.puzzles import shipped
from spidersite import urls
from tests.support.banks import shelve
from tests.support.crowds import made_up_game
from tests.support.groups import Person, attempt, win
from tests.support.texts import CATALOGUES, forms_of, message_texts, template_texts, words_in

# Files and the admin have no language, and a choice of language leaves it on purpose.
NO_LANGUAGE = re.compile(r"^/(static/|admin/)|[?&]kieli=")
ADDRESSES = re.compile(r'<(?![^>]*hreflang)[^>]*?\b(?:href|action|data-watch)="([^"#]+)')
FINNISH_DATE = re.compile(r"\b\d\d?\.\d\d?\.(?!\d\d?\b)")
# Named, but they answer with data or lead elsewhere.
NOT_PAGES = {
    *("today", "rematch", "branch", "rename", "start-anew", "download"),
    *("probe", "manifest", "replay-frames", "expert-frames", "review-frames", "review-findings"),
    *("review-try", "review-solve", "rehearse", "puzzle-picture"),
}


def finnish_words(language):
    """Those of the catalogue's Finnish that none of its translations has."""
    entries = CATALOGUES[language]
    sources = [text for entry in entries for text in (entry.msgid, entry.msgid_plural)]
    own = [form for entry in entries for form in forms_of(entry)]
    finnish = words_in(text for source in sources for text in message_texts(source))
    known = {word.casefold() for form in own for word in words_in([form])}
    return {word for word in finnish if len(word) > 3 and word.casefold() not in known}


def faults_of(page, language, finnish):
    shared = [html.unescape(text) for text in re.findall(r'data-share="([^"]*)"', page)]
    text = " ".join(template_texts(page.replace("<wbr>", ""), language) + shared)
    links = [*ADDRESSES.findall(page), *re.findall(r"http://testserver\S*", text)]
    own_paths = [
        urlsplit(link).path
        for link in map(html.unescape, links)
        if link.startswith(("/", "http://testserver"))
        and not NO_LANGUAGE.search(link.removeprefix("http://testserver"))
    ]
    text = re.sub(r"http://\S+", "", text)
    return [
        *sorted(words_in([text]) & finnish),
        *FINNISH_DATE.findall(text),
        *(path for path in own_paths if not path.startswith(f"/{language}/")),
    ]


def seed(own, other):
    """The addresses, without a language, of pages that depend on what was made."""
    now, today = timezone.now(), timezone.localdate()
    yesterday = today - datetime.timedelta(days=1)
    Notice.objects.create(text="Huoltokatko", ends_at=now + datetime.timedelta(days=1))
    group = own.found()
    other.join(group)
    [deal] = shelve()
    moves = {"moves": "---", "ply": 1}
    for suits in (1, 2, 4):
        shelve(2, suits, shelf="reserve")
        for day in (yesterday, today):
            daily = schedule.draw(day, suits)
            win(other.key, daily, 1150, flawless=True)
            if suits == 1:
                ranked = win(own.key, daily, 1100).game
            else:
                attempt(own.key, daily)
    Daily.objects.filter(date=yesterday, suits=4).update(voided=True)
    kinds = [{"status": "given_up"}, {"assisted": True}, {"status": "playing"}, {}, {}]
    lost, *_, won = Game.objects.bulk_create(
        made_up_game(f"game{number:08}", player_id=own.key, deal=deal, **moves, **kind)
        for number, kind in enumerate(kinds)
    )
    Review.objects.create(game=lost, moves=lost.moves, stage=Stage.DONE, revealed=True)
    lobby = Race.objects.create(suits=1, difficulty="easy")
    PlayerGroup.objects.get().races.add(lobby)
    race = Race.objects.create(suits=1, difficulty="easy", deal=deal, starts_at=now, ended_at=now)
    Racer.objects.create(race=race, player_id=own.key, game=won, finish=1, present_until=now)
    code = re.search(r'data-part="code">(.*?)<', other.post("/omat-tiedot/siirtokoodi/").text)[1]
    return [
        *(f"/jako/{deal.code}/?pisteet=1100", "/jako/?koodi=x", "/peli/game00000002/"),
        *(f"/peli/{game.id}/tulos/" for game in (won, ranked)),
        *(f"/paivan-jako/{day}/" for day in (yesterday, today)),
        *(f"/paivan-jako/{day}/{suits}/" for day in (yesterday, today) for suits in (1, 4)),
        *(f"/paivan-jako/{today}/1/tulokset/", "/paivan-jako/2999-01-01/1/"),
        *(f"/kisa/{each.code}/" for each in (lobby, race)),
        *(group + rest for rest in ("", "tilanne/", "asetukset/", f"paiva/{yesterday}/")),
        *(f"/porukka/jako/{today}/1/", f"/uusinta/{won.id}/", f"/lapikaynti/{won.id}/"),
        *(f"/lapikaynti/{lost.id}/", f"/lapikaynti/{lost.id}/asiantuntija/"),
        *("/strategia/1/", f"/pulmat/{shipped.read()[0].id}/"),
        *(f"/siirto/?koodi={code}", "/siirto/?koodi=x", "/omat-tilastot/?maat=2", "/ei-ole/"),
    ], group


@pytest.mark.parametrize("language", CATALOGUES)
def test_no_page_has_finnish_in_it_or_a_link_out_of_its_language(db, language):
    own, other, newcomer = Person(), Person(), Person()
    made, group = seed(own, other)
    with translation.override(language):
        fixed = [f"/{page.pattern}" for page in urls._PAGES if page.name not in {None, *NOT_PAGES}]
    fixed = [path for path in fixed if "<" not in path]
    answers = [own.get(f"/{language}{path}") for path in (*fixed, *made)]
    answers += [
        newcomer.get(f"/{language}{path}") for path in (group, "/omat-tilastot/", "/omat-tiedot/")
    ]
    answers.append(own.post(f"/{language}/omat-tiedot/siirtokoodi/"))
    PlayerGroup.objects.update(closed=True)
    answers += [own.get(f"/{language}{group}"), own.post(f"/{language}/omat-tiedot/poista/")]

    finnish = finnish_words(language)
    faults = [
        (each.request["PATH_INFO"], faults_of(each.text, language, finnish)) for each in answers
    ]
    assert [fault for fault in faults if fault[1]] == []
    shown = {each.resolver_match.url_name for each in answers if each.status_code == 200}
    assert {page.name for page in urls._PAGES} - NOT_PAGES - shown == set()


def test_finnish_text_names_dates_and_links_are_noticed():
    page = """<a href="/arkisto/" aria-label="Takaisin">Viisas 5.3.2026</a> <a href="/en/">Home</a>
        <button data-share="Haasta http://testserver/jako/"></button> <i lang="fi">Huolto</i>"""
    assert faults_of(page, "en", finnish_words("en")) == [
        *("Haasta", "Takaisin", "Viisas", "5.3.", "/arkisto/", "/jako/")
    ]
