"""The policy and the compression that pages are sent with."""

import gzip

import brotli
import pytest
from django.template import Engine


@pytest.mark.parametrize(
    ("host", "sockets"),
    [("localhost:8000", " ws://localhost:8000 wss://localhost:8000"), ("[::1]:8000", "")],
)
def test_the_policy_names_the_socket_and_allows_nothing_inline(client, host, sockets):
    policy = client.get("/", headers={"Host": host})["Content-Security-Policy"]
    assert {"default-src 'self'", f"connect-src 'self'{sockets}"} <= set(policy.split("; "))
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    ("accepted", "unpack"),
    [("gzip, br", brotli.decompress), ("gzip", gzip.decompress), ("gzip, br;q=0", gzip.decompress)],
)
def test_the_table_is_compressed_as_the_browser_asks(client, accepted, unpack):
    response = client.get("/", headers={"Accept-Encoding": accepted})
    assert unpack(response.content) == client.get("/").content
    assert "Accept-Encoding" in response["Vary"]


@pytest.mark.parametrize(
    ("source", "sent"),
    [("<p>a\n\n  b</p>", "<p>a\nb</p>"), ("<pre>a\n  b</pre>", "<pre>a\n  b</pre>")],
)
def test_indentation_is_dropped_unless_it_would_show(tmp_path, source, sent):
    (tmp_path / "page.html").write_text(source)
    engine = Engine(dirs=[tmp_path], loaders=["game.web.trimming.UnindentingLoader"])
    assert engine.render_to_string("page.html") == sent
