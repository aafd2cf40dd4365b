"""Where snapshots go, and how many."""

import pytest

from netgame.protocol import datagrams, requests, updates
from netgame.server import budget
from tests.server.rig import drain


class Suitor:
    """A watcher of a running arena who goes through the proof by hand."""

    def __init__(self, rig, name):
        self.rig, self.raw, self.udp = rig, rig.raw(name), rig.udp()
        self.token = self.raw.all(updates.Welcome)[0].token
        self.raw.send(requests.Join("kurve", watch=True))

    def hello(self, udp, token=None):
        udp.send(hello := datagrams.write_hello(token or self.token))
        self.rig.run(0.1)
        answers = drain(udp)
        assert sum(map(len, answers)) <= len(hello), "a forged hello would be amplified"
        return datagrams.read_datagram(answers[0]).cookie if answers else None

    def route(self, cookie):
        self.raw.send(requests.Route(cookie))
        self.rig.run(0.1)


def test_snapshots_never_go_to_an_address_that_has_not_proved_itself(rig):
    rig.room("kurve")
    eve, other, bystander = Suitor(rig, "Eve"), Suitor(rig, "Di"), rig.udp()
    assert eve.hello(eve.udp, bytes(16)) is None
    own_cookie, others_cookie = eve.hello(eve.udp), other.hello(other.udp)
    eve.hello(bystander)  # As if she had forged the sender, so that she never sees this cookie.
    for cookie in (b"", bytes(8), own_cookie, others_cookie):
        eve.route(cookie)
        assert not drain(bystander) + drain(eve.udp) + drain(other.udp)
    assert eve.raw.all(updates.Pages)

    eve.route(eve.hello(eve.udp))
    assert len(drain(eve.udp)) >= 5
    assert not drain(bystander)


def test_snapshots_and_the_token_end_with_their_connection(rig):
    rig.room("kurve")
    eve = Suitor(rig, "Eve")
    eve.route(eve.hello(eve.udp))
    eve.raw.socket.close()
    rig.step()
    assert drain(eve.udp)
    assert eve.hello(eve.udp) is None


def test_a_slow_tcp_client_gets_the_newest_snapshots_and_no_long_queue_of_old_ones(rig):
    ann, *_ = rig.room("kurve", {"speed": 60, "target": 1000}, [f"Ann{number}" for number in range(6)])
    slow = rig.raw("Slow", reads=False)
    slow.send(requests.Join("kurve", watch=True))
    for _ in range(60):
        slow.send(requests.Ping())
        rig.run(1)
    rig.raws.append(slow)
    rig.run(1)
    ann.poll(0)
    serials = [datagrams.read_datagram(pages.datagrams[-1]).serial for pages in slow.all(updates.Pages)]
    assert serials[-1] == ann.history[-1].serial
    assert serials == sorted(set(serials))
    assert len(serials) < 3600 / 2


def test_the_largest_rooms_slow_down_first_and_no_further_than_needed():
    megabit = 1e6 / 8 / 60
    costs = {1: round(20 * megabit), 2: round(8 * megabit), 3: round(1 * megabit)}
    assert budget.strides(costs, 30) == budget.strides(costs, 0) == {1: 1, 2: 1, 3: 1}
    assert budget.strides(costs, 20) == {1: 2, 2: 1, 3: 1}
    assert budget.strides(costs, 12) == {1: 3, 2: 2, 3: 1}
    assert budget.strides(costs, 1) == {1: 3, 2: 3, 3: 3}


@pytest.mark.parametrize(("max_mbit", "rates"), [(0, [60, 60]), (0.6, [30, 60]), (0.3, [20, 60])])
def test_within_the_budget_a_large_room_gets_fewer_snapshots_of_the_same_60_ticks(make_rig, weather, max_mbit, rates):
    rig = make_rig(max_mbit=max_mbit)
    (alone,) = rig.room("tron", names=["Solo"])
    crowd = rig.room("kurve", names=[f"Ann{number}" for number in range(8)])
    clients = [crowd[0], alone]
    rig.run(1.2)
    for client in clients:
        client.poll(0)
    before, weather.bytes = [(client.arena.tick, client.history[-1].serial) for client in clients], 0
    rig.run(1)
    for client, (tick, serial), rate in zip(clients, before, rates, strict=True):
        client.poll(0)
        assert (client.arena.tick - tick, client.history[-1].serial - serial) == (60, rate)
    assert len(crowd[0].arena.heads) == 8
    assert weather.bytes * 8 / 1e6 <= max_mbit if max_mbit else weather.bytes * 8 / 1e6 > 0.6
