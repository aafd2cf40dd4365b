import math

import pytest

from netgame.client.chasers import Chasers
from netgame.protocol import frames, requests, tls
from netgame.testing.poor_link import Conditions, PoorLink, Stream
from tests.server.rig import open_channels

KEY = requests.Keys(0, 1)


def chased(chasers, count, record=tls.RECORD_START + bytes(40)):
    """The time and the bytes of a key's segments."""
    segments = [(0.0, chasers.before(record))]
    chasers.chase(0.0)
    while len(segments) <= count and chasers.due < math.inf:
        segments.append((chasers.due, chasers.take(chasers.due)))
    return segments


@pytest.mark.parametrize("count", range(5))
@pytest.mark.parametrize("following", [KEY, requests.Say("long " * 60)])
def test_chasers_are_no_messages_and_spoil_none(count, following):
    chasers, (client, server) = Chasers(), open_channels()
    segments = [data for _, data in chased(chasers, count, client.seal(frames.encode(KEY)))]
    assert len(segments) == 1 + min(count, 3)
    segments.append(chasers.before(client.seal(frames.encode(following))))
    assert list(frames.request_reader().feed(b"".join(map(server.receive, segments)))) == [KEY, following]


def test_a_lost_key_costs_a_round_trip_and_not_the_timer():
    def slowest(count):
        link, took = PoorLink(Conditions(delay=0.01, loss=0.02)), []
        for _ in range(2000):
            stream = Stream(link)
            for at, data in chased(Chasers(), count):
                stream.put(data, at)
            took.append(stream.due)
        return sorted(took)[1990]

    assert slowest(0) > 0.2 and slowest(3) < 0.045
