import gzip
import json
import re
import socket

import pytest

from netgame import games
from netgame.client.window.draw import theme
from netgame.server.web.http import HEAD_BYTES
from netgame.system.assets import PAGE
from tests.server.web.browsers import Tab, fetch


@pytest.fixture
def rig(make_rig):
    return make_rig(web=True)


def test_the_page_and_all_that_it_names_come_over_one_connection(rig):
    raw = rig.raw()
    status, headers, page = fetch(rig, "/?from=camera", raw=raw)
    assert status == 200 and headers["Content-Security-Policy"].startswith("default-src 'self';")
    paths = re.findall(r'(?:href|src)="([^"]*)"', page.decode())
    assert "/session.js" in paths
    for path in paths:
        status, headers, body = fetch(rig, path, raw=raw, Accept_Encoding="gzip, deflate")
        body = gzip.decompress(body) if "Content-Encoding" in headers else body
        source = (PAGE / path[1:]).read_bytes().splitlines()
        assert status == 200 and all(map(bytes.endswith, source, body.splitlines())) and body.strip()
        assert {line.strip() for line in source if re.match(rb" *[^ /*]", line)} <= set(body.splitlines())
        assert not re.search(rb"https?://(?!www\.w3\.org/|\$\{)", body)


def test_an_unchanged_file_is_not_sent_again(rig):
    _, headers, _ = fetch(rig, "/main.js")
    assert fetch(rig, "/main.js", If_None_Match=headers["ETag"])[::2] == (304, b"")
    assert fetch(rig, "/link.js", If_None_Match=headers["ETag"])[0] == 200


def test_the_catalogue_has_every_game(rig):
    assert [game["name"] for game in json.loads(fetch(rig, "/catalogue.json")[2])["games"]] == list(games.NAMES)


def test_the_page_has_the_windows_colours():
    style = (PAGE / "style/base.css").read_text()
    for name, value in re.findall(r"--(\w+): #(\w{6});", style):
        assert getattr(theme, name.upper()) == tuple(bytes.fromhex(value))
    made = (PAGE / "art/theme.js").read_text(encoding="utf-8")
    assert json.dumps([f"#{bytes(colour).hex()}" for colour in theme.PLAYERS]) in made and theme.SYMBOLS in made


def test_only_the_table_of_files_is_served(rig):
    for path in ("/../pyproject.toml", "/%2e%2e/tsconfig.json", "//etc/passwd", "/art", "/messages.d.ts", "main.js"):
        assert fetch(rig, path)[0] == 404


def test_only_this_machines_own_names_are_answered(rig):
    own = socket.gethostname().partition(".")[0]
    for host in ("192.168.1.20:2709", "10.0.0.1", "[fe80::1]:2709", "LOCALHOST:2709", f"{own}.local.:2709"):
        assert fetch(rig, host=host)[0] == 200
    strangers = ("evil.example", "junk@127.0.0.1", "127.0.0.1.evil.example", "other.local", "127.0.0.1:1; x", "")
    for host in (*strangers, "localhost.evil.example", "127.0.0.1\r\nHost: 127.0.0.1", None):
        assert fetch(rig, host=host)[0] == 403


def test_only_the_pages_own_origin_may_open_the_socket(rig):
    for origin in (None, "null", "http://evil.example", "http://127.0.0.1:2710", "https://127.0.0.1:2709"):
        tab = Tab(rig, origin=origin)
        assert tab.wire.handshake_exc.response.status_code == 403 and tab.raw.closed
    assert Tab(rig, "Ann").last("welcome")["name"] == "Ann"


@pytest.mark.parametrize(
    ("request_bytes", "status"),
    [
        (b"POST / HTTP/1.1\r\nHost: localhost\r\n\r\n", 405),
        (b"GET / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999\r\n\r\n", 400),
        (b"GET /play HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\n\r\n", 400),
        (b"SSH-2.0-OpenSSH\r\n", 400),
        (b"GET /" + b"a" * HEAD_BYTES, 431),
        (b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * 200, 400),
    ],
    ids=range(6),
)
def test_what_does_not_belong_is_refused_at_once(rig, request_bytes, status):
    raw = rig.raw()
    raw.send(request_bytes)
    rig.until(lambda: raw.closed, 0.1)
    assert raw.received.startswith(f"HTTP/1.1 {status} ".encode()) and raw.received.count(b"HTTP/1.1") == 1


def test_a_request_that_trickles_in_is_cut_off(rig):
    raw = rig.raw()
    for letter in b"GET / HTT":
        raw.send(bytes([letter]))
        rig.run(1)
    assert not raw.closed
    rig.until(lambda: raw.closed, 1.5)
    assert not raw.received


def test_a_server_without_the_page_says_so(make_rig):
    rig = make_rig(web=False)
    status, _, body = fetch(rig)
    assert status == 404 and b"--no-web" in body
    assert Tab(rig).wire.handshake_exc
    assert not rig.client("Ann")._guest.welcome.web
