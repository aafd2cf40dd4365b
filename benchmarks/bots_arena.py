"""How well and how cheaply the Kurve and Tron bots play."""

import time
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from benchmarks.figures import percentile, share_won
from netgame import games
from netgame.games.arena.keys import CHANGES_A_SECOND, Keys
from netgame.games.arena.line import RATE
from netgame.games.arena.match import ArenaMatch
from netgame.games.arena.view import Arena

DUELS, CROWDS = 200, 20
HEADER = 16
"""About the bytes that a datagram adds to its page."""
FLOAT_PAIR = 11
"""Two 32-bit floats in a msgpack array."""
LINKS = ((0, 1), (1, 1), (2, 2), (1, 3))
"""Ticks that keys are late, and which snapshots a bot sees: in the server, and in clients."""


@dataclass
class Record:
    """What rounds have cost."""

    calls: list[float] = field(default_factory=list)
    """CPU seconds for each call to a bot that was alive."""
    ticks_alive: int = 0
    changes: int = 0
    most_changes: int = 0
    """By one bot within one second."""
    snapshots: list[int] = field(default_factory=list)
    float_pairs: list[int] = field(default_factory=list)


def play(
    name: str,
    levels: Sequence[str],
    seed: int,
    record: Record,
    link: tuple[int, int] = (0, 1),
    options: Mapping[str, object] | None = None,
) -> ArenaMatch:
    """One round, until it is decided."""
    game, (late, every) = games.load(name), link
    match, arena = ArenaMatch(game, game.configure(options), seed), Arena()
    keys = {seat: Keys() for seat in range(len(levels))}
    bots = [game.bot(level, seed * len(levels) + seat) for seat, level in enumerate(levels)]
    match.begin_round(keys, {seat: seat for seat in keys})
    round, moves = match.round, 0
    under_way: deque[tuple[int, int, int]] = deque()
    last_second: list[deque[int]] = [deque() for _ in levels]
    while round.status.ended is None:
        while under_way and under_way[0][0] <= round.tick:
            _, seat, pressed = under_way.popleft()
            keys[seat].waiting.append(pressed)
        match.step()
        if round.tick <= 0:
            continue
        moves += len(round.alive)
        record.snapshots.append(sum(len(page) + HEADER for page in round.pages))
        record.float_pairs.append(moves * FLOAT_PAIR)
        if round.tick % every:
            continue
        arena.show(round.epoch, round.pages)
        for seat in [line.seat for line in arena.alive]:
            started = time.process_time()
            answer = bots[seat].keys(arena, seat)
            record.calls.append(time.process_time() - started)
            if answer is not None:
                under_way.append((round.tick + late, seat, answer))
                recent = last_second[seat]
                recent.append(round.tick)
                while recent[0] <= round.tick - RATE:
                    recent.popleft()
                record.changes += 1
                record.most_changes = max(record.most_changes, len(recent))
    record.ticks_alive += moves
    return match


def duels(name: str, better: str, worse: str, goal: str, count: int) -> tuple[str, str, str]:
    """A draw counts against the better bot."""
    record, wins = Record(), 0
    for seed in range(count):
        seat = seed % 2
        levels = (worse, better) if seat else (better, worse)
        wins += play(name, levels, seed, record, LINKS[seed // 2 % len(LINKS)]).round_winner == seat
    return (
        f"{name.title()}, one against one: {better} beats {worse}",
        f"{share_won(wins, count)} of {count} rounds; at most {record.most_changes} key changes in a second",
        f"{goal}, within {CHANGES_A_SECOND} key changes a second",
    )


def crowd(name: str, level: str, players: int, count: int) -> Record:
    record = Record()
    for seed in range(count):
        play(name, [level] * players, seed, record)
    return record


def cost(name: str, level: str, players: int, record: Record) -> tuple[str, str, str]:
    calls = record.calls
    return (
        f"{name.title()}, {players} {level} bots",
        f"{record.changes * RATE / record.ticks_alive:.1f} key changes a second, at most {record.most_changes}; "
        f"{sum(calls) / len(calls) * 1e6:.0f} µs a call, p99.9 {percentile(calls, 0.999) * 1e6:.0f} µs, "
        f"worst {max(calls) * 1e6:.0f} µs ({len(calls)} calls)",
        f"at most {CHANGES_A_SECOND} key changes a second",
    )


def snapshot(name: str, level: str, record: Record) -> tuple[str, str, str]:
    ours, theirs = percentile(record.snapshots, 0.95), percentile(record.float_pairs, 0.95)
    return (
        f"Snapshot, 8 players, 95th percentile ({name.title()}, {level} bots)",
        f"{ours} B, {theirs / ours:.0f}× smaller than {theirs / 1000:.0f} kB of float pairs "
        f"({len(record.snapshots)} snapshots)",
        "1200 B and 100× smaller",
    )


def rows(scale: float = 1) -> Iterator[tuple[str, str, str]]:
    """What, measured, must reach. `scale` multiplies the number of rounds."""
    pairs, crowds = max(round(DUELS * scale / 2), 1), max(round(CROWDS * scale), 1)
    for name in ("kurve", "tron"):
        yield duels(name, "normal", "easy", "80%", 2 * pairs)
        yield duels(name, "hard", "normal", "70%", 2 * pairs)
        for level in ("easy", "normal", "hard"):
            record = crowd(name, level, 8, crowds)
            yield cost(name, level, 8, record)
            yield snapshot(name, level, record)
        yield cost(name, "hard", 32, crowd(name, "hard", 32, max(crowds // 10, 1)))
