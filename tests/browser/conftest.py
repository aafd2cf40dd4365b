from contextlib import ExitStack
from dataclasses import replace

import pytest

from netgame.testing import Server
from tests.browser.phones import Phone, chromium, inside
from tests.lan import Lan

ADDRESS = "10.1.0.1"
"""A private one: a browser grants `localhost` powers that a party's page does not have."""


class Party(Server):
    """A server by the real clock, with its page."""

    def __init__(self, browser, **settings):
        self._browser, self._phones = browser, []
        super().__init__(realtime=True, **settings)

    def _open(self):
        self._config = replace(self._config, bind=ADDRESS, web=True, name="The longest name that a server can have.")
        super()._open()

    @property
    def address(self):
        return f"{ADDRESS}:{self._server.port}"

    def phone(self, name=None, **settings):
        self._phones.append(phone := Phone(self._browser, f"http://{self.address}/", **settings))
        return phone.join(name) if name else phone

    def close(self):
        for phone in self._phones:
            phone.context.close()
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
