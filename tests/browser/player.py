"""A player at the table, who does only what a person with a mouse or a finger could."""

from contextlib import contextmanager

from playwright.sync_api import expect

from game.engine.moves import parse_move
from game.services.players.identity import COOKIE_NAME

# Longer than the pause within which the table takes two taps for one.
BETWEEN_TAPS_MS = 400

_CARDS_IN_ORDER = """pile => [...document.querySelectorAll(`.card[data-pile="${pile}"]`)]
    .filter(card => !card.hidden)
    .sort((a, b) => a.style.zIndex - b.style.zIndex)"""

_PLAY_ON_ANOTHER_SOCKET = """moves => new Promise((resolve, reject) => {
    const socket = new WebSocket(`ws://${location.host}/ws/game/?` + peli.dataset.socketQuery);
    socket.onmessage = ({data}) => {
        const {type, game} = JSON.parse(data);
        const move = moves.shift();
        if (type !== "state") reject(new Error(data));
        else if (!move) { socket.close(); resolve(game); }
        else socket.send(
            JSON.stringify({id: 1, do: "move", game: game.id, version: game.version, move}));
    };
})"""


class Player:
    def __init__(self, page):
        self.page = page

    def open(self, url):
        self.page.goto(url)
        return self.saved()

    def reload(self):
        self.page.reload()
        return self.saved()

    @contextmanager
    def leaving(self):
        """For steps after which the page loads another by itself. Acting sooner would race it."""
        with self.page.expect_event("load", timeout=20_000):
            yield
        self.saved()

    def saved(self):
        self.page.wait_for_selector('#peli[data-link="saved"]', timeout=20_000)
        return self

    def skip_ahead(self, moves):
        """Plays the moves behind the page's back, to reach a position quickly."""
        self.page.evaluate(_PLAY_ON_ANOTHER_SOCKET, moves)
        return self.reload()

    def stored_columns(self):
        game = self.page.evaluate(_PLAY_ON_ANOTHER_SOCKET, [])
        return [[None] * column["hidden"] + column["cards"] for column in game["columns"]]

    def token(self):
        cookies = self.page.context.cookies()
        return next(cookie["value"] for cookie in cookies if cookie["name"] == COOKIE_NAME)

    def part(self, name):
        return self.page.locator(f'[data-part="{name}"]')

    def button(self, label):
        return self.page.get_by_role("button", name=label, exact=True)

    def press(self, label):
        """Goes by way of Valikko for a button that is there."""
        in_menu = self.part("menu").locator(".rows").get_by_text(label, exact=True)
        if in_menu.count() and not self.part("menu").is_visible():
            self.button("Valikko").click()
        self.button(label).last.click()

    def choose_game(self, *labels):
        """Picks suits, a difficulty or both from the line that names the game."""
        self.part("choose").click()
        picker = self.part("next-game")
        for label in labels:
            picker.get_by_label(label, exact=True).check()
        picker.get_by_role("button").click()

    def expect_moves(self, count):
        self.saved()
        expect(self.part("moves")).to_have_text(str(count))

    def columns(self):
        """The faces on the table, with None for a card that is face down."""
        return self.page.evaluate(
            f"""() => [...Array(10).keys()].map(column =>
                ({_CARDS_IN_ORDER})(`column-${{column}}`).map(card => card.dataset.card ?? null))"""
        )

    def marked(self, mark):
        cards = self.page.locator(f".card.{mark}")
        return sorted(cards.evaluate_all("cards => cards.map(card => card.dataset.card)"))

    def point(self, column, count=1):
        """A point on the visible strip of a card, or on an empty column, once it is at rest."""
        return self.page.evaluate(
            f"""async ([column, count]) => {{
                const card = ({_CARDS_IN_ORDER})(`column-${{column}}`).at(-count)
                    ?? document.querySelectorAll(".slot-column")[column];
                await Promise.allSettled(card.getAnimations().map(slide => slide.finished));
                const {{x, y, width}} = card.getBoundingClientRect();
                return [x + width / 2, y + 6];
            }}""",
            [column, count],
        )

    def stock_point(self):
        box = self.page.locator(".slot-stock").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, column, count=1):
        self.page.mouse.click(*self.point(column, count))

    def drag(self, notation):
        move = parse_move(notation)
        start, end = self.point(move.source, move.count), self.point(move.target)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end)
        self.page.mouse.up()

    def choose_then_target(self, notation):
        move = parse_move(notation)
        self.tap(move.source, move.count)
        self.tap(move.target)

    def deal(self):
        self.part("table").scroll_into_view_if_needed()
        self.page.mouse.click(*self.stock_point())

    def open_options(self):
        self.press("Vaihtoehdot")
        expect(self.part("options")).to_be_visible()

    def choose_options(self, *switches, groups=None):
        """Ticks the switches, and picks a label in each named group."""
        self.open_options()
        for label in switches:
            self.page.get_by_label(label).check()
        for group, label in (groups or {}).items():
            self.page.get_by_role("group", name=group).get_by_label(label, exact=True).check()
        self.press("Valmis")

    def turn_off_one_tap(self):
        self.open_options()
        self.page.get_by_label("Siirto yhdellä napautuksella").uncheck()
        self.press("Valmis")


class Finger:
    """Real touch events that carry their own times, so that no test depends on being quick."""

    def __init__(self, page):
        self.devtools = page.context.new_cdp_session(page)
        self.seconds = page.evaluate("Date.now() / 1000")

    def touch(self, kind, *points, after_ms=0):
        self.seconds += after_ms / 1000
        touches = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)]
        event = {"type": f"touch{kind}", "touchPoints": touches, "timestamp": self.seconds}
        self.devtools.send("Input.dispatchTouchEvent", event)

    def tap(self, point, after_ms=BETWEEN_TAPS_MS):
        self.touch("Start", point, after_ms=after_ms)
        self.touch("End")

    def slide(self, start, end, ms=200, steps=5):
        self.touch("Start", start, after_ms=BETWEEN_TAPS_MS)
        for step in range(1, steps + 1):
            point = [a + (b - a) * step / steps for a, b in zip(start, end, strict=True)]
            self.touch("Move", point, after_ms=ms / steps)
        self.touch("End")
