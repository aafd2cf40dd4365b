from contextlib import ExitStack
from dataclasses import replace

import pytest

from netgame.present import qr
from netgame.testing import Server
from tests.browser.phones import Phone, chromium, inside
from tests.browser.wifi import Wifi
from tests.lan import Lan

ADDRESS = "10.1.0.1"
"""A private one: a browser grants `localhost` powers that a party's page does not have."""


class Party(Server):
    """A server by the real clock, with its page."""

    def __init__(self, browser, **settings):
        self._browser, self._phones, self._wifis = browser, [], []
        super().__init__(realtime=True, **settings)

    def _open(self):
        self._config = replace(self._config, bind=ADDRESS, web=True, name="The longest name that a server can have.")
        super()._open()

    @property
    def address(self):
        return f"{ADDRESS}:{self._server.port}"

    @property
    def desk_link(self):
        """What `netgame desk` shows as a code."""
        return qr.desk_url(self.address, self._server.party.owner_keys[1:], "")

    def phone(self, name=None, url=None, **settings):
        self._phones.append(phone := Phone(self._browser, url or f"http://{self.address}/", **settings))
        return phone.join(name) if name else phone

    def wifi(self):
        """A way to the server that a test can break."""
        self._wifis.append(wifi := Wifi(ADDRESS, self._server.port))
        return wifi

    def close(self):
        for phone in self._phones:
            phone.context.close()
        for wifi in self._wifis:
            wifi.close()
        super().close()
        assert not [fault for phone in self._phones for fault in phone.faults]


@pytest.fixture(scope="module")
def lan():
    with Lan() as lan:
        yield lan


@pytest.fixture(scope="module")
def browser(lan):
    with inside(lan.host(f"{ADDRESS}/24").namespace), chromium() as browser:
        yield browser


@pytest.fixture
def make_party(browser):
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(Party(browser, **settings))


@pytest.fixture
def party(make_party):
    return make_party()
