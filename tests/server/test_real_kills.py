"""A real server process, killed the moment that it says something, and one whose disk really refuses."""

import os
import shutil
import signal
import socket
import sys
from contextlib import ExitStack, closing

import pytest

from netgame.protocol import VERSION, datagrams, frames, updates
from netgame.protocol import requests as r
from netgame.store.database import Store
from tests.commands.programs import Programs

SLOW_DISK = """
import sys, time
from netgame.commands import main
from netgame.store.database import Store
commit = Store._commit
Store._commit = lambda *arguments: (time.sleep(0.03), commit(*arguments))
sys.exit(main())
"""
"""Without it the write would usually win the race, whatever the server does."""


class Wire:
    def __init__(self, stack, server, name):
        self._socket = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 20))
        self._reader, self._unread = frames.update_reader(), []
        self.send(r.Login(VERSION, name)).see(updates.Rooms)

    def send(self, *wishes):
        self._socket.sendall(b"".join(map(frames.encode, wishes)))
        return self

    def see(self, kind, fits=lambda _: True):
        while True:
            while self._unread:
                update = self._unread.pop(0)
                assert not isinstance(update, updates.Refusal), update
                if isinstance(update, kind) and fits(update):
                    return update
            data = self._socket.recv(1 << 16)
            assert data, "The server has hung up."
            self._unread += self._reader.feed(data)


class Evening(ExitStack):
    def __init__(self, folder, **popen):
        super().__init__()
        self.folder = folder
        self.server = self.enter_context(Programs(folder)).server(**popen)
        self.key = next(line for line in self.server.stdout if line.startswith("Owner key")).split()[-1]
        self.ann, self.bo, self.cy = self.wires = [Wire(self, self.server, name) for name in ("Ann", "Bo", "Cy")]

    def open(self, game, players, **options):
        self.ann.send(r.Create(game, options, "den")).see(updates.Room)
        for wire in self.wires[1:players]:
            wire.send(r.Join("den")).see(updates.Room)
        self.ann.send(r.Start()).see(updates.Room, lambda room: room.state == "playing")

    def tictactoe(self, squares):
        self.open("tictactoe", 2, pace=0)
        for step, square in enumerate(squares):
            wire = self.wires[step % 2]
            wire.send(r.Move(wire.see(updates.Table, lambda table: table.step == step).turn, square))  # noqa: B023

    def kill(self):
        self.server.kill()
        self.server.wait()
        with closing(Store(self.folder)) as store:
            return store.load()


def a_rejoin_code(evening):
    Wire(evening, evening.server, "Di")
    assert "Di" in [player.name for player in evening.kill().players]


def a_removal(evening):
    evening.open("plump", 3)
    evening.ann.send(r.Remove("Cy"))
    evening.cy.see(updates.Left)
    assert [seat.name for seat in evening.kill().running[0][0].seats if seat.excuse] == ["Cy"]


def a_start(evening):
    evening.open("plump", 3)
    assert len(evening.kill().running) == 1


def a_move(evening):
    evening.tictactoe("5")
    evening.bo.see(updates.Table, lambda table: table.step == 1)
    assert [move.move for move in evening.kill().running[0][1]] == ["5"]


def a_result(evening):
    evening.tictactoe("14253")
    evening.bo.see(updates.Scoreboard)
    assert len(evening.kill().results) == 1


def new_standings(evening):
    evening.tictactoe("14253")
    evening.cy.see(updates.Standings, lambda update: update.standings)
    assert len(evening.kill().results) == 1


def a_new_party(evening):
    evening.tictactoe("14253")
    evening.bo.see(updates.Scoreboard)
    evening.ann.send(r.Own(evening.key), r.NewParty())
    evening.cy.see(updates.Notice, lambda notice: notice.kind == "party")
    assert evening.kill().results == []


def a_leaver(evening):
    evening.open("plump", 3)
    evening.cy.send(r.Leave()).see(updates.Left)
    assert [seat.name for seat in evening.kill().running[0][0].seats if seat.left] == ["Cy"]


def a_restart(evening):
    evening.open("plump", 3)
    evening.ann.send(r.Start())
    evening.bo.see(updates.Notice, lambda notice: notice.kind == "abandoned")
    assert [match.id for match, _ in evening.kill().running] == [2]


def a_point(evening):
    evening.open("kurve", 3, speed=240)
    for _ in range(10):
        for wire in evening.wires:
            wire.send(r.Ping())
        board = evening.ann.see((updates.Scoreboard, updates.Pages), _scored_or_a_second_on)
        if isinstance(board, updates.Scoreboard):
            break
    assert dict(evening.kill().running[0][0].points) == {row.seat: row.points for row in board.rows}


def _scored_or_a_second_on(update):
    if isinstance(update, updates.Scoreboard):
        return any(row.points for row in update.rows)
    return datagrams.read_datagram(update.datagrams[-1]).serial % 60 == 0


@pytest.mark.parametrize(
    "sight",
    [
        a_result,
        *(
            pytest.param(sight, marks=pytest.mark.slow)
            for sight in (
                a_start,
                a_move,
                new_standings,
                a_new_party,
                a_leaver,
                a_restart,
                a_point,
                a_rejoin_code,
                a_removal,
            )
        ),
    ],
)
def test_kill_9_on_sight_of_an_announcement_does_not_take_it_back(tmp_path, sight):
    with Evening(tmp_path, python=(sys.executable, "-c", SLOW_DISK)) as evening:
        sight(evening)


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
@pytest.mark.parametrize("freed", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_full_disk_is_caught_up_with_by_the_clock_or_else_stopping_exits_1(tmp_path, freed):
    import resource

    with Evening(tmp_path) as evening:
        server, unlimited = evening.server, resource.RLIM_INFINITY
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (1, unlimited))
        evening.ann.send(r.Own(evening.key))
        evening.tictactoe("14253")
        evening.bo.see(updates.Scoreboard)
        if freed:
            resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
            evening.ann.see(updates.Notice, lambda notice: "can save again" in notice.text)
            assert len(evening.kill().results) == 1
        else:
            server.send_signal(signal.SIGTERM)
            assert "are lost" in server.communicate()[1].splitlines()[-1] and server.returncode == 1


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="Windows deletes no open file")
def test_a_result_outlives_the_deleting_of_the_data_folder_and_a_kill(tmp_path):
    with Evening(tmp_path / "data") as evening:
        evening.tictactoe("14253")
        evening.bo.see(updates.Scoreboard)
        evening.cy.send(r.Own(evening.key))
        shutil.rmtree(evening.folder)
        evening.cy.see(updates.Notice, lambda notice: "were deleted" in notice.text)
        assert len(evening.kill().results) == 1
