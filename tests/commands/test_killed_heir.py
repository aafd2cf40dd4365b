"""A guest who is taking the party over is killed, for real, at each step."""

import os
import sys
import time

import pytest

from netgame.client import Client, take_over
from netgame.protocol import requests, updates
from netgame.store import files
from tests.commands.programs import LOCAL, Programs

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="It moves XDG_DATA_HOME.")]

# The window's own hosting, with no screen. It agrees to take over, and stands still at the step that it is given.
HEIR = """
import sys, time
from netgame.client.guest import Guest
from netgame.client.link import Link
from netgame.client.window import hosting
from netgame.protocol import requests, updates

def stand_still(*_):
    print("standing", flush=True)
    time.sleep(120)

hosting.server_arguments = lambda _: ["--port=0", "--telnet-port=0", "--no-discovery"]
link, step = Link("127.0.0.1", int(sys.argv[1]), requests.Login(1, "Bo", can_host=True)), sys.argv[2]
guest, send = Guest(link), link.send
own = hosting.Hosting(guest, None)
link.send = lambda asked: stand_still() if step == "started" and isinstance(asked, requests.Serving) else send(asked)
link.start()
while True:
    time.sleep(0.01)
    if step == "starting" and own.take_over and own.take_over.server:
        stand_still()
    for update in guest.take_news():
        if isinstance(update, updates.HandOver) and update.stage == "asked":
            own.agree()
        if isinstance(update, updates.HandOver) and (update.stage, update.reached, step) in [
            ("moving", True, "reached"), ("done", True, "confirmed")
        ]:
            stand_still()
        own.react(update)
"""


@pytest.mark.parametrize("step", ["starting", "started", "reached", "confirmed"])
def test_the_party_is_in_one_place_wherever_the_heir_is_killed(tmp_path, monkeypatch, step):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "heir"))
    with Programs(tmp_path / "host") as programs:
        server = programs.server()
        key = next(line.split()[-1] for line in server.stdout if line.startswith("Owner key"))
        ann = programs.enter_context(Client(server.address, "Ann"))
        heir = programs.start("-c", HEIR, str(server.port), step, python=[sys.executable], env=os.environ)
        ann.wait(lambda: len(ann.players) == 2)
        ann.own(key)
        ann._ask(requests.HandOver("Bo"))
        assert "standing\n" in heir.stdout
        heir.kill()
        (copy,) = (files.default_folder() / files.TAKEN_OVER).iterdir()
        if step == "confirmed":
            assert any("has moved" in line for line in server.stderr) and take_over.unfinished()
            return
        deadline = time.monotonic() + 30
        while not any(isinstance(news, updates.Notice) and "stays here" in news.text for news in ann.poll()):
            assert time.monotonic() < deadline
        ann.create("guess")
        assert take_over.unfinished() is None
        by_hand = programs.start("server", *LOCAL, "--port", "0", "--data-dir", str(copy))
        assert "hand-over that was not completed" in by_hand.communicate(timeout=60)[1]
