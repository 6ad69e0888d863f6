from playwright.sync_api import expect

from tests.browser.axe import violations


def test_a_group_is_founded_joined_watched_and_deleted(site, browser):
    with browser.new_context() as first, browser.new_context() as second:
        aino, eeva = first.new_page(), second.new_page()
        aino.goto(f"{site.url}/porukka/")
        aino.get_by_role("button", name="Perusta porukka").click()
        aino.locator(".contest a").first.focus()

        eeva.goto(aino.url)
        eeva.get_by_label("Lempinimesi").fill("<i>Eeva</i> 🕷️")
        eeva.get_by_role("button", name="Liity porukkaan").click()
        expect(aino.locator(".absent")).to_contain_text("<i>Eeva</i> 🕷️", timeout=15_000)
        expect(aino.locator(".contest a").first).to_be_focused()
        assert violations(aino) == []

        eeva.locator(".absent").scroll_into_view_if_needed()
        aino.get_by_role("link", name="Jäsenet ja asetukset").click()
        aino.get_by_text("Poista koko porukka").click()
        aino.get_by_role("button", name="Poista porukka pysyvästi").click()
        aino.wait_for_url("**/porukka/")
        eeva.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(eeva.get_by_text("ei löytynyt porukkaa")).to_be_visible(timeout=15_000)
