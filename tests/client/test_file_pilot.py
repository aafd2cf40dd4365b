"""A bot file over the network."""

import pickle
from contextlib import closing

import pytest

from netgame import games, testing
from netgame.client.bots.file_pilot import FilePilot
from netgame.duel.bot_process import BotProcess

NOTING = """
import pickle

class Bot:
    '''Notes what it sees, and turns on exact ticks.'''

    def __init__(self):
        self.seen = {}

    def choose(self, arena, seat):
        if 0 <= arena.tick <= 60:
            sight = arena.discs(seat), arena.grid(5).tobytes(), arena.clearance(seat, 135), arena.path(seat, [None] * 9)
            self.seen.setdefault(arena.tick, []).append((arena.heads[seat], *sight))
        if arena.tick == 60 and __name__ == "bot":
            with open("seen", "wb") as file:
                pickle.dump(self.seen, file)
        return "right" if arena.tick in (20, 35, 50) else None
"""
WAITING = """
import os, time

class Bot:
    def choose(self, view):
        while not os.path.exists("go"):
            time.sleep(0.01)
        return view["legal"][-1]
"""


def process(tmp_path, game, source):
    (tmp_path / "bot.py").write_text(source)
    return closing(BotProcess(tmp_path / "bot.py", games.load(game)))


@pytest.mark.parametrize(("game", "lag"), [("tron", 0), ("tron", 0.1), ("kurve", 0.1)])
def test_behind_any_delay_a_bot_sees_every_tick_once_and_as_it_would_offline(tmp_path, game, lag):
    exec(NOTING, module := {})
    match, bot = games.load(game).start(1, seed=1), module["Bot"]()
    while not match.finished and match.arena.tick <= 60:
        match.step({0: bot.choose(match.arena, 0)})
    with testing.Server(seed=1, lag=lag) as server, process(tmp_path, game, NOTING) as file:
        ann = server.client("Ann")
        ann.create(game)
        ann.start()
        pilot = FilePilot(ann._guest, "easy", file, patience=None)
        while not (ann.arena and ann.arena.tick > 60):
            pilot.step()
            ann.poll(0.01)
        assert ann.arena.discs(0)[:60] == match.arena.discs(0)[:60]
    assert len(bot.seen) == 61 and pickle.loads((tmp_path / "seen").read_bytes()) == bot.seen


def test_a_long_thought_holds_up_nothing_and_ends_with_its_match(tmp_path):
    with testing.Server() as server, process(tmp_path, "tictactoe", WAITING) as file:
        ann, bo = server.client("Ann"), server.client("Bo")
        ann.create("tictactoe", {"turn_seconds": 0})
        bo.join("tictactoe")
        ann.start()
        server.advance(0.1)
        pilot = FilePilot(ann._guest, "easy", file)
        file.load()
        pilot.step()
        assert ann.my_turn and pilot.due
        first = file._process
        ann.end_match(void=True)
        ann.start()
        ann.wait(lambda: pilot.step() or first.poll() is not None, timeout=600)
        (tmp_path / "go").touch()
        ann.wait(lambda: pilot.step() or ann.view["board"][8] == "X", timeout=600)
