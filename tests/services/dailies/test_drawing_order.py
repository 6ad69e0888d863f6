from django.utils import timezone

from game.models import Daily
from game.services.dailies import schedule
from tests.support.banks import shelve


def test_a_deal_that_is_banked_during_a_round_goes_to_the_earliest_day(db, time, monkeypatch):
    draw = schedule.draw

    def draw_then_bank(*args, **options):
        monkeypatch.undo()
        daily = draw(*args, **options)
        shelve(shelf="reserve")
        return daily

    monkeypatch.setattr(schedule, "draw", draw_then_bank)
    schedule.draw_ahead()
    schedule.draw_ahead()
    assert Daily.objects.get().date == timezone.localdate()
