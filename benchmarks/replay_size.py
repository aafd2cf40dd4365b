"""How large a whole arena match is as a stored replay."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from netgame import testing
from netgame.client.bots.autopilot import Autopilot
from netgame.store.database import Reader


def rows(scale: float = 1) -> Iterator[tuple[str, str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        with testing.Server(data_dir=folder) as server:
            host = server.client("Host")
            host.create("kurve", {"target": round(70 * min(scale, 1)) or 1, "powerups": True})
            for _ in range(7):
                host.add_bot()
            host.start()
            guest = host._guest
            pilot = Autopilot(guest, "normal", 1)
            while not host.finished:
                pilot.step()
                host.poll()
            assert guest.scoreboard
            played = f"{guest.scoreboard.round} rounds, {guest.link.clock() / 60:.0f} minutes"
        size = len(Reader(Path(folder)).replay(1) or b"")
    yield "Replay of a Kurve match, 8 players with power-ups", f"{size / 1000:.0f} kB ({played})", "under 1 MB"
