"""The QR codes that the window shows, read from its pixels."""

from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pygame
import pytest

from netgame import testing
from netgame.present import qr
from netgame.protocol import requests
from tests.client.window.desk import Desk


def decode(grey):
    decoder = pytest.importorskip("zxingcpp", reason="Reading a QR code needs the extra `browser`.")
    return [code.text for code in decoder.read_barcodes(np.ascontiguousarray(grey, "uint8"))]


def scan(desk):
    desk.run(0.2)
    desk.app.draw()
    return decode(pygame.surfarray.array_green(desk.app.display.surface).T)


class WebServer(testing.Server):
    def _open(self):
        self._config = replace(self._config, web=True)
        super()._open()


@pytest.fixture
def server():
    with WebServer() as server:
        yield server


def test_the_projectors_code_follows_a_change_of_address(desk, server):
    desk.join(projector=True)
    assert scan(desk) == []
    server._server.party.show_addresses(["192.168.1.20"])
    assert scan(desk) == ["http://192.168.1.20:2709/"]
    assert "192.168.1.20" in desk.texts


def test_a_server_without_the_page_has_no_code():
    with testing.Server() as server:
        assert scan(Desk(server, "Wall").join(projector=True)) == []


def test_a_companions_code_logs_them_in(desk, server):
    desk.join(opening=[requests.Create("kurve"), requests.AddSeat("Zoë&Co")])
    server._server.party.show_addresses(["192.168.1.20"])
    desk.run(1)
    desk.click("Share keyboard…")
    desk.click("Cards on Zoë&Co's phone…")
    (link,) = scan(desk)
    fields = parse_qs(urlsplit(link).fragment)
    assert server.client(fields["name"][0], code=fields["code"][0]).name == "Zoë&Co"


def test_the_consoles_code_can_be_read():
    lines = [
        line.removeprefix("\x1b[30;107m").removesuffix("\x1b[0m") for line in qr.terminal_lines("http://10.0.0.1:2709/")
    ]
    rows = [[0 if sign in dark else 255 for sign in line] for line in lines for dark in ("▀█", "▄█")]
    assert decode(np.kron(rows, np.ones((4, 4)))) == ["http://10.0.0.1:2709/"]


def test_a_code_has_the_quiet_zone_of_four_modules():
    rows = qr.modules("http://10.0.0.1:2709/")
    assert [any(row) for row in rows[:5]] == [False] * 4 + [True] and rows[4].index(True) == 4
