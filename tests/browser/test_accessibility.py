from tests.browser.axe import COLOURS, TAGS, violations

THEMES = ["green", "light", "dark", "contrast"]
ZOOMED = {"width": 683, "height": 384}

# Most of these take a long game or a broken link to reach, and look the same however they came.
_SHOW_NOTICES_AND_COACH = """() => {
    for (const element of peli.querySelectorAll(".notice, .coach, .mark")) element.hidden = false;
    for (const text of peli.querySelectorAll(".sentence, [data-part=coach-says]")) {
        text.textContent = "Teksti";
    }
    // Stacked they would cover each other, which they never do in play.
    peli.querySelector(".dock").style.position = "static";
    peli.querySelector(".table").hidden = true;
    peli.style.height = "auto";
}"""

_OUT_OF_REACH = """scope => [...scope.querySelectorAll("a, button, input, select")]
    .filter(control => control.checkVisibility({visibilityProperty: true}))
    .filter(control => {
        control.scrollIntoView({block: "center", behavior: "instant"});
        const {x, y, width, height} = control.getClientRects()[0];
        const found = document.elementFromPoint(x + width / 2, y + height / 2);
        return !(control.matches(".board *") ? found?.closest(".table") : control.contains(found));
    })
    .map(control => control.outerHTML)"""


def each_dialog(page):
    dialogs = page.locator("dialog").all()
    assert len(dialogs) >= 5
    for dialog in dialogs:
        dialog.evaluate("dialog => dialog.showModal()")
        yield dialog
        dialog.evaluate("dialog => dialog.close()")


def scrolls_sideways(element):
    return element.evaluate("element => element.scrollWidth > element.clientWidth")


def in_every_theme(page, within=None):
    found = []
    for theme in THEMES:
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        rules = TAGS if theme == THEMES[0] else COLOURS
        found += [f"{theme}: {fault}" for fault in violations(page, within, rules)]
    return found


def test_axe_finds_nothing_in_any_theme(visit, site):
    player = visit("practice")
    page = player.page
    offered = page.locator('[name="theme"]').evaluate_all("all => all.map(input => input.value)")
    assert offered == THEMES
    found = in_every_theme(page)
    for _ in each_dialog(page):
        found += in_every_theme(page, "dialog[open]")
    player.press("Tauko")
    found += in_every_theme(player.saved().page, ".cover")
    player.press("Jatka")
    player.saved().page.evaluate(_SHOW_NOTICES_AND_COACH)
    found += in_every_theme(page, ".notices, .sentence, .coach, .masthead")
    assert page.goto(f"{site.url}/ei-ole/").status == 404
    found += in_every_theme(page)
    assert not found, "\n".join(found)


def test_at_double_zoom_nothing_scrolls_sideways_and_every_control_can_be_reached(visit):
    player = visit("practice")
    page = player.page
    page.set_viewport_size(ZOOMED)
    player.reload()
    assert not scrolls_sideways(page.locator("html"))
    assert page.locator("#peli").evaluate(_OUT_OF_REACH) == []
    assert violations(page, "#peli") == []
    # Opened by its button, Vaihtoehdot also holds its sample cards.
    player.press("Vaihtoehdot")
    player.part("options").wait_for()
    assert player.part("options").evaluate(_OUT_OF_REACH) == []
    player.press("Valmis")
    for dialog in each_dialog(page):
        assert not scrolls_sideways(dialog)
        assert dialog.evaluate(_OUT_OF_REACH) == []
