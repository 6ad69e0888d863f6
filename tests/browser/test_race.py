import re
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.player import Player
from tests.support.clients import Client

SLOW = {"timeout": 30_000}


def test_three_browsers_race_on_two_servers(sites, arrive):
    first, second = sites
    host = arrive(first.url)
    host.deal()
    host.saved().press("Valikko")
    host.part("menu").get_by_role("link", name="Kisa", exact=True).click()
    host.press("Luo kisa")
    host.page.wait_for_url(re.compile(r"/kisa/\w+/"))
    path = host.page.url.removeprefix(first.url)
    phone = {"viewport": {"width": 390, "height": 844}}
    racers = [host, arrive(second.url), arrive(second.url, service_workers="allow", **phone)]
    for guest in racers[1:]:
        guest.page.goto(second.url + path)
    expect(host.part("lobby").locator("li[data-racer]")).to_have_count(3, **SLOW)
    expect(host.part("lobby").get_by_text("Vapaa paikka")).to_have_count(5)
    expect(host.part("lobby").get_by_role("img", name="QR-koodi")).to_be_visible()
    expect(racers[1].button("Aloita kisa")).to_be_hidden()
    assert violations(host.page) == []
    first.shell("Deal.objects.filter(shelf='reserve').update(shelf='pool')")
    host.press("Aloita kisa")
    expect(host.part("lobby-says")).to_contain_text("Kisa alkaa itsestään")
    first.shell("from tests.support.banks import shelve; shelve(16, shelf='reserve')")
    expect(racers[2].part("lobby-says")).to_contain_text("Kisa alkaa:", **SLOW)
    for racer in racers:
        expect(racer.part("lobby")).to_be_hidden(**SLOW)
    assert racers[0].columns() == racers[1].columns() == racers[2].columns()

    # A reload and a killed server cost a racer nothing.
    route = first.shell("print(Race.objects.get().deal.route)").split()
    racers[2].drag(route[0])
    racers[2].saved().reload().expect_moves(1)
    second.kill()
    racers[2].page.reload()
    racers[2].page.wait_for_selector("#peli[data-shell]")
    second.start()
    expect(host.page.locator("#kilpailijat li").first).to_contain_text("Pisteet\xa0499", **SLOW)
    expect(racers[2].part("place")).to_have_text("Sija 1/3", **SLOW)
    assert violations(racers[2].page) == []

    # The last moves of two racers leave for two servers at once.
    tabs = [
        Client(site, racer.token(), f"race={path.split('/')[2]}")
        for site, racer in zip(sites, racers, strict=False)
    ]
    with tabs[0], tabs[1], ThreadPoolExecutor() as threads:
        list(threads.map(lambda tab: tab.play(route[:-1]), tabs))
        list(threads.map(lambda tab: tab.play(route[-1:]), tabs))
    expect(racers[2].part("place")).to_have_text("Sija 3/3", **SLOW)
    expect(racers[2].part("rival")).to_contain_text("Voittaja")
    racers[2].page.context.set_offline(True)
    racers[2].deal()
    racers[2].press("Luovuta kisa")
    racers[2].press("Luovuta")
    expect(racers[2].part("sentence")).to_contain_text("kun yhteys palaa")
    racers[2].page.context.set_offline(False)

    own_places = []
    for racer in racers:
        expect(racer.page.get_by_role("heading", name="Kisa on päättynyt")).to_be_visible(**SLOW)
        own_places.append(racer.page.locator("li.own b").inner_text()[0])
    assert (sorted(own_places), own_places[2]) == (["1", "2", "3"], "3")
    assert racers[2].page.evaluate("scrollY") == 0
    # The move that was made offline arrived before the resignation.
    expect(racers[2].page.locator("li.own")).to_contain_text("Pakassa\xa040")
    expect(host.page.get_by_role("link", name="Uusinta")).to_have_count(3)
    assert violations(host.page) == []
    host.press("Ota revanssi")
    expect(racers[1].part("racers")).to_contain_text("Revanssi odottaa", **SLOW)
    racers[1].press("Ota revanssi")
    expect(host.button("Aloita kisa")).to_be_visible(**SLOW)
    Player(host.page).open(first.url).expect_moves(1)
