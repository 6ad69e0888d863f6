"""The table's speed in Chromium: `python -m benchmarks.browser`. See docs/measurements.md."""

import json
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.proxy import Proxy
from game.engine.moves import TableMove, parse_move
from tests.browser.deals import DEALS, WINNING_ROUTE
from tests.browser.player import BETWEEN_TAPS_MS, Player
from tests.support.servers import CHROMIUM, Site, require

DELAY_MS = 300
POOR_DELAY_MS = 600
CPU_SLOWDOWN = 4
DEVICES: dict[str, dict[str, Any]] = {
    "laptop": {"viewport": {"width": 1366, "height": 768}},
    "phone": {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True},
}
# The other languages' front pages. A Finnish browser gets the offer of Finnish on them.
TRANSLATED = ("/sv/", "/en/")
# For the practice deal. Most need an earlier one, and none needs a card that has yet to turn.
TEN_MOVES = [
    *("9>8:1", "8>1:2", "1>2:2", "2>1:2", "3>4:1"),
    *("2>4:1", "1>4:2", "4>1:2", "0>4:1", "1>4:1"),
]

# A browser with a window fetches these by itself, and a headless one may not.
_FETCH_ICON_AND_MANIFEST = """() => Promise.all(
    [...document.querySelectorAll("link[rel=icon], link[rel=manifest]")]
        .map(async link => (await fetch(link.href)).text()))"""

# The page fetches the rest of its code only when the table plays. Holding that back parts the two.
_HOLD_LATER_CODE = """if (!window.letCodeCome) {
    const fetch = window.fetch, allowed = new Promise(allow => window.letCodeCome = allow);
    window.fetch = async (address, ...rest) =>
        (String(address).endsWith(".js") && await allowed, fetch(address, ...rest));
}"""

_LAYOUT_SHIFTS = """async () => {
    await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
    const observer = new PerformanceObserver(() => {});
    observer.observe({type: "layout-shift", buffered: true});
    return observer.takeRecords().map(({value, sources}) =>
        [value, sources.map(({node}) => node?.className || node?.nodeName).join(", ")]);
}"""

_WATCH_NEXT_TAP = """([x, y]) => {
    const card = document.elementFromPoint(x, y).closest(".card");
    const left = card.getBoundingClientRect().x;
    window.watched = new Promise(done => addEventListener("pointerup", async () => {
        let sliding = 0, frame = 0, moved = false;
        while (!moved && ++frame < 120) {
            await new Promise(requestAnimationFrame);
            moved = card.getBoundingClientRect().x !== left;
            if (moved || card.getAnimations().length) sliding ||= frame;
        }
        done([sliding, frame]);
    }, {capture: true, once: true}));
}"""

_WATCH_NEXT_DEAL = """() => {
    const faces = () => document.querySelectorAll(".card[data-card]").length;
    const before = faces();
    window.watched = new Promise(done => addEventListener("pointerup", async () => {
        let frame = 0;
        do await new Promise(requestAnimationFrame); while (++frame < 600 && faces() === before);
        done(frame);
    }, {capture: true, once: true}));
}"""

# Playwright waits for each move that it sends, so it cannot send one in every frame.
_SWING_HELD_CARD = """async ([left, right, clientY]) => {
    const card = document.querySelector(".held");
    const frames = [], began = performance.now();
    while (performance.now() - began < 4000) {
        const time = await new Promise(requestAnimationFrame);
        frames.push([time, card.style.transform]);
        const clientX = left + (right - left) * (1 + Math.sin(time / 300)) / 2;
        card.dispatchEvent(
            new PointerEvent("pointermove", {pointerId: 1, bubbles: true, clientX, clientY}));
    }
    return frames;
}"""


class Connection(NamedTuple):
    # Until the table plays, and with the code that is fetched after that.
    bytes_to_play: int
    bytes_down: int
    bytes_up: int
    # Each one's score, and the elements that moved.
    shifts: list[tuple[float, str]]


@contextmanager
def new_tab(browser: Browser, device: str = "laptop") -> Iterator[Page]:
    with browser.new_context(service_workers="block", locale="fi-FI", **DEVICES[device]) as context:
        yield context.new_page()


def visit_front_page(page: Page, proxy: Proxy, path: str = "/") -> Connection:
    page.goto("about:blank")
    down, up = proxy.carried("down"), proxy.carried("up")
    page.add_init_script(_HOLD_LATER_CODE)
    player = Player(page).open(proxy.url + path)
    page.wait_for_load_state("networkidle")
    page.evaluate(_FETCH_ICON_AND_MANIFEST)
    to_play = proxy.carried("down") - down
    page.evaluate("letCodeCome()")
    shifts = page.evaluate(_LAYOUT_SHIFTS)
    for name in ("open-menu", "open-options"):
        player.part(name).click()
    player.part("options").wait_for()
    return Connection(to_play, proxy.carried("down") - down, proxy.carried("up") - up, shifts)


def play_ten_quick_moves(page: Page, proxy: Proxy, path: str) -> tuple[Player, list[str]]:
    """Drags without waiting for answers. Also gives the moves that the server accepted, in turn."""
    sent: dict[int, list[str]] = {}
    accepted: list[str] = []

    def note_command(frame: str | bytes) -> None:
        if (command := json.loads(frame))["do"] == "catch_up":
            sent[command["id"]] = command["commands"].split()

    def note_reply(frame: str | bytes) -> None:
        if (reply := json.loads(frame))["type"] == "caught_up":
            accepted.extend(sent[reply["id"]])

    with page.expect_websocket() as opened:
        player = Player(page).open(proxy.url + path)
    opened.value.on("framesent", note_command)
    opened.value.on("framereceived", note_reply)
    # The player waits for cards to come to rest, which would let the answers catch up.
    page.emulate_media(reduced_motion="reduce")
    proxy.round_trip_ms = DELAY_MS
    for move in TEN_MOVES:
        player.drag(move)
    player.saved()
    proxy.round_trip_ms = 0
    return player, accepted


def frames_to_move(page: Page, proxy: Proxy, path: str) -> list[tuple[int, int]]:
    """For each tap, the frame in which the card's slide begins and the first with it elsewhere."""
    player = Player(page).open(proxy.url + path)
    proxy.round_trip_ms = DELAY_MS
    samples = []
    for _ in range(5):
        page.wait_for_timeout(BETWEEN_TAPS_MS)
        page.evaluate(_WATCH_NEXT_TAP, player.point(0))
        player.tap(0)
        samples.append(page.evaluate("watched"))
        player.expect_moves(1)
        player.press("Kumoa")
        player.expect_moves(0)
    proxy.round_trip_ms = 0
    return samples


def frames_to_faces(page: Page, proxy: Proxy, path: str) -> list[int]:
    """For each of the five stock deals, the first frame that has the dealt cards' faces."""
    player = Player(page).open(proxy.url + path)
    proxy.round_trip_ms = POOR_DELAY_MS
    samples = []
    for _ in range(5):
        page.wait_for_timeout(2 * POOR_DELAY_MS)
        page.evaluate(_WATCH_NEXT_DEAL)
        player.deal()
        samples.append(page.evaluate("watched"))
    proxy.round_trip_ms = 0
    return samples


def drag_slowed(page: Page, address: str) -> str:
    """Carries the largest group of a won game to and fro over the table."""
    moves = enumerate(map(parse_move, WINNING_ROUTE))
    groups = ((ply, move) for ply, move in moves if isinstance(move, TableMove))
    ply, move = max(groups, key=lambda entry: entry[1].count)
    player = Player(page).open(address).skip_ahead(WINNING_ROUTE[:ply])
    x, y = player.point(move.source, move.count)
    sides = [player.point(column)[0] for column in (0, 9)]
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y + 40)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    frames: list[tuple[float, str]] = page.evaluate(_SWING_HELD_CARD, [*sides, y + 40])
    metrics = devtools.send("Performance.getMetrics")["metrics"]
    busy = next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")
    gaps = [later - earlier for (earlier, _), (later, _) in pairwise(frames)]
    moved = sum(before != after for (_, before), (_, after) in pairwise(frames))
    return (
        f"{move.count} cards at {1000 / statistics.mean(gaps):.1f} frames a second, longest frame"
        f" {max(gaps):.0f} ms, moved in {moved} of {len(gaps)} frames,"
        f" main thread {1000 * busy / len(frames):.1f} ms a frame"
    )


def report(browser: Browser, site: Site, device: str) -> None:
    practice, win = (f"/jako/{site.import_deal(DEALS[name])}/" for name in ("practice", "win"))
    with Proxy(site.port, DELAY_MS) as proxy, new_tab(browser, device) as page:
        for name in ("first", "repeat"):
            to_play, down, up, shifts = visit_front_page(page, proxy)
            shift = f"{sum(score for score, _ in shifts):.4f} {shifts or ''}"
            print(f"  {name} visit: {to_play} bytes to play, {down} in all, {up} up, shift {shift}")
    for path in TRANSLATED:
        with Proxy(site.port, DELAY_MS) as proxy, new_tab(browser, device) as page:
            to_play = visit_front_page(page, proxy, path).bytes_to_play
            print(f"  first visit to {path}: {to_play} bytes to play")
    with Proxy(site.port) as proxy:
        with new_tab(browser, device) as page:
            sliding, moved = zip(*frames_to_move(page, proxy, practice), strict=True)
            print(f"  after a tap, the slide begins in frame {sliding} and shows in frame {moved}")
        with new_tab(browser, device) as page:
            frames = frames_to_faces(page, proxy, practice)
            print(f"  at {POOR_DELAY_MS} ms, a stock deal's faces show in frame {frames}")
        with new_tab(browser, device) as page:
            _, accepted = play_ten_quick_moves(page, proxy, practice)
            print(f"  ten quick moves: {len(accepted)} landed, in order: {accepted == TEN_MOVES}")
    with new_tab(browser, device) as page:
        print(f"  dragging, CPU slowed {CPU_SLOWDOWN} times: {drag_slowed(page, site.url + win)}")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(folder, SPIDER_RATE_LIMITS="off") as site,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=require(CHROMIUM)) as browser,
    ):
        for device in DEVICES:
            print(f"{device}, Chromium {browser.version}, round trip {DELAY_MS} ms")
            report(browser, site, device)


if __name__ == "__main__":
    main()
