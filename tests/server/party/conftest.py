from contextlib import ExitStack

import pytest

from tests.server.party.harness import Lan


@pytest.fixture
def make_lan():
    with ExitStack() as stack:

        def make(**setup):
            lan = Lan(**setup)
            stack.callback(lan.store.close)
            return lan

        yield make


@pytest.fixture
def lan(make_lan):
    return make_lan()
