"""Real processes on two hosts, with the kernel losing the datagrams. test_link.py holds the thresholds."""

import pytest

from tests.commands.programs import report
from tests.lan import NETGAME, Lan


@pytest.mark.slow
@pytest.mark.racing
def test_a_round_is_played_through_at_5_and_20_percent_loss_and_with_udp_blocked():
    with Lan() as lan:
        server = lan.host("10.1.0.1/24").start(*NETGAME, "server", "--no-discovery", "--in-memory")
        guests = {loss: lan.host(f"10.1.0.{loss}/24") for loss in (5, 20, 100)}
        for loss, guest in guests.items():
            guest.lose_udp(loss)
        assert server.stdout.readline() == "Listening on 0.0.0.0:2709, telnet on 2708\n"
        # Bots that steer would keep a round going for a minute.
        playing = {loss: guest.start(NETGAME[0], "-c", _IDLE_BOTS) for loss, guest in guests.items()}
        reports = {loss: report(process) for loss, process in playing.items()}
    assert all(result["finished"] and not result["reconnects"] for result in reports.values())
    assert [result["transport"] for result in reports.values()] == ["udp", "udp", "tcp"]
    assert all(result["current_frames"] > 0.8 for result in reports.values())


_IDLE_BOTS = """
from netgame.client.bots.autopilot import Autopilot
from netgame.commands import main
Autopilot.step = lambda *_, **__: None
raise SystemExit(main("bots 10.1.0.1 --game kurve --count 1 -o speed=240 --json".split()))
"""
