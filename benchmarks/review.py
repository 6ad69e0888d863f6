"""Asks for many reviews at once on a real server, and times them as a page would see them."""

import argparse
import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic, sleep
from urllib.request import Request, urlopen

from benchmarks.deals import count, follow_hints
from game.engine.deal import shuffled
from tests.support.servers import Site

_CSRF = "r" * 32
# As in `static/js/review/polling.js`.
_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.4, 5


def seed(games: int) -> None:
    """Runs in the site. Each game is a four-suit one of the light hint's, and a player's own."""
    from game.models import Player
    from game.models.review import tag_of
    from game.services.deals import lookup
    from game.services.players import identity
    from tests.support.crowds import made_up_game

    for number in range(games):
        line, token = follow_hints(shuffled(4, Random(number))), identity.new_token()
        player = Player.objects.create(key=identity.player_key(token))
        [deal] = lookup.store_all([line.deal])
        # Unfinished, or the worker would review it unasked.
        played = {"moves": line.packed, "ply": line.ply, "status": "playing"}
        made_up_game(f"game{number:08}", player=player, deal=deal, **played).save()
        print(f"game{number:08}", tag_of(line.packed), f"{identity.COOKIE_NAME}={token}")


def wait_for_review(url: str, seeded: str) -> float:
    game, tag, cookie = seeded.split()
    page, start = f"{url}/lapikaynti/{game}/", monotonic()
    headers = {"Cookie": f"{cookie}; csrftoken={_CSRF}", "X-CSRFToken": _CSRF}
    urlopen(Request(page, b"", headers)).close()
    while True:
        with urlopen(Request(f"{page}{tag}/", headers=headers)) as answer:
            report = json.load(answer)
        if report["found"]:
            return monotonic() - start
        if report["stage"] == "failed":
            raise SystemExit(f"The review of {game} failed")
        sleep(min(_LONGEST_PAUSE_SECONDS, _PAUSE_SECONDS * (report["ahead"] + 1)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reviews", type=count, default=30, help="asked at once (%(default)s)")
    reviews = parser.parse_args().reviews
    with TemporaryDirectory() as folder, Site(folder) as site:
        seeding = f"from benchmarks.review import seed; seed({reviews + 1})"
        first, *others = site.shell(seeding).splitlines()
        wait = partial(wait_for_review, site.url)
        print(f"The first review, which starts the solver: {wait(first):.1f} s", flush=True)
        with ThreadPoolExecutor(reviews) as players:
            waits = list(players.map(wait, others))
        print(f"{reviews} at once: median {median(waits):.1f} s, last {max(waits):.1f} s")


if __name__ == "__main__":
    main()
