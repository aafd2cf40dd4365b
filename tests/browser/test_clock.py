"""The page's clock and lead beside Python's, on the same arrivals."""

import json
import random
import shutil
import subprocess
from pathlib import Path

import pytest

from netgame.client.lead import Lead
from netgame.client.tick_clock import TickClock
from netgame.games.arena.line import RATE
from netgame.system.assets import PAGE


def trace(seed):
    """Two minutes of snapshots, with jitter, stalls, silences, pauses, new rounds, restarts and late keys."""
    chance, round, tick, came, paused = random.Random(seed), 1, -180, 0.0, 0
    for step in range(120 * RATE):
        luck, rough = chance.random(), step // (15 * RATE) % 2
        if luck < 0.001:
            round, tick = round + 1, -180
        elif luck < 0.002:
            tick -= 40
        elif luck < 0.004:
            paused = chance.randrange(60)
        paused, tick = (paused - 1, tick) if paused else (0, tick + 1)
        stall = chance.choice((0.08, 0.25, 1.5)) if rough and chance.random() < 0.01 else 0
        came = max(came, 1 + step / RATE + chance.expovariate(200) + stall)
        needed = chance.uniform(0, 0.2) if step < 60 * RATE and chance.random() < 0.05 else None
        yield round, tick, came, 0.02 + 0.03 * rough, needed, came + chance.choice((0, 0.005, 0.016, 0.5))


def shown_by_python(steps):
    clock, lead = TickClock(), Lead()
    for round, tick, now, trip, needed, frame in steps:
        seconds = lead.seconds(trip, lossy=False)
        lead.snapshot(now - tick / RATE, now, clock.hear(round, tick, now, seconds))
        if needed is not None:
            lead.key(needed, now)
        yield from (seconds, *clock.read(frame))


def test_the_page_shows_the_same_tick_with_the_same_lead_as_python(tmp_path):
    if not (node := shutil.which("node")):
        pytest.skip("Running the page's clock needs Node.js.")
    shutil.copytree(PAGE / "arena", tmp_path / "arena")
    (tmp_path / "package.json").write_text('{"type": "module"}')
    steps, script = list(trace(1)), Path(__file__).with_name("clock.mjs")
    page = subprocess.check_output([node, script, tmp_path.as_uri()], input=json.dumps(steps), text=True, timeout=60)
    assert max(abs(ours - theirs) for ours, theirs in zip(shown_by_python(steps), json.loads(page), strict=True)) < 1e-9
