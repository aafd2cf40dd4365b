import math

import pytest

from netgame.client.pings import Pings
from netgame.games.arena.line import RATE


def ping(pings, one_way, count):
    """A server that answers at its next tick."""
    for _ in range(count):
        sent = pings.due
        pings.answered(pings.take(sent).stamp, math.ceil((sent + one_way) * RATE) / RATE + one_way)


@pytest.mark.parametrize("one_way", [0, 0.004, 0.03])
@pytest.mark.parametrize("start", [0.001, 0.007, 0.013])
def test_the_wait_for_the_tick_is_not_counted(one_way, start):
    pings = Pings(start)
    ping(pings, one_way, 7)
    for _ in range(40):
        ping(pings, one_way, 1)
        assert 2 * one_way <= pings.least <= pings.usual < 2 * one_way + 0.003


def test_a_link_that_has_become_slower_shows_after_three_pings():
    pings = Pings(0)
    ping(pings, 0.001, 30)
    ping(pings, 0.05, 3)
    assert pings.least > 0.08


def test_an_answer_counts_even_when_later_pings_have_gone_and_a_strange_one_does_not():
    pings = Pings(0)
    first = pings.take(0)
    assert pings.take(0.01) is None and pings.take(0.2)
    pings.answered(0, 0.25)
    assert pings.usual is None
    pings.answered(first.stamp, 0.3)
    assert pings.least == 0.3
