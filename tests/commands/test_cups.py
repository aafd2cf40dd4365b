"""`netgame server --cup` as a real process."""

import json
import time

import pytest

from netgame.client.guest import Guest
from netgame.client.link import Link, wait_for
from netgame.commands import main
from netgame.protocol import VERSION, requests, updates
from netgame.protocol.codes import Phase
from tests.commands.programs import Programs

FLAGS = ("--cup", "plump cards=2 deals=down pace=0, tictactoe pace=0", "--final", "tictactoe pace=0", "--players", "5")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--cup", "chess"], "no game called 'chess'"),
        (["--cup", " , "], "1 to 30 events"),
        (["--cup", "kurve rounds=x"], "rounds must be"),
        (["--cup", "kurve", "--final", "tron, plump"], "one game with its options"),
        (["--cup", "kurve", "--players", "0"], "--players must be from 1"),
        (["--cup", "kurve", "--game", "tron"], "no --game"),
        (["--cup", "kurve", "-o", "speed=60"], "no --game or -o"),
        (["--final", "kurve"], "--final needs --cup"),
    ],
)
def test_wrong_flags_name_their_cause(flags, cause, capsys):
    assert main(["server", "--bind", "127.0.0.1", "--no-discovery", *flags]) == 2
    assert cause in capsys.readouterr().err


class Player(Guest):
    """Gets ready, makes its first legal move, and notes the cup."""

    def __init__(self, port, name):
        super().__init__(Link("127.0.0.1", port, requests.Login(VERSION, name)))
        self.shown = updates.Cup()

    def step(self, plays):
        self.link.pump()
        for update in self.take_news():
            self.shown = update if isinstance(update, updates.Cup) else self.shown
            if isinstance(update, updates.Room) and update.state == "waiting" and plays:
                self.link.send(requests.Ready())
        if self.my_turn and plays:
            self.send_move(self.table.view["legal"][0])


def until(players, condition, plays=True):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, players[0].shown
        wait_for([player.link for player in players], 0.02)
        for player in players:
            player.step(plays)


@pytest.mark.slow
@pytest.mark.timeout(300)
def test_a_kill_on_sight_of_each_phase_loses_nothing(tmp_path, capsys):
    with Programs(tmp_path) as programs:
        server = programs.server(*FLAGS)
        players = [Player(server.port, f"P{number}") for number in range(4)]
        ann, kills = players[0], []
        until(players, lambda: all(player.settled for player in players))

        def moment():
            return ann.shown.phase, ann.shown.number

        while not kills or kills[-1][0] != Phase.CEREMONY:
            until(players, lambda: ann.shown.phase and moment() not in kills)
            server.kill()
            server.wait()
            kills.append(moment())
            before, view, reconnects = ann.shown, ann.table and ann.table.view, [p.link.reconnects for p in players]
            server = programs.server(*FLAGS, port=server.port)
            ann.shown = updates.Cup()
            back = lambda: all(p.link.reconnects > n and p.settled for p, n in zip(players, reconnects, strict=True))  # noqa: B023, E731
            until(players, lambda: back() and ann.shown.phase, plays=False)  # noqa: B023
            assert (moment(), ann.shown.champion, ann.shown.awards) == (kills[-1], before.champion, before.awards)
            if before.phase == Phase.GATHERING:
                players.append(Player(server.port, "P4"))
                continue
            assert [(r.name, r.points) for r in ann.shown.standings] == [(r.name, r.points) for r in before.standings]
            if before.phase == Phase.PLAYING:
                assert [(t.room, t.names) for t in ann.shown.tables] == [(t.room, t.names) for t in before.tables]
                seated = {name: table.room for table in before.tables for name in table.names}
                assert {p.name: p.room.name for p in players if p.seats}.items() == {
                    (p.name, seated[p.name]) for p in players if p.name in seated
                }
                assert len(seated) >= 2
                if before.number == kills[1][1]:  # Plump, which seats everyone.
                    assert ann.seats and ann.table.view["hand"] == view["hand"]
            for player in players:
                player.link.send(requests.Ready())
        for player in players:
            player.link.close()
    phases = ["gathering", *["briefing", "playing", "standings"] * 2, "briefing", "playing", "ceremony"]
    assert [phase for phase, _ in kills] == phases
    assert main(["history", "--json", "--data-dir", str(tmp_path)]) == 0
    report = json.loads(capsys.readouterr().out)
    (cup,) = report["cups"]
    assert cup["champion"] == before.champion != [] and len(cup["standings"]) == 5
    assert [id for event in cup["events"] for id in sorted(event["matches"])] == sorted(
        m["id"] for m in report["matches"]
    )
