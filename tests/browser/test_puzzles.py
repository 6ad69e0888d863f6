"""A newcomer learns the game and solves puzzles, with a mouse, with keys, and without a server."""

from playwright.sync_api import expect

from game.engine.moves import parse_move
from game.web.exercises import LESSONS
from tests.browser.axe import violations
from tests.browser.deals import WINNING_ROUTE
from tests.browser.player import Player
from tests.support.puzzles import first, trap
from tests.support.servers import Site, wait_until

_KEPT = "JSON.parse(localStorage.getItem('spiderpasianssi.puzzles.1'))"


def learn(player, name):
    for number, step in enumerate(LESSONS[name], 1):
        expect(player.part("title")).to_have_text(f"Opettele {number}/{len(LESSONS[name])}")
        for move in step.solution.split():
            player.deal() if move == "d" else player.drag(move)


def solve_shown(player, puzzles):
    expect(player.page.locator('[data-phase="playing"]')).to_be_visible()
    link = player.part("share").get_attribute("data-share")
    shown = next(each for each in puzzles if each["id"] in link)
    for move in shown["solution"]:
        player.drag(move)
    expect(player.part("outcome")).to_have_text("Ratkaistu lyhimmällä tavalla ★")


def test_a_first_visit_leads_through_the_lessons_to_a_game(arrive, site):
    player = arrive(site.url)
    player.part("learn").click()
    learn(player, "first")
    expect(player.part("outcome")).to_contain_text("Voitit!")
    assert violations(player.page) == []
    player.page.get_by_role("link", name="Pelaa helppo peli").click()
    expect(player.saved().part("deal")).to_contain_text("1 maa")

    player.open(f"{site.url}/2-maata/")
    expect(player.part("learn-suits")).to_be_visible()
    expect(player.part("learn")).to_be_hidden()
    player.part("learn-suits").click()
    learn(player, "suits")
    expect(player.page.get_by_role("link", name="Pelaa kahdella maalla")).to_be_focused()


def test_the_invitation_leaves_with_the_first_move_for_good(arrive, site):
    player = arrive(site.url)
    expect(player.part("learn")).to_be_visible()
    player.deal()
    expect(player.part("learn")).to_be_hidden()
    player.saved().open(f"{site.url}/4-maata/")
    expect(player.part("learn-suits")).to_be_visible()
    expect(player.part("learn")).to_be_hidden()


def test_a_win_with_one_suit_invites_to_two(visit):
    player = visit("win").skip_ahead(WINNING_ROUTE[:-1])
    player.drag(WINNING_ROUTE[-1])
    steps = player.part("next-step").get_by_role("link")
    expect(steps).to_have_text(["Seuraava askel: kaksi maata"])


def test_a_miss_is_told_at_once_and_keys_solve_the_puzzle(visit, site):
    player, puzzle = visit("practice"), first("card")
    page = player.page
    page.goto(f"{site.url}/pulmat/{puzzle.id}/")
    expect(player.part("goal")).to_have_text("Käännä piilokortti.")
    player.drag(trap(puzzle))
    expect(player.part("outcome")).to_have_text("Tästä tavoitteeseen ei enää pääse.")
    expect(player.part("rating")).to_contain_text("Pulmalukusi")
    rating = player.part("rating").text_content()
    assert violations(page) == []
    page.keyboard.press("r")
    page.locator('.board [data-key="1"]').focus()
    for move in map(parse_move, puzzle.solution.split()):
        page.keyboard.type(f"{(move.source + 1) % 10}{(move.target + 1) % 10}")
    expect(player.part("outcome")).to_have_text("Ratkaistu lyhimmällä tavalla ★")
    expect(player.part("announcements")).to_contain_text("kääntyi")
    expect(player.part("why")).not_to_be_empty()
    player.button("Katso ratkaisu").click()
    expect(player.part("outcome")).to_contain_text(f"Siirto 2/{puzzle.shortest}")
    player.button("Seuraava pulma").click()
    expect(page).to_have_url(f"{site.url}/pulmat/")
    expect(player.part("rating")).to_have_text(rating)


def test_the_lesson_and_puzzles_work_offline_and_the_solves_are_sent_later(browser, tmp_path):
    with (
        Site(tmp_path, "--no-worker", SPIDER_SOLVERS="0") as site,
        browser.new_context(service_workers="allow", reduced_motion="reduce") as context,
    ):
        player = Player(page := context.new_page())
        page.goto(f"{site.url}/pulmat/")
        wait_until(lambda: page.evaluate(f"navigator.serviceWorker.controller && {_KEPT}"))
        kept = page.evaluate(_KEPT)
        site.stop()

        page.goto(f"{site.url}/opettele/maat/")
        learn(player, "suits")
        page.goto(f"{site.url}/pulmat/paivan/")
        solve_shown(player, [kept["today"]["puzzle"]])
        expect(player.part("aside")).to_have_text("Tulos kirjataan, kun yhteys palaa.")
        assert "🟩⭐" in player.part("share").get_attribute("data-share")
        player.button("Seuraava pulma").click()
        solve_shown(player, kept["ahead"])

        page.goto("about:blank")
        site.start()
        page.goto(f"{site.url}/tietoa/")
        wait_until(lambda: page.evaluate(f"{_KEPT}.streak") == 1)
        copy = context.request.get(f"{site.url}/omat-tiedot/lataa/").json()
        assert [each["won"] for each in copy["puzzle_tries"]] == [True, True]
