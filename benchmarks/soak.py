"""Clients join, play and drop against a real server process: python -m benchmarks.soak [MINUTES]. Linux only.

Prints the server's memory, threads and sockets beside their starting level, and exits 1 if they have not come back.
"""

import random
import socket
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from benchmarks.server_load import Process, log_in, running_server
from netgame import games
from netgame.client.bots.autopilot import Autopilot
from netgame.client.link import is_arena
from netgame.protocol import requests, updates

VISITORS = 8
SPARE_MEBIBYTES = 4
"""For the store's cache, the party's results, and what the allocator keeps."""
OPTIONS: dict[str, dict[str, bool | int | float | str]] = {
    "kurve": {"target": 2, "speed": 240, "powerups": True},
    "tron": {"target": 2, "speed": 240},
    "plump": {"cards": 3, "pace": 0.1},
    "millebornes": {"target": 0, "trip": 700, "pace": 0.1},
    "tictactoe": {"pace": 0.1},
}


class Soak:
    def __init__(self, server: Process) -> None:
        self._port, self._telnet_port = server.ports
        self._random = random.Random(1)
        self._pilots: list[Autopilot] = []
        self._vanished: list[tuple[str, str]] = []
        self._finished: set[int] = set()
        self.counts: Counter[str] = Counter()

    def run(self, seconds: float) -> None:
        """In the end everyone logs out, those who vanished too: the server would keep their rooms for half an hour."""
        end = time.perf_counter() + seconds
        while time.perf_counter() < end:
            if len(self._pilots) < VISITORS:
                self._arrive()
            if self._random.random() < 0.2:
                self._act(self._random.choice(self._pilots))
            self._serve()
        while self._vanished:
            self._arrive(returning=True)
        while self._pilots:
            self._serve()
            for pilot in self._pilots:
                if pilot.guest.link.online:
                    pilot.guest.link.close()
        time.sleep(2)

    def _arrive(self, returning: bool = False) -> None:
        self.counts["logins"] += 1
        returning = returning or (bool(self._vanished) and self._random.random() < 0.5)
        name, code = self._vanished.pop(0) if returning else (f"guest{self.counts['logins']}", "")
        self._pilots.append(Autopilot(log_in(self._port, name, code), "easy", self.counts["logins"]))

    def _serve(self) -> None:
        for pilot in self._pilots:
            pilot.guest.link.pump()
            for update in pilot.guest.take_news():
                if isinstance(update, updates.Scoreboard) and update.final:
                    self._finished.add(update.match)
            pilot.step()
        self.counts["matches finished"] = len(self._finished)
        self._pilots = [pilot for pilot in self._pilots if not pilot.guest.link.ended]
        time.sleep(0.03)

    def _act(self, pilot: Autopilot) -> None:
        guest, link, luck = pilot.guest, pilot.guest.link, self._random.random()
        if not (link.online and guest.settled and guest.welcome):
            return
        if luck < 0.03:
            link.close()
        elif luck < 0.06:
            self.counts["vanishings"] += 1
            self._vanished.append((guest.name, guest.welcome.code))
            link.close(log_out=False)
        elif luck < 0.12:
            self.counts["drops"] += 1
            link.cut(self._random.uniform(0.5, 6))
        elif luck < 0.2:
            self._knock()
        elif luck < 0.3:
            link.send(requests.Say("hello"))
        elif guest.room is None or guest.finished:
            if guest.rooms and luck < 0.5:
                link.send(requests.Join(self._random.choice(guest.rooms).name))
            else:
                game = self._random.choice(games.NAMES)
                link.send(requests.Create(game, OPTIONS.get(game, {})))
                for _ in range(min(games.load(game).max_players - 1, 2)):
                    link.send(requests.AddBot("easy" if is_arena(game) else "normal"))
        elif guest.room.state != "playing":
            link.send(requests.Start() if guest.is_host else requests.Leave())

    def _knock(self) -> None:
        """A visit that ends without a goodbye."""
        self.counts["knocks"] += 1
        typed = f"#name tty{self.counts['knocks']}\r\n#who\r\n".encode()
        port, data = self._random.choice([(self._telnet_port, typed), (self._port, self._random.randbytes(100))])
        with socket.create_connection(("127.0.0.1", port), 5) as sock:
            sock.sendall(data)


def levels(server: Process) -> dict[str, float]:
    files = []
    for entry in Path(f"/proc/{server.pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            files.append(str(entry.readlink()))
    sockets = sum(name.startswith("socket:") for name in files)
    return {
        "Memory, MiB": round(server.mebibytes(), 1),
        "Threads": server.status("Threads"),
        "Sockets": sockets,
        "Other open files": len(files) - sockets,
    }


def main(minutes: float) -> int:
    with running_server() as server:
        soak = Soak(server)
        soak.run(30)  # The starting level includes what the server only makes when it is first needed.
        before = levels(server)
        soak.run(minutes * 60)
        after = levels(server)
    print(f"{minutes:g} minutes after a warm-up:", ", ".join(f"{count} {what}" for what, count in soak.counts.items()))
    print("\n| What | At the start | At the end |\n|---|---|---|")
    for what in before:
        print(f"| {what} | {before[what]} | {after[what]} |")
    return any(after[what] > before[what] + SPARE_MEBIBYTES * what.startswith("Memory") for what in before)


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1]) if len(sys.argv) > 1 else 10))
