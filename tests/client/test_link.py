"""Bad networks, as a client meets them."""

import socket

import pytest

from netgame.client import sockets
from netgame.client.credentials import Kept
from netgame.client.guest import Guest
from netgame.client.link import Link
from netgame.protocol import VERSION, datagrams, requests
from netgame.server.party import limits


@pytest.mark.parametrize(("loss", "least"), [(0, 1), (0.05, 0.995), (0.2, 0.95)])
def test_nearly_every_frame_is_current_on_a_lossy_link(rig, weather, loss, least):
    weather.loss = loss
    clients = rig.room("kurve", {"target": 100}, ["Ann", "Bo", "Cy", "Di"])
    rig.run(30)
    for receiver in (client.link.receiver for client in clients):
        assert receiver.transport == "udp"
        assert receiver.sent > 1700
        assert receiver.whole / receiver.sent >= least
        assert receiver.loss == pytest.approx(loss * 100, abs=loss * 100)


def test_a_match_is_played_through_with_udp_blocked(rig, weather):
    weather.loss = 1
    clients = rig.room("tron", {"target": 1, "speed": 240})
    rig.automate(*clients)
    rig.until(lambda: all(client.finished for client in clients), 600)
    for receiver in (client.link.receiver for client in clients):
        assert (receiver.transport, receiver.whole) == ("tcp", receiver.sent)
        assert receiver.sent > 180


def _longest_gap(rig, client, seconds):
    """In seconds, between one snapshot and the next."""
    times = [rig._now]
    for _ in range(round(seconds * 60)):
        client.link.snapshots.clear()
        rig.step()
        times += [rig._now] * bool(client.link.snapshots)
    return max(later - earlier for earlier, later in zip(times, [*times[1:], rig._now], strict=True))


def test_snapshots_come_by_tcp_within_a_second_and_by_udp_again_when_it_clears(rig, weather):
    ann, _ = rig.room("kurve", {"target": 100})
    for loss, gap, transport in [(0, 0.02, "udp"), (1, 1, "tcp"), (0, 0.05, "udp")] * 2:
        weather.loss = loss
        assert _longest_gap(rig, ann, 2) < gap
        assert ann.link.receiver.transport == transport
    assert ann.reconnects == 0


@pytest.mark.parametrize("copy", [0, 1])
def test_a_stray_page_from_far_ahead_does_not_stop_the_picture(rig, copy):
    ann, _ = rig.room("kurve", {"target": 100})
    rig.run(1)
    last = ann.link.snapshots[-1]
    stray = datagrams.write_page(last.key, 0, last.pages[-1], 2**32 - 1, copy)
    ann.link._take_datagram(stray, True, rig._now)
    assert _longest_gap(rig, ann, 8) < 1.5
    receiver = ann.link.receiver
    assert (receiver.transport, receiver.loss, receiver.whole) == ("udp", 0, receiver.sent)


def test_a_link_that_passes_only_small_datagrams_mostly_stays_on_tcp(rig, weather):
    weather.largest = 30
    ann, _ = rig.room("kurve", {"target": 100})
    frames = 0
    for _ in range(1200):
        ann.link.snapshots.clear()
        rig.step()
        frames += bool(ann.link.snapshots)
    assert frames > 0.8 * 1200


def test_a_client_rejoins_after_more_than_two_minutes_with_the_same_seat_and_hand(make_rig, tmp_path):
    rig = make_rig(data_dir=tmp_path)
    ann, _ = rig.room("plump")
    seats, view = ann.seats, ann.view
    rig.kill()
    rig.run(150)
    assert not ann.connected and not ann.link.ended
    rig.revive()
    ann.wait(lambda: ann.reconnects and ann.settled, timeout=1)
    assert (ann.seats, ann.view) == (seats, view)


def test_it_gives_up_in_the_end_but_time_asleep_does_not_count(rig):
    ann = rig.client("Ann")
    rig.kill()
    rig.run(1)
    rig._now += 3600
    assert rig.until(lambda: ann.link.ended, 300) > 280
    with pytest.raises(ConnectionError, match=rig.address):
        ann.wait(lambda: False)


def test_a_silent_server_is_noticed_in_five_seconds_and_old_tries_never_unseat_the_newest(rig, monkeypatch):
    ann = rig.client("Ann")
    select = rig._server._selector.select
    monkeypatch.setattr(rig._server._selector, "select", lambda seconds: select(seconds)[::-1])  # Any order is fair.
    rig._closed = True  # Its sockets stay open, but it serves nobody.
    assert rig.until(lambda: not ann.connected) == pytest.approx(5, abs=0.1)
    rig.run(14)
    rig._closed = False
    rig.run(1)
    ann.say("back")
    assert (ann.name, ann.reconnects) == ("Ann", 1)


def test_a_connection_that_is_given_up_is_reset_so_that_nothing_on_it_arrives_later(rig):
    with socket.create_server(("127.0.0.1", 0)) as mute:
        link = Link(*mute.getsockname(), requests.Login(VERSION, "Ann"), clock=rig._clock)
        rig._links.append(link)
        rig.step()
        with mute.accept()[0] as far_end:
            rig.until(lambda: link.ended)
            with pytest.raises((ConnectionResetError, ConnectionAbortedError)):
                while far_end.recv(4096):
                    pass


def test_a_rejoin_waits_for_room_on_a_full_server(rig, monkeypatch):
    ann = rig.client("Ann")
    monkeypatch.setattr(limits, "CONNECTIONS", 0)
    rig.drop(ann)
    rig.run(2)
    assert not ann.connected
    monkeypatch.undo()
    ann.wait(lambda: ann.connected, timeout=1)


def _guest(rig, host, port, name="Ann", **options):
    guest = Guest(Link(host, port, requests.Login(VERSION, name), clock=rig._clock, **options))
    rig._links.append(guest.link)
    rig.until(lambda: guest.take_news() is not None and (guest.settled or guest.link.ended))
    return guest


def test_a_second_window_with_the_same_codes_takes_another_name(rig):
    first = rig.client("Ann")
    second = _guest(rig, "localhost", rig.port, kept=[Kept(first.link.key, "Ann", first.code)])
    assert (second.name, first.connected) == ("Ann2", True)


def test_the_telnet_port_is_not_taken_for_a_server(rig):
    assert "not a netgame server" in _guest(rig, "127.0.0.1", rig.telnet_port).link.ended.message


def test_a_port_that_never_answers_is_named(rig):
    with socket.create_server(("127.0.0.1", 0)) as mute:
        port = mute.getsockname()[1]
        assert f"127.0.0.1:{port} (no answer)" in _guest(rig, "127.0.0.1", port).link.ended.message


def test_a_failed_look_up_wakes_whoever_waits(monkeypatch):
    def unknown(*_, **__):
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    link, woken = Link("nowhere", 2709, requests.Login(VERSION, "Ann")), []
    link.on_news = lambda: woken.append(link.ended)
    link.pump()
    assert "nowhere:2709 is not known" in woken[0].message


def test_no_route_on_macos_names_a_wrong_address_before_the_permission(monkeypatch):
    monkeypatch.setattr(sockets.sys, "platform", "darwin")
    message = sockets.explain(OSError(sockets.errno.EHOSTUNREACH, ""), "10.1.0.1:2709")
    assert message.index("Check the address") < message.index("Local Network")


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="needs IPv6")
def test_snapshots_come_by_udp_over_ipv6(make_rig):
    rig = make_rig(bind="::1")
    ann = _guest(rig, "::1", rig.port)
    ann.link.send(requests.Create("kurve"))
    ann.link.send(requests.Start())
    rig.until(lambda: ann.link.receiver.transport == "udp" and ann.link.receiver.whole > 10, 1)
