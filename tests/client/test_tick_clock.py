"""The clock and the lead, fed with snapshots over a seeded link."""

from itertools import pairwise

import pytest

from netgame.client.lead import MOST, Lead
from netgame.client.tick_clock import PATIENCE, TickClock
from netgame.games.arena.line import RATE
from netgame.testing.poor_link import PARTY_WIFI, Conditions, Lane, PoorLink

FRAME = 1 / 144


def watch(links, seconds=20, stride=1, steering=True):
    """For each frame of a 144 Hz screen, its time and its tick. `links` has the conditions from each time on."""
    link, clock, lead, frames, sent = PoorLink(links[0]), TickClock(), Lead(), [], 0
    lane = Lane(link)
    for frame in range(round(seconds / FRAME)):
        now = frame * FRAME
        link.conditions = links[max(at for at in links if at <= now)]
        while sent / RATE <= now:
            lane.put(sent.to_bytes(2), sent / RATE)
            sent += stride
        while (came := lane.due) <= now:
            for tick in map(int.from_bytes, lane.take(came)):
                ahead = lead.seconds(2 * link.conditions.delay, link.conditions.loss > 0) if steering else 0
                lead.snapshot(came - tick / RATE, came, clock.hear(1, tick, came, ahead))
        if now > 0.5:
            frames.append((now, clock.read(now).tick))
    return frames


def leads(frames, after):
    return [tick / RATE - now for now, tick in frames if now > after]


def speeds(frames):
    return [(second - first) / FRAME / RATE for (_, first), (_, second) in pairwise(frames)]


def test_on_a_cable_the_lead_is_under_a_tick():
    assert all(0 < lead < 1 / RATE for lead in leads(watch({0: Conditions()}), 1))


def test_on_party_wifi_the_lead_covers_a_stall_and_no_more():
    assert all(0.080 < lead < 0.120 for lead in leads(watch({0: PARTY_WIFI}, 60), 6))


def test_the_lead_follows_the_link_both_ways_without_a_jump():
    frames = watch({0: Conditions(), 5: PARTY_WIFI, 20: Conditions()}, 40)
    assert max(leads(frames, 10)) > 0.08 and max(leads(frames, 36)) < 1 / RATE
    assert all(0.85 < speed < 1.15 for speed in speeds(frames))


@pytest.mark.parametrize("stride", [1, 3])
def test_a_spectator_runs_evenly_through_stalls_of_250_ms_and_adds_no_delay(stride):
    frames = watch({0: Conditions(delay=0.01, stall=0.25)}, stride=stride, steering=False)
    assert speeds(frames[150:]) == pytest.approx([1] * (len(frames) - 151), abs=0.06)
    assert leads(frames, 2) == pytest.approx([-0.01] * len(leads(frames, 2)), abs=0.001)


def running(ticks, lead=0.1):
    clock = TickClock()
    for tick in range(ticks + 1):
        clock.hear(1, tick, tick / RATE, lead)
    return clock


def test_after_a_long_silence_it_stops():
    clock = running(RATE)
    assert not clock.is_silent(1.25) and clock.is_silent(1.01 + PATIENCE)
    assert clock.read(1.25).tick < clock.read(1.5).tick == clock.read(9).tick


def test_a_pause_goes_back_to_the_servers_tick_and_the_lead_returns_after_it():
    clock, shown = running(RATE), []
    for step, tick in enumerate([RATE] * 30 + list(range(RATE + 1, RATE + 31)), RATE + 1):
        clock.hear(1, tick, step / RATE, 0.1)
        shown.append(clock.read(step / RATE).tick)
    assert shown[29] == RATE and shown[-1] == pytest.approx(RATE + 36)
    assert max(abs(b - a) for a, b in pairwise(shown)) < 2.01


def test_a_server_that_has_lost_time_is_waited_for_and_does_not_raise_the_lead():
    clock, lead = TickClock(), Lead()
    for tick in range(6 * RATE):
        now = tick / RATE + (0.2 if tick > RATE else 0)
        lead.snapshot(now - tick / RATE, now, clock.hear(1, tick, now, 0))
    assert clock.read(now).tick == pytest.approx(tick, abs=0.01) and lead.stall < 0.001


def test_keys_that_are_late_again_and_again_raise_the_lead_for_a_while():
    lead = Lead()
    for second in (1, 2):
        lead.key(0.2, second)
    assert lead.seconds(0.01, False) < 0.02
    lead.key(9.0, 3)
    assert 0.2 < lead.seconds(0.01, False) <= MOST
    lead.key(0.0, 60)
    assert lead.seconds(0.01, False) < 0.02
