"""The forms and addresses of groups, reviews, rematches and dailies, on mutations of good input."""

from collections import Counter
from random import Random
from urllib.parse import quote

import pytest
from django.db import transaction
from django.utils import timezone

from game.engine.moves import pack, parse_move
from game.models import Game, GroupReport, Membership, PlayerGroup, Race, Racer, Review
from game.models.codes import new_game_id
from game.services.dailies import schedule
from tests.support.banks import shelve
from tests.support.crowds import made_up_game
from tests.support.groups import Person
from tests.support.moderators import client_of
from tests.support.mutations import INPUTS, VALUES, mutate

MARKUP = "<img src=x>"
TYPED = [*map(str, VALUES), MARKUP, "\u202eAino", "👩‍👩‍👧" * 9, "e" + "\u0301" * 50, "ä" * 301, "٣"]
TYPED += ["9" * 5000, "9999-12-31", "²"]
DEEDS = ["nickname", "race", "leave", "delete", "rename", "remove", "renew", "report"]
TABLES = (PlayerGroup, Membership, GroupReport, Race, Racer, Game, Review)


@pytest.fixture
def requests(db, settings):
    """Each is a person, a path and fields that the site accepts. A path with "?" is a GET."""
    settings.RATE_LIMITS = False
    founder, stranger, today = Person(), Person(), timezone.localdate()
    link = founder.found(name="Siskot", nickname="Aino")
    member, group = Person().join(link, "Eeva"), PlayerGroup.objects.get()
    shelve(shelf="reserve")
    schedule.draw(today, 1)
    [deal] = shelve()
    moves = "".join(pack(parse_move(move)) for move in deal.route.split()[:6])
    reviewed, raced = (
        made_up_game(new_game_id(), player_id=founder.key, deal=deal, moves=moves, ply=6)
        for _ in range(2)
    )
    Game.objects.bulk_create([reviewed, raced])
    now, review = timezone.now(), f"/lapikaynti/{reviewed.id}/"
    race = Race.objects.create(suits=1, difficulty="easy", starts_at=now, ended_at=now)
    race.racers.create(player_id=founder.key, game=raced, present_until=now)
    founder.post(review)
    Review.objects.update(revealed=True)
    findings = f"{review}{Review.objects.get().tag}/"
    fields = {"name": "Veljet", "nickname": "Eino", "reason": "Nimi", "suits": "1", "renew": "on"}
    fields["member"] = str(member.member_id)
    moderator, admin = client_of(), "/admin/game/playergroup/"
    return [
        (stranger, "/porukka/", {"name": "Veljet", "nickname": "Eino", "id": "22222222"}),
        (stranger, link, {"nickname": "Eino"}),
        *((founder, f"{link}asetukset/", fields | {"deed": deed}) for deed in DEEDS),
        (founder, f"/lapikaynti/{raced.id}/", {"": ""}),
        (founder, f"{findings}jatka/", {"ply": "3", "route": "d d"}),
        (founder, f"/kisa/{race.code}/revanssi/", {"": ""}),
        (moderator, f"{admin}{group.id}/change/", {"deed": "close"}),
        (moderator, f"{admin}?", {"q": link, "closed__exact": "0", "o": "2"}),
        (member, f"{link}asetukset/?", {"tehty": "rename"}),
        (member, f"{link}tilanne/?", {"nahty": "0"}),
        (member, f"{link}paiva/{today}/?", {"": ""}),
        (member, f"/porukka/jako/{today}/1/?", {"nahty": "0"}),
        (member, f"/paivan-jako/{today}/1/?", {"peli": reviewed.id, "uudelleen": "1"}),
        (member, f"/paivan-jako/{today}/1/tulokset/?", {"": ""}),
        (founder, f"{findings}?", {"": ""}),
        (founder, f"{findings}0/?", {"": ""}),
        (founder, f"{review}asiantuntija/0/?", {"": ""}),
        (founder, "/omat-tilastot/?", {"maat": "2"}),
        (founder, f"/jako/{deal.code}/?", {"pisteet": "1100", "koodi": ""}),
    ]


def spoil(text, rng):
    return rng.choice(TYPED) if rng.random() < 0.5 else mutate(text, rng)


def spoiled(path, fields, rng):
    parts, fields = path.removesuffix("?").split("/"), dict(fields)
    if rng.random() < 0.3 or "" in fields:
        at = rng.randrange(1, len(parts) - 1)
        parts[at] = quote(spoil(parts[at], rng), safe="") or "-"
    for name in rng.choices(list(fields), k=len(fields) // 2 + 1):
        fields[name] = spoil(fields[name], rng)
    return "/".join(parts), {name: text for name, text in fields.items() if rng.random() < 0.95}


def stored():
    return [list(table.objects.order_by("pk").values()) for table in TABLES]


def test_no_request_crashes_and_only_an_accepted_form_stores_anything(requests):
    rng, statuses, before = Random(1), Counter(), stored()
    for number in range(INPUTS // 20):
        person, good_path, good_fields = requests[number % len(requests)]
        is_form, is_good = not good_path.endswith("?"), number < len(requests)
        sent = (good_path, good_fields) if is_good else spoiled(good_path, good_fields, rng)
        with transaction.atomic():
            response = (person.post if is_form else person.get)(*sent)
            statuses[status := response.status_code] += 1
            assert status < (400 if is_good else 500), sent
            if is_form and status == 302:
                assert stored() != before or not is_good, sent
                response = person.get(response.url, follow=True)
            else:
                assert stored() == before, sent
            assert MARKUP not in response.text, sent
            transaction.set_rollback(True)
    assert statuses.keys() >= {200, 302, 400, 404, 409}
