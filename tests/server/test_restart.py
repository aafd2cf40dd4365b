"""The server dies without a word, and another starts on its folder."""

import random
from collections import deque
from contextlib import closing

import pytest

from netgame.server.party.effects import Stored
from netgame.store.database import Store

KILLS = [
    ("plump", {"cards": 3, "pace": 0}, 3, 18),
    ("millebornes", {"target": 0, "trip": 700, "pace": 0}, 2, 16),
    ("tictactoe", {"pace": 0}, 2, 11),
    ("guess", {}, 1, 5),
]
assert sum(kills for *_, kills in KILLS) == 50


class SlowDisk:
    """Writes wait for a random while, as they do for the store's thread. Those still waiting die with the server."""

    def __init__(self, rig, chance):
        workers, self._chance, self._waiting = rig._server._workers, chance, deque()
        self._run = run = workers.submit
        workers.submit = lambda job: self._waiting.append(job) if isinstance(job, Stored) else run(job)

    def work(self):
        while self._waiting and self._chance.random() < 0.5:
            self._run(self._waiting.popleft())


class Evening:
    """Clients who play one match after another, and note what they sent and what they were told."""

    def __init__(self, rig, game, options, players):
        self.rig, self.game, self.options, self.chance = rig, game, options, random.Random(game)
        self.clients = [rig.client(f"Ann{number}") for number in range(players)]
        self.sent, self.confirmed, self.views, self.finals = {}, {}, {}, {}

    def open_match(self):
        host, *others = self.clients
        for client in self.clients:
            client.poll(0)
            if client.room:
                client.leave()
            self.rig.step()
            for other in self.clients:
                other.poll(0)
        host.create(self.game, self.options)
        for other in others:
            other.join(host.room.name)
        if others:
            host.start()

    def step(self):
        self.rig.step()
        for client in self.clients:
            client.poll(0)
            if not (client.room and (table := client.table)):
                continue
            self.confirmed[table.match] = max(self.confirmed.get(table.match, 0), table.step)
            assert self.views.setdefault((table.match, table.step, client.name), table.view) == table.view
            if client.finished:
                assert self.finals.setdefault(table.match, client.scores) == client.scores
            elif client.my_turn:
                legal = table.view["legal"]
                move = self.chance.choice([move for move in legal if "discard" not in move] or legal)
                self.sent.setdefault(table.match, {})[table.step] = (table.view["seat"], move)
                client.send_move(move)

    @property
    def playing(self):
        return all(client.room and client.room.state == "playing" for client in self.clients)


@pytest.mark.parametrize(("game", "options", "players", "kills"), KILLS, ids=[row[0] for row in KILLS])
def test_a_kill_loses_and_doubles_no_confirmed_move_and_each_match_is_stored_once(
    make_rig, tmp_path, game, options, players, kills
):
    rig = make_rig(data_dir=tmp_path)
    evening, unconfirmed = Evening(rig, game, options, players), 0
    for _ in range(kills):
        if not evening.playing:
            evening.open_match()
        disk = SlowDisk(rig, evening.chance)
        for _ in range(evening.chance.randrange(1, 12 if game == "tictactoe" else 40)):
            evening.step()
            disk.work()
        rig.kill()
        with closing(Store(tmp_path)) as store:
            for match, moves in store.load().running:
                sent = evening.sent.get(match.id, {})
                assert [(move.seat, move.move) for move in moves] == [sent[step] for step in range(len(moves))]
                assert len(moves) >= evening.confirmed[match.id]
                unconfirmed += len(sent) > len(moves)
        rig.revive()
        reconnects = evening.clients[0].reconnects
        while not all(client.reconnects > reconnects and client.settled for client in evening.clients):
            evening.step()
    assert unconfirmed, "no kill came between a move and its write"

    while evening.playing:
        evening.step()
    evening.step()
    rig.close()
    with closing(Store(tmp_path)) as store:
        results = store.results()
        assert not store.load().running
    assert sorted(result.id for result in results) == sorted(evening.confirmed)
    for result in results:
        scores = {entry.name: entry.score for entry in result.entries}
        assert evening.finals.get(result.id, scores) == scores


def test_an_arena_keeps_its_scores_and_restarts_the_round(make_rig, tmp_path):
    rig = make_rig(data_dir=tmp_path)
    clients = ann, _, _ = rig.room("kurve", {"speed": 240}, ["Ann", "Bo", "Cy"])
    ann.wait(lambda: ann.scoreboard.round == 3 and ann.arena.tick == 10, timeout=60)
    scores, seats, run = ann.scores, ann.room.seats, ann.welcome.run
    assert sum(scores.values()) >= 4
    rig.kill()
    rig.run(3)
    rig.revive()
    ann.wait(lambda: ann.history[-1].key.run != run)
    assert ann.arena.tick < 0
    rig.run(1)
    for client in clients:
        client.poll(0)
        assert (client.scores, client.room.seats, client.scoreboard.round) == (scores, seats, 3)
        assert (client.reconnects, client.link.receiver.transport) == (1, "udp")
