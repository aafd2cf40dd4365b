"""How well the Plump bots play."""

import statistics
import time
from collections.abc import Iterator, Sequence

from benchmarks.plump_endings import endings
from netgame.games.plump import GAME
from netgame.games.table import Match

PLAYERS = 4
OH_HELL = {"cards": 10, "lead": "first-bidder", "must_trump": False, "scoring": "oh-hell"}
DEALS, MATCHES, ENDINGS = 1000, 60, 200


def play(match: Match, levels: Sequence[str], seed: int, deals: int | None = None) -> list[list[float]]:
    """Play the match, or its first deals. Return each seat's CPU seconds for each of its moves."""
    bots = [GAME.bot(level, seed * PLAYERS + seat) for seat, level in enumerate(levels)]
    seconds: list[list[float]] = [[] for _ in levels]
    while match.to_move:
        seat = match.to_move[0]
        view = match.view(seat)
        if len(view["sheet"]) == deals:
            break
        started = time.process_time()
        move = bots[seat].choose(view)
        seconds[seat].append(time.process_time() - started)
        match.play(seat, move)
    return seconds


def rotations(count: int, level: str, others: str) -> Iterator[tuple[int, int, list[str]]]:
    """A seed, the seat of the bot under test and all the levels; every seat equally often."""
    for seed in range(max(count // PLAYERS, 1) * PLAYERS):
        seat = seed % PLAYERS
        yield seed, seat, [level if other == seat else others for other in range(PLAYERS)]


def interval(values: Sequence[float], unit: str = "", factor: float = 1) -> str:
    """The mean and its 95% interval."""
    margin = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.fmean(values) * factor:.1f} ± {margin * factor:.1f}{unit}"


def against_random(count: int) -> tuple[str, str, str]:
    """Only ten-card deals count: the smaller hands of a whole match are easier to bid."""
    exact, seconds = [], []
    for seed, seat, levels in rotations(count, "hard", "easy"):
        match = GAME.start(PLAYERS, OH_HELL, seed)
        seconds.append(statistics.fmean(play(match, levels, seed, deals=1)[seat]))
        row = match.view(None)["sheet"][0]
        exact.append(row["bids"][seat] == row["taken"][seat])
    return (
        "Plump hard, 4 players, 10 cards, Oh Hell options, against three random players",
        f"{interval(exact, '%', 100)} exact bids at {interval(seconds, ' ms', 1000)} a move ({len(exact)} deals)",
        "60% exact bids, at 25 ms a move or less",
    )


def against_normal(count: int) -> tuple[str, str, str]:
    by_place: list[list[float]] = [[] for _ in range(PLAYERS)]
    for seed, seat, levels in rotations(count, "hard", "normal"):
        match = GAME.start(PLAYERS, seed=seed)
        play(match, levels, seed)
        for place, scores in enumerate(by_place):
            scores.append(match.scores[(seat + place) % PLAYERS])
    hard, best_normal = by_place[0], max(by_place[1:], key=statistics.fmean)
    return (
        "Plump hard against three normal, default rules",
        f"{interval(hard)} points; the best-placed normal {interval(best_normal)} ({len(hard)} matches)",
        "the highest mean score, beyond the interval",
    )


def solved_endings(matches: int) -> tuple[str, str, str]:
    wrong = [verdicts[move] < max(verdicts.values()) for _, move, verdicts in endings(matches)]
    return (
        "Plump normal in endings where one card makes the bid surer, or keeps it possible",
        f"another card in {sum(wrong)} of {len(wrong)} ({matches} matches)",
        "",
    )


def rows(scale: float = 1) -> Iterator[tuple[str, str, str]]:
    """What, measured, must reach. `scale` multiplies the number of games."""
    yield against_random(round(DEALS * scale))
    yield against_normal(round(MATCHES * scale))
    yield solved_endings(round(ENDINGS * scale))
