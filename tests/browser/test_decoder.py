"""The page's snapshot decoder and forecast beside Python's, on the same recorded rounds."""

import base64
import json
import random
import shutil
import subprocess
from pathlib import Path

import pytest

from netgame import games
from netgame.games.arena.ahead import Ahead, next_life
from netgame.games.arena.keys import Keys
from netgame.games.arena.match import ArenaMatch
from netgame.games.arena.status import Pickup, Power
from netgame.games.arena.view import Arena
from netgame.protocol.datagrams import Key
from netgame.protocol.snapshots import Encoder
from netgame.system.assets import PAGE

AHEAD = 14
EVERY = 11


def pen(line):
    digest = 0
    for disc in zip(line.xs, line.ys, line.widths, strict=True):
        for number in disc:
            digest = (digest * 31 + number + 2**30) % 1_000_000_007
    return [line.x, line.y, line.heading, line.steer, line.gap, line.speed, line.width, line.born, digest]


def look_ahead(arena, line, keys):
    ahead = Ahead(line, arena.status, arena.upcoming, arena.tick, 0 if line.seat == 0 else None)
    for at, held in keys if line.seat == 0 else ():
        ahead.keys.press(held, at, arena.tick)
    ahead.count_down(arena.tick + AHEAD)
    while ahead.tick < arena.tick + AHEAD:
        ahead.step()
        if ahead.hits_wall():
            break
    return pen(ahead.head)


def seen_by_python(arena, keys):
    status, lines = arena.status, [arena.lines[seat] for seat in sorted(arena.lines)]
    kinds = ("crashes", "pickups", "effects", "obstacles", "hills", "gems", "returns", "gains")
    numbers = ("width", "height", "wall", "fade", "ended", "mode", "limit", "rush", "boost", "shields")
    heads = sorted([*arena.alive, *[next_life(back, status) for back in status.returns]], key=lambda line: line.seat)
    return {
        "tick": arena.tick,
        "status": {name: getattr(status, name) for name in numbers}
        | {kind: [list(record) for record in getattr(status, kind)] for kind in kinds},
        "meters": [arena.upcoming.meter(line.seat, arena.tick + 3) for line in lines],
        "lines": [pen(line) for line in lines],
        "ahead": [look_ahead(arena, line, keys) for line in heads if status.ended is None],
    }


def record(name, players, options, seed, powers=(), every=EVERY):
    """A round of random keys, in which the powers are laid before a head one after another."""
    game, chance, keys = games.load(name), random.Random(seed), {seat: Keys() for seat in range(players)}
    match = ArenaMatch(game, game.configure(options), seed)
    match.begin_round(keys, {seat: seat for seat in keys})
    round, encoder, arena, sent, powers = match.round, Encoder(), Arena(), set(), list(powers)
    choices = (0, 0, 1, 2, 3, 4, 8, 16, 32) if game.compass else (0, 0, 1, 2, 3)
    while round.tick < min((round.status.ended or 500) + 20, 500):
        for held in keys.values():
            if chance.random() < 0.2:
                held.press(chance.choice(choices), max(round.tick + 1, (held.named or -999) + 1) + 1, round.tick)
        if powers and round.tick > 0 and round.tick % 25 == 0 and round.alive:
            head = chance.choice(round.alive).line
            round.note(pickups=(Pickup(powers.pop(), max(head.x >> 12, 0), max(head.y >> 12, 0), round.tick),))
        if options.get("shields") and round.tick % 100 == 0:
            round.note(shields=sum(1 << driver.line.seat for driver in round.alive))
        match.step()
        datagrams = encoder.next(Key(2**32 - 1, 300, seed, round.epoch), round.sealed, round.live)
        message = base64.b64encode(b"".join(each for each in datagrams if each not in sent)).decode()
        sent.update(datagrams)
        if round.tick % every or round.tick < -every * 3:
            yield {"message": message}, None
            continue
        arena.show(round.epoch, round.pages)
        last = max([arena.tick, *(at for at, _ in arena.upcoming.keys.get(0, ()))])
        own = [(last + step, chance.choice(choices)) for step in (1, 2, 5, 6, 9)]
        yield {"message": message, "ticks": AHEAD, "keys": own}, seen_by_python(arena, own)


def test_the_page_reads_and_forecasts_every_snapshot_as_python_does(tmp_path):
    if not (node := shutil.which("node")):
        pytest.skip("Running the page's decoder needs Node.js.")
    wild = {"powerups": True, "play_out": True}
    lively = {"boost": True, "shields": True}
    rounds = [
        *record("kurve", 32, wild, 1, [Power.CLEAR, *list(Power)[:-1], Power.WRAP]),
        *record("kurve", 6, wild | {"speed": 240}, 2, [Power.FASTER, Power.THINNER] * 2 + [Power.GHOST, Power.WRAP]),
        *record("kurve", 6, wild | {"speed": 70}, 3, [*list(Power)[4:9] * 2, Power.OTHERS_FASTER]),
        *record("tron", 32, {"play_out": True}, 4),
        *record("tron", 1, {"speed": 60}, 5),
        *record("kurve", 32, lively | {"mode": "brawl", "map": "fort"} | wild, 6, [Power.CLEAR, Power.WRAP]),
        *record("kurve", 3, lively | {"mode": "hill", "map": "pillars", "speed": 240}, 7, [Power.FASTER] * 3, 1),
        *record("tron", 16, lively | {"mode": "gems", "map": "bays"} | wild, 8, [Power.OTHERS_FASTER, Power.CLEAR]),
        *record("tron", 3, lively | {"mode": "brawl", "map": "cross", "speed": 240}, 9, every=1),
        *record("kurve", 4, lively | {"map": "lanes", "play_out": True}, 10),
    ]
    expected = [seen for _, seen in rounds if seen]
    assert all(any(seen["status"][kind] for seen in expected) for kind in expected[0]["status"] if kind != "wall")
    assert {effect[0] for seen in expected for effect in seen["status"]["effects"]} == set(Power) - {Power.CLEAR}
    shutil.copytree(PAGE / "arena", tmp_path / "arena")
    (tmp_path / "package.json").write_text('{"type": "module"}')
    script, lines = Path(__file__).with_name("replay.mjs"), "\n".join(json.dumps(sent) for sent, _ in rounds)
    done = subprocess.run([node, script, tmp_path.as_uri()], input=lines, capture_output=True, text=True, timeout=60)
    assert not done.stderr
    for page, python in zip(map(json.loads, done.stdout.splitlines()), expected, strict=True):
        assert page == python
