"""Whole matches over real sockets."""

import random
import re

import msgpack
import pytest

from netgame.protocol import requests, updates
from netgame.server import loop


@pytest.mark.parametrize("game", ["kurve", "tron"])
def test_bot_clients_play_a_whole_match_and_all_hold_the_servers_final_scoreboard(rig, game):
    clients = rig.room(game, {"target": 4, "speed": 240}, ["Ann", "Bo", "Cy"])
    rig.automate(*clients)
    rig.until(lambda: all(client.finished for client in clients), 900)

    (result,) = rig._server._workers._store.results()
    scores = {entry.name: entry.score for entry in result.entries}
    assert [client.scores for client in clients] == [scores] * 3
    best, second, _ = sorted(scores.values(), reverse=True)
    assert best >= max(4, second + 2)
    assert {client.link.receiver.transport for client in clients} == {"udp"}
    assert any(pilot.latencies for pilot in rig.pilots), "no key ever showed in a snapshot"


def test_a_client_a_terminal_and_a_bot_play_plump_through_a_drop_and_a_time_out(rig):
    ann = rig.client("Ann")
    ann.create("plump", {"cards": 3, "turn_seconds": 5, "pace": 0}, "den")
    bo = rig.raw("Bo", telnet=True)
    bo.send(b"#join den\r\n")
    ann.add_bot()
    ann.start()
    rig.automate(ann)

    def bo_plays_until(condition):
        def done():
            text = bo.received.decode()
            if "Your turn" in text:
                bo.received.clear()
                # He tries what he sees, and all but the first legal move are refused.
                bo.send(
                    "".join(f"{move}\r\n" for move in ["bid 0", "bid 1"][: 2 * is_bidding()] or cards(text)).encode()
                )
            return condition()

        rig.until(done, 60)

    def is_bidding():
        return ann.view["phase"] == "bidding"

    def cards(text):
        return list(dict.fromkeys(re.findall(r"\b[2-9TJQKA][CDHS]\b", text)))

    def away(name):
        return next(seat.away for seat in ann.room.seats if seat.name == name)

    bo_plays_until(lambda: len(ann.view["sheet"]) == 1)
    assert rig._now < 5, "a clock ran out, so Bo's typed moves did not count"

    rig.until(lambda: b"Bo ran out of time" in bo.received, 6)
    step = ann.table.step
    bo.received.clear()
    rig.drop(ann, 3.5)
    bo_plays_until(lambda: ann.reconnects and ann.settled)
    assert ann.table.step > step + 1
    assert away("Ann") == away("Bo") == ""

    bo_plays_until(lambda: ann.finished)
    assert len(ann.view["sheet"]) == 6
    assert ann.scores == dict(zip(ann.table.names, ann.view["scores"], strict=True))
    told = " ".join(bo.received.decode().split())
    assert all(re.search(rf"{name}\D+{points}\b", told) for name, points in ann.scores.items()), told


def _cards_in(data):
    """Every card named anywhere in these frames, whatever the message or the key."""
    found = set()
    while data:
        end = 4 + int.from_bytes(data[:4])
        message, data = msgpack.unpackb(data[4:end]), data[end:]
        message.pop("token", None)  # Random bytes.
        found |= set(re.findall(r"\b[2-9TJQKA][CDHS]\b", repr(message)))
    return found


def test_the_bytes_sent_to_a_plump_player_and_to_a_watcher_hold_no_other_hand(rig):
    others = rig.room("plump", {"cards": 10, "pace": 0}, ["Bo", "Cy"], start=False)
    ann, watcher = rig.raw("Ann"), rig.raw("Di")
    ann.send(requests.Join("plump"))
    watcher.send(requests.Join("plump", watch=True))
    rig.run(2 * loop.STEP)
    others[0].start()
    code, rejoins, read = ann.all(updates.Welcome)[0].code, 0, {}

    while True:
        ann.send(requests.Show("room"), requests.Move(0, "xx"))
        watcher.send(requests.Show("room"))
        rig.run(2 * loop.STEP)
        for other in others:
            other.poll(0)
        hidden = {card for other in others for card in other.view["hand"]}
        table = ann.all(updates.Table)[-1]
        own = set(table.view["hand"])
        seen = {raw: _cards_in(bytes(raw.received[read.get(raw, 0) :])) for raw in (ann, watcher)}
        read |= {raw: len(raw.received) for raw in seen}
        assert own <= seen[ann]
        assert not hidden & seen[ann]
        assert not (hidden | own) & seen[watcher]
        if len(hidden | own) == 1:
            break
        if table.view["legal"]:
            ann.send(requests.Move(table.turn, table.view["legal"][0]))
        else:
            mover = next(other for other in others if other.my_turn)
            mover.play(mover.view["legal"][0])
        if table.step % 10 == 5:
            rig.run(2 * loop.STEP)
            ann, rejoins = rig.raw("Ann", code), rejoins + 1
    assert rejoins == 3


def test_a_deal_of_mille_bornes_goes_on_past_drops_on_a_turn_and_in_the_pause_for_a_coup(rig):
    clients = rig.room("millebornes", {"target": 0, "pace": 0}, ["Ann", "Bo", "Cy"])
    chance, dropped = random.Random(1), {}
    while not all(client.finished for client in clients):
        rig.step()
        for client in clients:
            client.poll(0)
        for client in clients:
            if not client.my_turn:
                continue
            phase, step, hand = client.view["phase"], client.table.step, client.view["hand"]
            if phase in ("turn", "coup") and phase not in dropped and client not in dropped.values() and step > 5:
                dropped[phase] = client
                witness = next(other for other in clients if other is not client)
                rig.drop(client, 6)
                witness.wait(lambda: witness.table.step > step, timeout=5)  # noqa: B023
                client.wait(lambda: client.reconnects and client.settled)  # noqa: B023
                assert client.view["seat"] == client.seats[0]
                assert sum(card in client.view["hand"] for card in hand) >= len(hand) - 2
            else:
                plays = [move for move in client.view["legal"] if not move.startswith("discard")]
                client.play(chance.choice(plays or client.view["legal"]))
            break
    assert set(dropped) == {"turn", "coup"}
    assert clients[0].scores == clients[1].scores == clients[2].scores
    assert max(clients[0].scores.values()) > 0


class Stalling:
    """Stands in for the `time` module in the real loop: one sleep lasts far too long."""

    def __init__(self, rig, watcher, seconds):
        self.rig, self.watcher, self.seconds, self.bursts = rig, watcher, seconds, []

    def sleep(self, seconds):
        self.watcher.link.pump()
        self.bursts.append([snapshot.serial for snapshot in self.watcher.link.snapshots])
        self.watcher.take_news()
        self.rig._now += seconds + 1e-9 + self.seconds * (len(self.bursts) == 10)
        if len(self.bursts) == 20:
            self.rig._server.stop()


def test_a_server_stall_never_lets_heads_jump(rig, monkeypatch):
    (ann,) = rig.room("kurve", {"speed": 60}, ["Ann"])
    ann.wait(lambda: ann.arena and ann.arena.tick > 0)
    tick, serial = ann.arena.tick, ann.history[-1].serial
    monkeypatch.setattr(loop, "time", stalling := Stalling(rig, ann, 3.0))
    rig._server.run()

    assert 1 < max(map(len, stalling.bursts)) <= 6
    sent = [number for burst in stalling.bursts for number in burst]
    assert sent == list(range(serial + 1, serial + 1 + len(sent)))
    assert ann.arena.tick == tick + len(sent)


def test_an_hour_in_which_the_server_slept_costs_nobody_a_turn(rig):
    ann, bo = rig.room("tictactoe")
    rig._now += 3600
    rig.run(2)
    ann.wait(lambda: ann.my_turn)
    assert ann.table.step == 0
    ann.play("5")
    bo.wait(lambda: bo.my_turn)


def test_a_ticks_snapshots_leave_before_the_tables_moves_are_looked_at(rig, monkeypatch):
    (driver,) = rig.room("kurve", names=["Cy"])
    ann, _ = rig.room("tictactoe")
    server, order = rig._server, []

    def note(owner, name, what):
        method = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args: order.append(what(*args)) or method(*args))

    note(server.party, "receive", lambda id, request, now: type(request))
    note(server._connections.sender, "send", lambda snapshot: "snapshot")
    ann.send_move("5")
    driver.steer("left")
    rig.step()
    assert [step for step in order if step is not requests.Ping] == [requests.Keys, "snapshot", requests.Move]
