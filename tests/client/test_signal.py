"""The host sees whose link is bad."""

import pytest

from netgame.protocol import requests, signal, updates
from netgame.testing import Server
from netgame.testing.poor_link import PARTY_WIFI, Conditions


def links(client):
    client.poll(0)
    seats = {seat.name: seat.link for seat in client.room.seats}
    assert seats == {player.name: player.link for player in client.players}
    return seats


def test_the_host_sees_each_links_grade_in_a_match():
    with Server() as server:
        host = server.client("Host")
        host.create("kurve", {"speed": 60, "play_out": True})
        guests = []
        for name, conditions in (("Near", PARTY_WIFI), ("Far", PARTY_WIFI.times(3))):
            guests.append(server._client_at(f"127.0.0.1:{server._port_behind(conditions)}", name))
            guests[-1].join(host.room.name)
        host.start()
        for _ in range(10):
            server.advance(0.5)
            for guest in guests:
                guest.poll(0)
        server.advance(0.5)
        assert links(host) == {"Host": "", "Near": "fair", "Far": "bad"}


def test_a_slow_link_shows_before_any_match_and_recovers():
    with Server() as server:
        host = server.client("Host")
        host.create("plump")
        server._client_at(f"127.0.0.1:{server._port_behind(Conditions(delay=0.15))}", "Far").join(host.room.name)
        server.advance(2)
        assert links(host)["Far"] == "bad"
        server._relays[0].link.conditions = Conditions()
        server.advance(16)
        assert links(host)["Far"] == ""


@pytest.mark.parametrize(
    ("delay", "loss", "before", "after"),
    [(59, 4, "", ""), (60, 0, "", "fair"), (50, 0, "fair", "fair"), (0, 15, "", "bad"), (160, 0, "bad", "bad")],
)
def test_a_grade_is_kept_until_the_link_is_clearly_better(delay, loss, before, after):
    assert signal.grade(delay, loss, before) == after


def test_false_reports_cannot_flood_the_room():
    with Server() as server:
        host, liar = server.client("Host"), server.client("Liar")
        host.create("plump")
        liar.join(host.room.name)
        host._guest.take_news()
        for number in range(100):
            liar._link.send(requests.Route(delay=500 * (number % 2)))
        server.advance(0.1)
        assert 1 <= sum(isinstance(update, updates.Room) for update in host._guest.take_news()) <= 5
