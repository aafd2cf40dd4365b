from tests.server.party.conftest import *  # noqa: F403
