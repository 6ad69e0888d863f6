"""What the browser asks for, and what it gets."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.servers import free_port


def test_no_request_goes_to_a_third_party(visit, site):
    addresses = []

    def listen(page):
        page.on("request", lambda request: addresses.append(request.url))
        page.on("websocket", lambda socket: addresses.append(socket.url))

    player = visit("practice", before=listen)
    player.tap(0)
    player.saved().press("Vaihtoehdot")
    player.press("Valmis")
    player.press("Voiko tämän vielä voittaa?")
    player.page.goto(f"{site.url}/ei-ole/")
    expect(player.page.get_by_role("link", name="Takaisin peliin")).to_be_visible()

    asked = {urlsplit(address)[:2] for address in addresses}
    assert asked == {(scheme, f"127.0.0.1:{site.port}") for scheme in ("http", "ws")}


def test_the_policy_stops_inline_scripts_and_other_origins(browser, site):
    with browser.new_page() as page:
        page.goto(f"{site.url}/ei-ole/")
        blocked = page.evaluate(
            """elsewhere => new Promise(done => {
                const seen = [];
                document.addEventListener("securitypolicyviolation", event =>
                    seen.push(event.effectiveDirective) === 2 && done(seen));
                setTimeout(done, 10000, seen);
                document.head.append(Object.assign(document.createElement("script"), {text: "1"}));
                fetch(elsewhere).catch(() => {});
            })""",
            f"http://127.0.0.1:{free_port()}/",
        )
    assert sorted(blocked) == ["connect-src", "script-src-elem"]


def test_static_files_are_compressed_and_kept_by_their_hashed_names(browser, site):
    with browser.new_page() as page, page.expect_response("**/css/site.*.css") as style:
        page.goto(f"{site.url}/ei-ole/")
        headers = style.value.headers
    assert headers["content-encoding"] == "br"
    assert "immutable" in headers["cache-control"]
    assert headers["x-content-type-options"] == "nosniff"
    assert not headers.keys() & {"etag", "last-modified", "content-security-policy"}
