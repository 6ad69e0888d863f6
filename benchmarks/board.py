"""The top list and a player's place, with 100,000 results on one daily.

python -m benchmarks.board [--postgres]
"""

from functools import partial

from benchmarks.database import analyse, report, scratch_database

RESULTS = 100_000


def main() -> None:
    from django.utils import timezone

    from game.models import Daily, Deal
    from game.services.dailies import board
    from game.services.review import crowd
    from game.services.stats import luck
    from tests.support.crowds import crowded_daily

    daily = crowded_daily(RESULTS)
    analyse()
    report("top list", partial(board.top, daily))
    report("top list of flawless wins", partial(board.top, daily, only_flawless=True))
    report("the whole live board", partial(board.board, daily))
    for place in (1, RESULTS // 2, RESULTS):
        report(f"place {place}", partial(board.standing, board.ranked(daily)[place - 1]))
    Deal.objects.update(contested_until=timezone.now())
    Daily.objects.update(suits=luck.SUITS)
    daily.deal.refresh_from_db()
    report("the sample of reviews", partial(crowd.of_deal, daily.deal))
    report("the warning of luck", luck.find)


if __name__ == "__main__":
    with scratch_database():
        main()
