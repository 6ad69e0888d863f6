import re

from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.player import Player
from tests.support.games import WIN_ROUTE


def width_at_largest(page):
    """The page's width with the largest text, in the widest common font."""
    return page.evaluate(
        """() => {
            document.documentElement.dataset.textSize = "largest";
            document.body.style.fontFamily = "DejaVu Sans";
            return document.documentElement.scrollWidth;
        }"""
    )


def test_two_browsers_on_two_servers_see_each_others_win_arrive(sites, arrive):
    players = [arrive(sites[0].url), arrive(sites[1].url, timezone_id="Pacific/Kiritimati")]
    players[0].deal()
    for player in players:
        player.saved().page.get_by_role("link", name="Päivän jako").first.click()
        expect(player.part("deal")).to_have_text(
            re.compile(r"Päivän jako \d+\.\d+\.20\d\d · 1 maa")
        )
    assert players[0].columns() == players[1].columns()
    players[0].page.set_viewport_size({"width": 390, "height": 640})
    players[0].deal()
    players[0].saved().page.get_by_role("link", name="Tulokset").click()
    expect(players[0].part("own-result").get_by_text("kortit\xa00/44")).to_be_in_viewport()
    players[0].press("Kumoa")
    assert violations(players[0].page) == []
    players[0].press("Käytä apua")
    players[0].expect_moves(0)
    players[0].press("Vihje")
    expect(players[0].saved().part("helps")).to_have_text("11")
    route = sites[0].shell("print(Daily.objects.earliest('date').deal.route)").split()
    for place, (winner, watcher) in enumerate([players, players[::-1]], start=1):
        watcher.part("results").scroll_into_view_if_needed()
        winner.skip_ahead(route[:-1]).page.evaluate("scrollTo(0, 0)")
        winner.drag(route[-1])
        expect(watcher.part("results").locator("[data-result]")).to_have_count(place)
        expect(winner.part("result")).to_contain_text("sijalla 1.")
        assert violations(winner.page) == []
        expect(winner.part("win").get_by_role("button", name="Sulje")).to_be_in_viewport(ratio=1)
        winner.press("Sulje")
        expect(winner.page.locator("#tulokset .tiles")).to_contain_text("1\xa0päivä")
    # The second winner needed no help.
    players[0].part("results").scroll_into_view_if_needed()
    expect(players[0].part("own-place")).to_have_text("2")
    for player in players:
        expect(player.part("results").locator(".everyone .own")).to_contain_text("(sinä)")
    # The server's clock cannot be moved from here.
    terms = '<div data-fresh="terms"><p data-terms="grace"></p></div>'
    players[0].page.route("**/tulokset/", lambda route: route.fulfill(body=terms))
    players[0].page.evaluate("peli.dispatchEvent(new Event('today'))")
    expect(players[0].part("grace")).not_to_have_attribute("hidden", "")
    players[1].page.set_viewport_size({"width": 360, "height": 640})
    assert width_at_largest(players[1].page) == 360
    players[1].page.route("**/2/", lambda route: route.fulfill(body=""))
    players[1].choose_game("2 maata")
    players[1].page.wait_for_url(re.compile(r"/paivan-jako/[\d-]+/2/"))
    players[0].page.set_viewport_size({"width": 1280, "height": 720})
    players[0].page.get_by_role("link", name="Oma peli").click()
    players[0].expect_moves(1)


def test_a_replay_steps_and_every_page_of_records_passes_axe(site, urls, arrive):
    player = arrive(urls["win"], viewport={"width": 360, "height": 640}).skip_ahead(WIN_ROUTE)
    page = player.page
    page.goto(f"{site.url}/omat-tilastot/")
    page.get_by_role("link", name="Uusinta").click()
    player.press("Seuraava")
    expect(player.part("caption")).to_contain_text(f"Siirrot 1/{len(WIN_ROUTE)}, pisteet 499")
    player.part("ply").fill(str(len(WIN_ROUTE)))
    expect(page.locator('.card[data-pile^="run"]')).to_have_count(104)
    paths = ["omat-tilastot", "arkisto", "omat-tiedot", "omat-tiedot/poista", "siirto", "jako"]
    for url in [page.url, *(f"{site.url}/{path}/" for path in [*paths, "tietosuoja"])]:
        page.goto(url)
        assert violations(page) == [], url
        assert width_at_largest(page) == 360, url
    player.open(urls["win"])
    assert width_at_largest(page) == 360


def test_a_game_moves_to_another_browser_whose_open_table_follows(site, arrive):
    old, new = arrive(site.url), arrive(site.url)
    old.deal()
    old.saved().page.goto(f"{site.url}/omat-tiedot/")
    old.press("Tee siirtokoodi")
    form = Player(new.page.context.new_page())
    form.page.goto(f"{site.url}/siirto/")
    form.page.get_by_label("Siirtokoodi").fill(old.part("code").text_content().lower())
    form.press("Jatka")
    form.press("Tuo pelit tähän selaimeen")
    expect(new.part("moves")).to_have_text("1", timeout=20_000)


def test_the_way_back_leads_to_the_table_that_was_left(site, urls, arrive):
    page = arrive(urls["win"]).page
    page.goto(f"{site.url}/tietosuoja/")
    page.get_by_role("link", name="Takaisin peliin").click()
    expect(page).to_have_url(urls["win"])


def test_an_open_front_page_learns_of_midnight_and_keeps_an_old_win_closed(site, urls, arrive):
    player = arrive(urls["win"], viewport={"width": 390, "height": 844}).skip_ahead(WIN_ROUTE)
    page = player.page
    page.clock.install()
    player.open(site.url)
    link = page.locator(".today")
    expect(link).to_have_attribute("data-state", "new")
    expect(player.part("won-earlier")).to_be_visible()
    expect(player.part("win")).to_be_hidden()
    expect(player.part("new-day")).to_be_hidden()
    place = link.bounding_box()
    # The server's clock cannot be moved from here.
    tomorrow = {"date": "2100-01-01", "ms_to_change": 10**9, "state": "new", "streak": 123}
    page.route("**/tanaan/", lambda route: route.fulfill(json=tomorrow))
    page.clock.fast_forward("26:00:00")
    expect(player.part("new-day")).to_be_visible()
    expect(link).to_have_accessible_name(re.compile("Päivän jako Uusi päiväputki ?123"))
    assert link.bounding_box() == place
    page.route(re.compile("/paivan-jako/"), lambda route: route.fulfill(body=""))
    player.press("Siirry uuteen jakoon")
    page.wait_for_url(re.compile("/paivan-jako/"))


def test_a_browser_outside_finland_is_told_when_the_daily_changes(sites, arrive):
    address = f"{sites[0].url}/sv/paivan-jako/1/"
    page = arrive(address, timezone_id="Europe/Stockholm", locale="sv-SE").page
    expect(page.locator("[data-terms] local-time")).to_be_visible()
    expect(page.locator("[data-terms]")).to_contain_text("öppnar en ny giv kl. 23:00.")
    page.goto(f"{sites[0].url}/sv/paivan-jako/2999-01-01/")
    expect(page.locator("local-time")).to_be_visible()

    page = arrive(address, timezone_id="Europe/Helsinki").page
    page.evaluate("customElements.whenDefined('local-time').then(() => {})")
    expect(page.locator("[data-terms] local-time")).to_be_hidden()


def test_a_crowd_of_wins_moves_ones_place_everywhere(site, arrive):
    route = site.shell(
        "from tests.support.crowds import crowded_daily; print(crowded_daily(0).deal.route)"
    ).split()
    player = arrive(f"{site.url}/paivan-jako/1/")
    expect(player.part("contest")).to_be_visible()
    player.skip_ahead(route)
    expect(player.part("own-place")).to_have_text("1")
    site.shell(
        "from tests.support.groups import win; daily = DailyResult.objects.get().daily;"
        "[win(Player.objects.create(key=n).key, daily, 1290) for n in range(11)]"
    )
    expect(player.part("own-place")).to_have_text("12", timeout=20_000)
    expect(player.part("results").locator(".own .rank")).to_have_text("12")


def test_an_old_daily_says_that_it_is_unranked_and_leads_on(site, arrive):
    site.shell(
        "from tests.support.banks import shelve; [deal] = shelve(suits=2, shelf='daily');"
        "Daily.objects.create(date='2026-01-01', suits=2, deal=deal)"
    )
    player = arrive(f"{site.url}/paivan-jako/2026-01-01/2/")
    player.deal()
    player.saved().reload()
    expect(player.part("unranked")).to_be_visible()
    expect(player.button("Siirry uuteen jakoon")).to_be_visible()
    expect(player.part("time")).to_be_hidden()
