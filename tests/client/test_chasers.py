import math

import pytest

from netgame.client.chasers import Chasers
from netgame.protocol import frames, requests
from netgame.testing.poor_link import Conditions, PoorLink, Stream

KEY = requests.Keys(0, 1)


def chased(chasers, count, now=0.0):
    """The time and the bytes of a key's segments."""
    segments = [(now, chasers.before(frames.encode(KEY)))]
    chasers.chase(now)
    while len(segments) <= count and chasers.due < math.inf:
        segments.append((chasers.due, chasers.take(chasers.due)))
    return segments


@pytest.mark.parametrize("count", range(5))
@pytest.mark.parametrize("following", [KEY, requests.Say("long " * 60)])
def test_chasers_are_no_messages_and_spoil_none(count, following):
    chasers = Chasers()
    segments = chased(chasers, count)
    data = b"".join(data for _, data in segments) + chasers.before(frames.encode(following))
    assert len(segments) == 1 + min(count, 3)
    filler = [requests.Ping()] if count >= 3 and following != KEY else []
    assert list(frames.request_reader().feed(data)) == [KEY, *filler, following]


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
