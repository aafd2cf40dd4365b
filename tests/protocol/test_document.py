"""docs/protocol.md says what the code does."""

import math
import random
import re
import struct
from pathlib import Path

import msgpack
import pytest
from msgspec import Struct

from netgame import games
from netgame.games.arena.keys import Keys
from netgame.games.arena.match import ArenaMatch
from netgame.protocol import frames, requests
from netgame.protocol.codes import Reason, Title
from netgame.protocol.datagrams import Key
from netgame.protocol.snapshots import Encoder
from tests.protocol.spelling import fields

ROOT = Path(__file__).parents[2]
PARTS = {
    kind.__name__: kind
    for kind in Struct.__subclasses__()
    if kind.__module__ in ("netgame.protocol.rows", requests.__name__)
}


def table(heading):
    section = (ROOT / "docs/protocol.md").read_text("utf-8").split(f"### {heading}\n")[1].split("\n#")[0]
    return {name: cell.strip() for name, cell in re.findall(r"^\| `(.+?)` \|(.*?)\|", section, re.MULTILINE)}


@pytest.mark.parametrize(
    ("heading", "kinds"), [("Requests", frames.REQUESTS), ("Updates", frames.UPDATES), ("Parts", PARTS)]
)
def test_every_message_is_listed_with_its_fields(heading, kinds):
    assert table(heading) == {name: fields(kind) for name, kind in kinds.items()}


def test_the_refusal_titles_exist_and_the_goodbye_reasons_are_complete():
    assert set(table("Refusals")) <= set(Title)
    assert set(table("Goodbyes")) == set(Reason)


# A decoder that follows the document and uses nothing of netgame.


def start(data):
    _, pen, speed, width = struct.unpack(">BQBB", data[:11])
    x, y = (pen >> 39 & 0xFFFFFF) - 262144, (pen >> 15 & 0xFFFFFF) - 262144
    return [x, y, pen >> 3 & 0xFFF, (pen >> 1 & 3) - 1, pen & 1, speed, width]


def move(pen, ticks, discs):
    for _ in range(ticks):
        x, y, heading, steer, gap, speed, width = pen
        heading = (heading + steer * ((speed * 29 + 16) // 32)) % 4096
        dx, dy = (speed * round(256 * f(2 * math.pi * heading / 4096)) for f in (math.cos, math.sin))
        parts = math.ceil(speed / (8 * width))
        if not gap:
            discs += [(x + int(dx * k / parts), y + int(dy * k / parts), width) for k in range(1, parts + 1)]
        pen[:3] = x + dx, y + dy, heading


def follow(data, tick, stop, discs, kinds):
    pen, rest = start(data), data[11:]
    while rest:
        (kind, n), rest = divmod(rest[0], 32), rest[1:]
        n *= 32 if kind == 6 else 1
        if tick + n >= stop:
            break
        move(pen, n, discs)
        tick += n
        kinds.add(kind)
        if kind <= 2:
            pen[3] = kind - 1
        elif kind == 3:
            pen[4] ^= 1
        elif kind <= 5:
            pen[2] = (pen[2] + (-1024 if kind == 4 else 1024)) % 4096
        elif kind == 7:
            pen, rest = start(rest), rest[11:]
    move(pen, stop - tick, discs)
    return tuple(pen[:3])


def decode(datagrams, kinds):
    rows = sorted(map(msgpack.unpackb, datagrams), key=lambda row: row[4])
    pages = [msgpack.unpackb(row[7]) for row in rows]
    ended, crashes = msgpack.unpackb(pages[-1][3])[4:6]
    crashed = {seat: tick for seat, tick, *_ in struct.iter_unpack(">BHhhB", crashes)}
    heads, discs = {}, {}
    for first, last, lines, _ in pages:
        for data in lines:
            stop = min(last, crashed.get(data[0], last), last if ended is None else ended)
            heads[data[0]] = follow(data, first, stop, discs.setdefault(data[0], []), kinds)
    return {seat: head for seat, head in heads.items() if seat not in crashed}, discs


def test_a_decoder_written_from_the_document_rebuilds_the_servers_heads_and_discs():
    rng, kinds, most_pages = random.Random(1), set(), 0
    for name, options in (("kurve", {"powerups": True, "speed": 60}), ("tron", {"speed": 240})):
        game, keys, encoder = games.load(name), {seat: Keys() for seat in range(32)}, Encoder()
        match = ArenaMatch(game, game.configure(options), 1)
        match.begin_round(keys, {seat: seat for seat in keys})
        arena = match.round
        for tick in range(800):
            for seat in range(4, 32):
                if rng.random() < 0.2:
                    keys[seat].waiting.append(rng.randrange(3))
            if tick == 300 and arena.alive:
                arena.resize(arena.alive[0].line, 70, 3)
            match.step()
            if tick % 150 == 49:
                datagrams = encoder.next(Key(1, 1, 1, arena.epoch), arena.sealed, arena.live)
                heads, discs = decode(datagrams, kinds)
                most_pages = max(most_pages, len(datagrams))
                assert heads == {d.line.seat: (d.line.x, d.line.y, d.line.heading) for d in arena.alive}
                for line in (driver.line for driver in arena.drivers):
                    assert discs.get(line.seat, []) == list(zip(line.xs, line.ys, line.widths, strict=True))
    assert (kinds, most_pages > 1) == (set(range(8)), True)


def test_the_worked_snapshot_is_what_a_server_sends_and_decodes_to_its_table():
    section = (ROOT / "docs/protocol.md").read_text("utf-8").split("### A worked snapshot\n")[1].split("\n#")[0]
    datagram = bytes.fromhex(" ".join(line.split("  ")[0] for line in section.split("```")[1].splitlines()))
    rows = [tuple(map(int, row)) for row in re.findall(r"^\| (\d+) \| (\d+) \| (\d+) \| (\d+) \|$", section, re.M)]
    match, moves = games.load("kurve").start(1, {"gaps": False}, seed=1), []
    line = match.rules.round.drivers[0].line
    assert f"x {line.x}, y {line.y}, heading {line.heading}" in section
    while match.arena.tick < 5:
        match.step({0: "right" if match.arena.tick == 2 else None})
        moves.append((match.arena.tick, line.heading, line.x, line.y))
    assert list(Encoder().next(Key(7, 1, 1, 0), [], match.rules.round.live)) == [datagram]
    assert rows == moves[-5:]
    assert decode([datagram], set()) == ({0: (*rows[-1][2:], rows[-1][1])}, {0: [(x, y, 7) for *_, x, y in rows]})
