"""The door speaks HTTP as browsers, caches and `curl` expect."""

from email.utils import parsedate_to_datetime

import pytest

from netgame.server.party import limits
from netgame.server.web.http import PIPELINED
from tests.server.web.browsers import fetch

GET = b"GET /main.js HTTP/1.1\r\nHost: localhost\r\n\r\n"


@pytest.fixture
def rig(make_rig):
    return make_rig(web=True)


@pytest.mark.parametrize(("path", "host"), [("/", "localhost"), ("/nothing", "localhost"), ("/", "evil.example")])
def test_head_gives_the_dated_headers_of_get_and_no_body(rig, path, host):
    (status, headers, body), head = fetch(rig, path, host), fetch(rig, path, host, "HEAD")
    assert parsedate_to_datetime(headers.pop("Date")) <= parsedate_to_datetime(head[1].pop("Date"))
    assert head == (status, headers, b"") and int(headers["Content-Length"]) == len(body) > 0


@pytest.mark.parametrize(
    "request_bytes", [GET.replace(b"1.1", b"1.0"), GET.replace(b"\r\n\r\n", b"\r\nConnection: TE, Close\r\n\r\n")]
)
def test_a_connection_that_asks_to_be_closed_is_closed_after_its_answer(rig, request_bytes):
    raw = rig.raw()
    raw.send(request_bytes)
    rig.until(lambda: raw.closed, 0.1)
    head, _, body = bytes(raw.received).partition(b"\r\n\r\n")
    assert b"\r\nConnection: close" in head and body == fetch(rig, "/main.js")[2]


@pytest.mark.parametrize("count", [3, 50])
def test_requests_that_come_together_are_answered_in_turn_up_to_a_limit(rig, count):
    raw = rig.raw()
    raw.send(GET * count)
    rig.run(0.2)
    assert (raw.received.count(b"HTTP/1.1 200 OK\r\n"), raw.closed) == (min(count, PIPELINED), count > PIPELINED)


def test_a_busy_connection_outlasts_the_time_to_log_in_and_an_idle_one_ends_without_a_word(rig):
    raw = rig.raw()
    for _ in range(3):
        assert fetch(rig, raw=raw)[0] == 200
        rig.run(6)
    raw.received.clear()
    assert rig.until(lambda: raw.closed) == pytest.approx(4, abs=0.3) and not raw.received


def test_a_browsers_spare_connection_is_sent_nothing_when_the_server_stops(rig):
    spare = rig.raw()
    rig.step()
    rig._server.party.farewell()
    rig.until(lambda: spare.closed, 0.1)
    assert not spare.received


def test_a_browser_past_the_limit_on_connections_is_told_so_in_http(rig, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 0)
    spare, late = rig.raw(), rig.raw()
    rig.run(0.5)
    status, headers, body = fetch(rig, raw=late)
    assert (status, headers["Connection"]) == (503, "close") and b"The server is full" in body
    rig.until(lambda: spare.closed, 1)
    assert not spare.received
