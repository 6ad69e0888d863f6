"""What people do beside moving cards. The shares are guesses, and meant to be on the high side."""

import asyncio
import json
import re
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial

from benchmarks.load.bots import Bot

# Of moves, of wins, and of players. As many watch a small group's page as the full one's.
HINTED, REVIEWED, PUZZLING, WATCHING = 1 / 50, 1 / 10, 1 / 20, 1 / 100
PUZZLE_SECONDS = 60
# As in `static/js/review/polling.js`.
_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.4, 5

Errand = Coroutine[None, None, None]


class Pastimes:
    """`memberships` is what `history.seed` prints: all of the full group first."""

    def __init__(self, new_bot: Callable[[int], Bot], memberships: str, all_watch: bool) -> None:
        self._all_watch = all_watch
        pages = [(new_bot(int(n)), code) for n, code in map(str.split, memberships.splitlines())]
        self._full = [page for page in pages if page[1] == pages[0][1]]
        self._families = pages[len(self._full) :]
        # What each open page shows, and its pause.
        self._shown: dict[tuple[Bot, str], tuple[str, float]] = {}
        self._puzzles: dict[Bot, list[dict[str, object]]] = {}
        self.times_ms: dict[str, list[float]] = defaultdict(list)

    async def prepare(self, bots: list[Bot]) -> None:
        for page in self._pages(bots):
            if page not in self._shown:
                await self._poll(*page)
        for bot in self._puzzlers(bots):
            if bot not in self._puzzles:
                await self._fetch_puzzles(bot)
        self.times_ms.clear()

    def errands(self, bots: list[Bot], end: float) -> list[Errand]:
        """Those that go on beside the table until `end`."""
        polls = [
            self._every(self._shown[page][1], end, page[0], "group", partial(self._poll, *page))
            for page in self._pages(bots)
        ]
        return polls + [
            self._every(PUZZLE_SECONDS, end, bot, "puzzle", partial(self._solve, bot))
            for bot in self._puzzlers(bots)
        ]

    def after_move(self, bot: Bot) -> Errand | None:
        if bot.game["status"] != "won":
            return self._timed("hint", bot.hint) if bot.rng.random() < HINTED else None
        if bot.rng.random() < REVIEWED:
            return self._timed("review", partial(review, bot, bot.game["id"]))
        return None

    def _pages(self, bots: list[Bot]) -> list[tuple[Bot, str]]:
        share = round(WATCHING * len(bots))
        return self._full[: None if self._all_watch else share] + self._families[:share]

    def _puzzlers(self, bots: list[Bot]) -> list[Bot]:
        return bots[:: round(1 / PUZZLING)]

    async def _every(
        self, seconds: float, end: float, bot: Bot, name: str, step: Callable[[], Awaitable[object]]
    ) -> None:
        pause = bot.rng.uniform(0, seconds)
        while time.monotonic() + pause < end:
            await asyncio.sleep(pause)
            await self._timed(name, step)
            pause = seconds

    async def _timed(self, name: str, step: Callable[[], Awaitable[object]]) -> None:
        began = time.monotonic()
        await step()
        self.times_ms[name].append((time.monotonic() - began) * 1000)

    async def _poll(self, bot: Bot, code: str) -> None:
        digest, _ = self._shown.get((bot, code), ("", 0))
        if html := await bot.fetch(f"/porukka/{code}/tilanne/?nahty={digest}"):
            self._shown[bot, code] = _data("digest", html), int(_data("pause", html)) / 1000

    async def _fetch_puzzles(self, bot: Bot) -> None:
        self._puzzles[bot] = json.loads(await bot.fetch("/pulmat/tilanne/"))["ahead"]

    async def _solve(self, bot: Bot) -> None:
        puzzle = self._puzzles[bot][0]
        report = {"puzzle": puzzle["id"], "solution": " ".join(puzzle["solution"])}  # type: ignore[arg-type]
        await bot.fetch("/pulmat/tilanne/", {"report": json.dumps(report)})
        await self._fetch_puzzles(bot)


async def review(bot: Bot, game: str) -> None:
    """From opening the page until it has the findings."""
    page = f"/lapikaynti/{game}/"
    frames = _data("frames", await bot.fetch(page))
    await bot.fetch(page, {})
    await bot.fetch(frames)
    while not (report := json.loads(await bot.fetch(frames.removesuffix("0/"))))["found"]:
        if report["stage"] == "failed":
            raise RuntimeError(f"the review of {game} failed")
        await asyncio.sleep(min(_LONGEST_PAUSE_SECONDS, _PAUSE_SECONDS * (report["ahead"] + 1)))


def _data(name: str, html: str) -> str:
    found = re.search(f'data-{name}="([^"]*)"', html)
    assert found, html
    return found[1]
