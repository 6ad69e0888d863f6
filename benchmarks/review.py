"""Asks for many reviews at once on a real server, and times them as a page would see them."""

import argparse
import asyncio
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic

from benchmarks.deals import count, follow_hints
from benchmarks.load.bots import Bot, token_of
from benchmarks.load.pastimes import review
from game.engine.deal import shuffled
from tests.support.servers import Site

_GAME = "game{:08}"


def seed(games: int) -> None:
    """Runs in the site. Each game is a four-suit one of the light hint's, and a player's own."""
    from game.models import Player
    from game.services.deals import lookup
    from game.services.players import identity
    from tests.support.crowds import made_up_game

    for number in range(games):
        line = follow_hints(shuffled(4, Random(number)))
        player = Player.objects.create(key=identity.player_key(token_of(number)))
        [deal] = lookup.store_all([line.deal])
        # Unfinished, or the worker would review it unasked.
        played = {"moves": line.packed, "ply": line.ply, "status": "playing"}
        made_up_game(_GAME.format(number), player=player, deal=deal, **played).save()


async def time_reviews(site: Site, reviews: int) -> None:
    async def wait(number: int) -> float:
        start = monotonic()
        await review(Bot(site.port, "", number), _GAME.format(number))
        return monotonic() - start

    print(f"The first review, which starts the solver: {await wait(reviews):.1f} s", flush=True)
    waits = await asyncio.gather(*map(wait, range(reviews)))
    print(f"{reviews} at once: median {median(waits):.1f} s, last {max(waits):.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reviews", type=count, default=30, help="asked at once (%(default)s)")
    reviews = parser.parse_args().reviews
    with TemporaryDirectory() as folder, Site(folder) as site:
        site.shell(f"from benchmarks.review import seed; seed({reviews + 1})")
        asyncio.run(time_reviews(site, reviews))


if __name__ == "__main__":
    main()
