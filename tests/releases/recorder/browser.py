"""The released client changes every option, and makes moves that never reach the server."""

from playwright.sync_api import sync_playwright

from tests.browser.deals import DEALS
from tests.browser.player import Player
from tests.support.servers import CHROMIUM, require

_SAVED, *_UNSENT = ROUTE = ["9>8:1", "0>2:1", "2>3:2", "d"]


def leave_unsent_moves(site):
    """Returns what the browser holds, and what its player should find."""
    code = site.import_deal(DEALS["practice"])
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=require(CHROMIUM))
        page = browser.new_context(reduced_motion="reduce", service_workers="block").new_page()
        broken = []

        def relay(page_end):
            server_end = page_end.connect_to_server()
            page_end.on_message(lambda text: broken or server_end.send(text))

        page.route_web_socket("**/ws/game/**", relay)
        # Choosing the language sets its cookie.
        player = Player(page).open(f"{site.url}/jako/{code}/?kieli=fi")
        player.drag(_SAVED)
        player.expect_moves(1)
        options = _change_options(player)
        broken.append(True)
        for move in _UNSENT:
            player.deal() if move == "d" else player.drag(move)
        page.wait_for_function("Object.keys(localStorage).some(name => name.includes('spares'))")
        storage = page.context.storage_state(indexed_db=True)
        browser.close()
    [origin] = storage["origins"]
    del origin["origin"]
    # An expiry would pass, and the origin's port differs from run to run.
    cookies = [cookie | {"expires": -1} for cookie in storage["cookies"]]
    found = {"options": options, "cards": DEALS["practice"], "route": " ".join(ROUTE)}
    return {"cookies": cookies, "storage": origin} | found


def _change_options(player):
    player.open_options()
    dialog = player.part("options")
    for switch in dialog.get_by_role("checkbox").all():
        switch.click()
    for group in dialog.locator("fieldset:has([type=radio])").all():
        group.get_by_role("radio", checked=False).last.click()
    options = dialog.locator("input").evaluate_all(
        "inputs => inputs.map(({name, value, checked}) => [`${name}=${value}`, checked])"
    )
    player.press("Valmis")
    return dict(options)
