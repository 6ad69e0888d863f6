"""Renders a sheet for each language, size and look, with every page and dialog on it."""

import argparse
import json
import shutil
from functools import partial
from itertools import product
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.axe import violations
from tests.support.servers import CHROMIUM, Site, require
from tests.support.texts import CATALOGUES

SIZES = {"phone": (390, 844), "tablet": (1180, 820), "laptop": (1366, 768)}
LOOKS = {
    **{theme: {"theme": theme} for theme in ("green", "light", "dark", "contrast")},
    "largest": {"textSize": "largest"},
}
LOCALES = {"fi": "fi-FI", "sv": "sv-FI", "en": "en-US"}
PAGES = {
    "table": "/",
    "languages": "/",
    "dialogs": "/",
    "guide": "/#ohjeet",
    "klondike": "/#klondike",
    "one-suit": "/1-maa/#ohjeet",
    "two-suits": "/2-maata/#ohjeet",
    "four-suits": "/4-maata/#ohjeet",
    "strategy": "/strategia/",
    "about-daily": "/paivan-pasianssi/",
    "lesson": "/opettele/",
    "worked": "/strategia/2/",
    "puzzles": "/pulmat/",
    "puzzle-solution": "/pulmat/paivan/",
    "deal": "/jako/{deal}/",
    "daily": "/paivan-jako/1/#tulokset",
    "daily-win": "/paivan-jako/{won_daily}/",
    "day": "/paivan-jako/{yesterday}/",
    "archive": "/arkisto/",
    "statistics": "/omat-tilastot/",
    "statistics-new": "/omat-tilastot/",
    "replay": "/uusinta/{win}/",
    "review-win": "/lapikaynti/{win}/",
    "review": "/lapikaynti/{loss}/",
    "expert": "/lapikaynti/{loss}/asiantuntija/",
    "groups": "/porukka/",
    "group": "/porukka/{group}/",
    "group-invitation": "/porukka/{group}/",
    "group-day": "/porukka/{group}/paiva/{yesterday}/",
    "group-settings": "/porukka/{group}/asetukset/",
    "race": "/kisa/",
    "lobby": "/kisa/{lobby}/",
    "race-running": "/kisa/{running}/",
    "race-standings": "/kisa/{running}/#kilpailijat",
    "race-results": "/kisa/{race}/",
    "find-deal": "/jako/",
    "own-data": "/omat-tiedot/",
    "own-data-new": "/omat-tiedot/",
    "transfer-code": "/omat-tiedot/",
    "transfer": "/siirto/",
    "delete": "/omat-tiedot/poista/",
    "privacy": "/tietosuoja/",
    "about": "/tietoa/",
    "not-found": "/ei-ole/",
    "offline": "/ei-yhteytta/",
}
# These are visited by someone who has never played.
AS_A_NEWCOMER = {"table", "guide", "klondike", "statistics-new", "own-data-new", "group-invitation"}
AS_A_RACER = {"race-running", "race-standings"}
SHEET_WIDTH = 2400

OPEN_DIALOG = """async (dialog, win) => {
    document.querySelector("dialog[open]")?.close();
    dialog.showModal();
    const {home} = document.documentElement.dataset;
    const result = dialog.querySelector('[data-part="result"]');
    if (result) result.innerHTML = await (await fetch(`${home}peli/${win}/tulos/`)).text();
    return dialog.dataset.part ?? dialog.id;
}"""


def parse_arguments():
    parser = argparse.ArgumentParser(prog="scripts/contact-sheet", description=__doc__)
    for name, choices in (("pages", PAGES), ("sizes", SIZES), ("looks", LOOKS)):
        parser.add_argument(f"--{name}", nargs="+", choices=choices, default=list(choices))
    parser.add_argument("--languages", nargs="+", choices=LOCALES, default=["fi"])
    parser.add_argument("--screens", type=float, default=2, help="of a long page (default 2)")
    parser.add_argument("--axe", action="store_true", help="also print what axe finds")
    parser.add_argument("--reuse", action="store_true", help="keep the last run's seeded site")
    parser.add_argument("--out", type=Path, default=Path("var/contact-sheet"))
    return parser.parse_args()


def views(page, name, made):
    """Brings the page to each state that is worth a picture, and yields its name."""
    if page.locator("#peli").count():
        page.locator(".lobby[data-phase]" if name == "lobby" else "#peli .card").first.wait_for()
        page.wait_for_timeout(300)
    if page.locator(".exercise").count():
        page.locator(".exercise[data-phase]").wait_for()
    if name == "puzzle-solution":
        page.locator('[data-action="watch"]').first.click()
    if name == "languages":
        page.locator('[data-part="open-menu"]').click()
    if name == "strategy":
        for solution in page.locator(".guide summary").all():
            solution.click()
        page.evaluate("scrollTo(0, 0)")
    if name == "daily-win":
        page.locator(".win .record").wait_for()
    if name in AS_A_RACER:
        page.locator(".track .own").wait_for()
    if name == "transfer-code":
        page.locator('form[action$="/siirtokoodi/"] button').click()
        page.locator(".qr").wait_for()
    if name in {"replay", "review", "review-win", "expert"}:
        page.locator(".card").first.wait_for()
        page.wait_for_timeout(300)
    if name != "dialogs":
        yield name
        return
    for dialog in page.locator("dialog").all():
        part = dialog.evaluate(OPEN_DIALOG, made["win"])
        page.wait_for_timeout(300)
        yield f"dialog-{part}"


def prefer_another(language, route):
    """Brings the offer of another language than the page's."""
    headers = {"accept-language": "sv" if language == "en" else "en"}
    route.fulfill(response=route.fetch(headers=route.request.headers | headers))


def translated(address, language):
    """The articles' addresses are in their own language."""
    for entry in CATALOGUES.get(language, []):
        if entry.msgctxt == "address":
            address = address.replace(f"/{entry.msgid}", f"/{entry.msgstr}")
    return address


def photograph(browser, site, made, language, size, look, options):
    """Yields the pictures of one language, size and look."""
    width, height = SIZES[size]
    context = browser.new_context(
        viewport={"width": width, "height": height},
        has_touch=size != "laptop",
        reduced_motion="reduce",
        service_workers="block",
        locale=LOCALES[language],
    )
    stored = json.dumps(json.dumps(LOOKS[look]))
    context.add_init_script(f"localStorage.setItem('spiderpasianssi.options.1', {stored})")
    page = context.new_page()
    prefix = "" if language == "fi" else f"/{language}"
    for name in options.pages:
        page.goto("about:blank")
        context.clear_cookies()
        if name not in AS_A_NEWCOMER:
            cookie = made["racer" if name in AS_A_RACER else "cookie"]
            context.add_cookies([{**cookie, "url": site.url}])
        if name == "languages":
            page.route(site.url + prefix + "/", partial(prefer_another, language), times=1)
        page.goto(site.url + prefix + translated(PAGES[name], language).format(**made))
        for view in views(page, name, made):
            path = options.out / "pictures" / f"{language}-{size}-{look}-{view}.png"
            if name in {"table", "languages", "dialogs", "daily-win", "lobby", "race-running"}:
                page.screenshot(path=path)
            else:
                clip = {"x": 0, "y": page.evaluate("scrollY"), "width": width}
                page.screenshot(
                    path=path, full_page=True, clip=clip | {"height": height * options.screens}
                )
            if page.evaluate("document.documentElement.scrollWidth") > width:
                print(f"{path.stem}: wider than the screen")
            for fault in violations(page) if options.axe else []:
                print(f"{path.stem}: {' '.join(fault.split())}")
            yield path
    context.close()


def compose(browser, pictures, width, sheet):
    figures = "".join(
        f'<figure style="margin:0"><figcaption>{path.stem}</figcaption>'
        f'<img src="pictures/{path.name}" width="{min(width, 780)}"></figure>'
        for path in pictures
    )
    index = sheet.with_suffix(".html")
    style = "display:flex;flex-wrap:wrap;gap:6px;margin:6px;background:#ccc;font:16px sans-serif"
    index.write_text(f'<!doctype html><body style="{style}">{figures}')
    page = browser.new_page(viewport={"width": SHEET_WIDTH, "height": 400})
    page.goto(index.resolve().as_uri())
    page.screenshot(path=sheet, full_page=True)
    page.close()
    print(sheet)


def main():
    options = parse_arguments()
    data = (options.out / "site").resolve()
    if not options.reuse:
        shutil.rmtree(data, ignore_errors=True)
    (data / "static").mkdir(parents=True, exist_ok=True)
    site = Site(data, "--no-worker", SPIDER_SOLVERS="0", SPIDER_RATE_LIMITS="off")
    with site, sync_playwright() as playwright:
        made = json.loads(site.shell("from tests.contact_sheet.seed import seed; seed()"))
        browser = playwright.chromium.launch(executable_path=require(CHROMIUM))
        for language, size, look in product(options.languages, options.sizes, options.looks):
            pictures = list(photograph(browser, site, made, language, size, look, options))
            sheet = options.out / f"{language}-{size}-{look}.png"
            compose(browser, pictures, SIZES[size][0], sheet)
        browser.close()


if __name__ == "__main__":
    main()
