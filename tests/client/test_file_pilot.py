"""A bot file over the network."""

import threading

import pytest

from netgame import games, testing
from netgame.client.bots.file_pilot import FilePilot
from netgame.duel.bot_files import BotFile

NOTING = """
class Bot:
    '''Notes what it sees, and turns on exact ticks.'''

    made = []

    def __init__(self):
        self.seen = {}
        self.made.append(self)

    def choose(self, arena, seat):
        if 0 <= arena.tick <= 60:
            sight = arena.discs(seat), arena.grid(5).tobytes(), arena.clearance(seat, 135), arena.path(seat, [None] * 9)
            self.seen.setdefault(arena.tick, []).append((arena.heads[seat], *sight))
        return "right" if arena.tick in (20, 35, 50) else None
"""


def load(tmp_path, game, source):
    (tmp_path / "bot.py").write_text(source)
    return BotFile(tmp_path / "bot.py", games.load(game))


@pytest.mark.parametrize("lag", [0, 0.1])
@pytest.mark.parametrize("game", ["tron", "kurve"])
def test_behind_any_delay_a_bot_sees_every_tick_once_and_as_it_would_offline(tmp_path, game, lag):
    file = load(tmp_path, game, NOTING)
    match, bot = games.load(game).start(1, seed=1), file.bot()
    while not match.finished and match.arena.tick <= 60:
        match.step({0: bot.choose(match.arena, 0)})
    with testing.Server(seed=1, lag=lag) as server:
        ann = server.client("Ann")
        ann.create(game)
        ann.start()
        pilot = FilePilot(ann._guest, "easy", file)
        while not (ann.arena and ann.arena.tick > 60):
            pilot.step()
            ann.poll(0.01)
        assert ann.arena.discs(0)[:60] == match.arena.discs(0)[:60]
    offline, online = (bot.seen for bot in file._make.made)
    assert len(offline) == 61 and online == offline


def test_a_long_thought_at_a_table_holds_up_nothing(tmp_path):
    file = load(tmp_path, "tictactoe", "class Bot:\n def choose(self, view):\n  self.go.wait()\n  return '7'")
    file._make.go = threading.Event()
    with testing.Server() as server:
        ann, bo = server.client("Ann"), server.client("Bo")
        ann.create("tictactoe")
        bo.join("tictactoe")
        ann.start()
        server.advance(0.1)
        pilot = FilePilot(ann._guest, "easy", file)
        pilot.step()
        assert ann.my_turn and pilot.due
        file._make.go.set()
        ann.wait(lambda: pilot.step() or ann.view["board"][6] == "X")
