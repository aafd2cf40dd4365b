"""Whether the arena's modes keep a mixed field playing, and still reward skill. Bots stand in for people."""

import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from netgame import games
from netgame.games.arena.line import RATE
from netgame.games.arena.maps import MAPS
from netgame.games.arena.modes import MODES
from netgame.games.arena.view import Arena

Row = tuple[str, str, str]
FIELD = ("easy",) * 4 + ("normal",) * 7 + ("hard",)
FIRST_SEED = 5000
"""The modes and the bots were tuned on lower seeds."""
GAMES = ("kurve", "tron")
DULL: dict[str, Callable[[Arena], str | None]] = {
    "never steers": lambda arena: None,
    # In Tron a square of 100 units, since a turn at every tick would only be refused.
    "only circles": lambda arena: "left" if not arena.status.square or arena.tick % 50 == 0 else None,
    "only boosts": lambda arena: "boost",
}


class Played(NamedTuple):
    """A match, with a number for each seat."""

    scores: list[int]
    steering: list[float]
    """The share of the whole match, countdowns included, in which its head moved."""
    waits: list[float]
    """The most seconds on end in which it did not."""
    at_rush: list[int]
    """The scores when points began to count double in the last round."""
    starts: dict[int, tuple[float, float]]
    """Where it began the first round, from -1 to 1 each way."""


def play(name: str, levels: Sequence[str], options: Mapping[str, Any], seed: int) -> Played:
    game, seats = games.load(name), range(len(levels))
    match = game.start(len(levels), options, seed)
    bots = {seat: game.bot(level, seed * 32 + seat) for seat, level in enumerate(levels) if level not in DULL}
    moved, last, waits, ticks = [0] * len(levels), [0] * len(levels), [0] * len(levels), 0
    _, _, width, height = match.arena.bounds
    starts = {seat: (2 * head.x / width - 1, 2 * head.y / height - 1) for seat, head in match.arena.heads.items()}
    at_rush = match.scores
    while not match.finished:
        arena, ticks = match.arena, ticks + 1
        if arena.tick == arena.status.rush:
            at_rush = match.scores
        for line in arena.alive if arena.tick >= 0 and arena.status.ended is None else ():
            seat = line.seat
            moved[seat], waits[seat], last[seat] = moved[seat] + 1, max(waits[seat], ticks - last[seat]), ticks
        match.step({s: bots[s].choose(arena, s) if s in bots else DULL[levels[s]](arena) for s in seats})
    longest = [max(wait, ticks - at) / RATE for wait, at in zip(waits, last, strict=True)]
    return Played(match.scores, [count / ticks for count in moved], longest, at_rush, starts)


def matches(name: str, levels: Sequence[str], options: Mapping[str, Any], count: int) -> list[Played]:
    return [play(name, levels, options, FIRST_SEED + number) for number in range(count)]


def _mean(values: Sequence[Sequence[float]], levels: Sequence[str], level: str) -> float:
    return statistics.fmean(each[seat] for each in values for seat, own in enumerate(levels) if own == level)


def _points(played: Sequence[Played], levels: Sequence[str]) -> dict[str, float]:
    return {level: _mean([each.scores for each in played], levels, level) for level in levels}


def _easy_share(played: Sequence[Played]) -> float:
    return _mean([each.steering for each in played], FIELD, "easy")


def _lead(played: Sequence[Played]) -> str:
    """Return the hard bot's points as a multiple of the others' mean, with twice the standard error."""
    leads = [each.scores[-1] / statistics.fmean(each.scores[:-1]) for each in played]
    return f"{statistics.fmean(leads):.2f} ± {2 * statistics.stdev(leads) / len(leads) ** 0.5:.2f}"


def _easy_points(played: Sequence[Played]) -> float:
    return statistics.fmean(sum(each.scores[:4]) / sum(each.scores) for each in played)


def _shields(title: str, without: Sequence[Played], shielded: Sequence[Played]) -> Row:
    figures = [
        f"hard has {_lead(played)}× the field's points; easy steers {_easy_share(played):.0%}, "
        f"has {_easy_points(played):.1%}"
        for played in (without, shielded)
    ]
    return f"{title}, without and with shields", " → ".join(figures), "toward the middle"


def field(name: str, mode: str, count: int) -> Iterator[Row]:
    title, played = f"{name.title()} {mode}", matches(name, FIELD, {"mode": mode}, count)
    pairs = [each.scores[normal] > each.scores[easy] for each in played for normal in range(4, 11) for easy in range(4)]
    points = ", ".join(f"{level} {mean:.0f}" for level, mean in _points(played, FIELD).items())
    yield (
        f"{title}: an easy bot steers; longest wait; normal ahead of easy; points",
        f"{_easy_share(played):.0%}; {max(max(each.waits) for each in played):.1f} s; "
        f"{statistics.fmean(pairs):.0%} of {len(pairs)} pairs; {points}",
        "75%; 8 s; 80%",
    )
    yield _shields(title, played, matches(name, FIELD, {"mode": mode, "shields": True}, count))
    levels = (*DULL, *FIELD[len(DULL) :])
    played = matches(name, levels, {"mode": mode, "boost": True, "rounds": 1}, count)
    dull, normal = _points(played, levels), range(4, 11)
    turned = [
        (each.at_rush[one] - each.at_rush[other]) * (each.scores[one] - each.scores[other]) < 0
        for each in played
        for one, other in combinations(normal, 2)
    ]
    yield (
        f"{title} with boost: points in a round; pairs of normal bots that change places in its last 15 s",
        ", ".join(f"{level} {dull[level]:.1f}" for level in (*DULL, "normal")) + f"; {statistics.fmean(turned):.0%}",
        "all behind normal",
    )


def shields(name: str, count: int) -> Row:
    without, shielded = (matches(name, FIELD, {"rounds": 8, "shields": on}, count) for on in (False, True))
    return _shields(f"{name.title()} classic, 8 rounds", without, shielded)


def starts(name: str, map_name: str, count: int) -> Row:
    """Of twelve starts, the four nearest the centre are inner ones, and so on. The mean is 5.5 rivals outlived."""
    wins: Counter[int] = Counter()
    points: list[list[float]] = [[], [], []]
    for each in matches(name, ["normal"] * 12, {"map": map_name, "rounds": 1}, count):
        outwards = sorted(each.starts, key=lambda seat: max(map(abs, each.starts[seat])))
        wins[outwards.index(each.scores.index(max(each.scores))) // 4] += 1
        for third, own in enumerate(points):
            own.append(statistics.fmean(each.scores[seat] for seat in outwards[4 * third : 4 * third + 4]))
    means = "; ".join(f"{statistics.fmean(own):.1f} ± {2 * statistics.stdev(own) / count**0.5:.1f}" for own in points)
    return (
        f"{name.title()} on {map_name}, {count} classic rounds: points and wins from inner, middle and outer starts",
        f"{means}; wins {wins[0]}, {wins[1]}, {wins[2]}",
        "alike",
    )


def rows(scale: float = 1) -> Iterator[Row]:
    count = max(round(4 * scale), 2)
    for name in GAMES:
        for mode in MODES:
            yield from field(name, mode, count)
    for name in GAMES:
        yield from (starts(name, map_name, 20 * count) for map_name in MAPS)
        yield shields(name, 2 * count)
