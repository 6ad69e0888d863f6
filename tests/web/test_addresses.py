from game.templatetags.qr import breaking_at_slashes


def test_a_shown_address_may_break_only_between_its_parts_and_stays_text():
    shown = breaking_at_slashes("https://example.fi/kisa/A<B/")
    assert shown == "https://<wbr>example.fi/<wbr>kisa/<wbr>A&lt;B/"
