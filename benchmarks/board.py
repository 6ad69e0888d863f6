"""The top list and a player's place, with 100,000 results on one daily.

python -m benchmarks.board [--postgres]
"""

from functools import partial

from benchmarks.database import analyse, report, scratch_database

RESULTS = 100_000


def main() -> None:
    from game.services import boards
    from tests.crowds import crowded_daily

    daily = crowded_daily(RESULTS)
    analyse()
    report("top list", partial(boards.top, daily))
    report("top list of flawless wins", partial(boards.top, daily, only_flawless=True))
    report("the whole live board", partial(boards.board, daily))
    for place in (1, RESULTS // 2, RESULTS):
        report(f"place {place}", partial(boards.standing, boards.ranked(daily)[place - 1]))
    report("histogram", partial(boards.scores, daily))


if __name__ == "__main__":
    with scratch_database():
        main()
