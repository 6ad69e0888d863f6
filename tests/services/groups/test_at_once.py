"""Requests that meet at the groups' locks."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import connection

from game.models import Membership, PlayerGroup, Race
from game.services.players import own_data
from tests.support.groups import Person, fill


def at_once(calls):
    def call(each):
        try:
            return each()
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as threads:
        return list(threads.map(call, calls))


@pytest.mark.django_db(transaction=True)
def test_double_clicks_and_a_class_at_once():
    token = Person().token
    [link] = set(at_once(partial(Person(token).found, id="ABCD2345") for _ in range(4)))
    assert Person().found(id="ABCD2345") != link
    group = PlayerGroup.objects.get(id="ABCD2345")
    fill(group, 189)

    pupils = [Person() for _ in range(15)]
    at_once(partial(Person(pupil.token).post, link) for pupil in pupils for _ in range(2))
    assert group.members.count() == 200

    inside = [pupil for pupil in pupils if Membership.objects.filter(player=pupil.key)]
    at_once(partial(pupil.do, link, "race", suits=1) for pupil in inside)
    assert sorted(race.racers.count() for race in Race.objects.all()) == [2, 8]

    group.members.exclude(player__in=[pupil.key for pupil in inside]).delete()
    going = [partial(pupil.do, link, "leave") for pupil in inside[:5]]
    going += [partial(own_data.erase, pupil.key) for pupil in inside[5:]]
    at_once([*going, *(partial(pupil.post, link) for pupil in inside[5:])])
    assert not PlayerGroup.objects.filter(id=group.id).exists()
