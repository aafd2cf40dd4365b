"""Everyone against everyone: who meets whom, and the ranking that follows."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, count
from typing import Any

from netgame.duel.records import Contest, Job, Outcome, Showing
from netgame.duel.tally import Tally, win_interval

_POINTS: dict[Outcome, float] = {"won": 1.0, "drawn": 0.5, "lost": 0.0}
_LEAST_BATCHES = 2
"""For each worker, so that none stands idle while another plays a long pairing alone."""


def batches(entrants: int, seeds: range, first_id: int, workers: int) -> Iterator[list[Job]]:
    """A batch for each pair, or several where there are few pairs. All pairs play the same seeds."""
    pairs = sorted(combinations(range(entrants), 2), key=lambda pair: pair[1] - pair[0])  # Everyone plays early on.
    size = math.ceil(len(seeds) / math.ceil(_LEAST_BATCHES * workers / len(pairs)))
    ids = count(first_id)
    for pair in pairs:
        for start in range(0, len(seeds), size):
            yield [Job(seed, next(ids), pair) for seed in seeds[start : start + size]]


def _rival(job: Job, entrant: int) -> int:
    return sum(job.lineup) - entrant


def ranking(tallies: Sequence[Tally]) -> list[tuple[int, int]]:
    """The place and the entrant of each who has played, best first.

    The share of points decides, then the points among those who are level, then fewer faults. A forfeit comes last.
    """
    played = {entrant: tally.played for entrant, tally in enumerate(tallies) if tally.played}
    shares = {entrant: _points(matches) / len(matches) for entrant, matches in played.items()}

    def merit(entrant: int) -> tuple[bool, float, float, int]:
        matches = played[entrant]
        level = [(job, showing) for job, showing in matches if shares[_rival(job, entrant)] == shares[entrant]]
        loads = not all(showing.forfeit for _, showing in matches)
        return loads, shares[entrant], _points(level), -tallies[entrant].faults

    merits = {entrant: merit(entrant) for entrant in played}
    return sorted((1 + sum(other > own for other in merits.values()), entrant) for entrant, own in merits.items())


def _points(matches: Sequence[tuple[Job, Showing]]) -> float:
    return sum(_POINTS[showing.outcome] for _, showing in matches)


def report(contest: Contest, tallies: Sequence[Tally]) -> dict[str, Any]:
    """What `netgame league --json` prints, but for the folder."""
    ranked = ranking(tallies)
    order = [entrant for _, entrant in ranked]
    bots = [_row(contest, tallies[entrant], entrant, order) | {"place": place} for place, entrant in ranked]
    return {"bots": bots, "best_match": _best_match(tallies, *order[:2])}


def _row(contest: Contest, tally: Tally, entrant: int, order: list[int]) -> dict[str, Any]:
    row, points = tally.report(), _points(tally.played)
    rivals = {job.id: contest.entrants[_rival(job, entrant)].name for job, _ in tally.played}
    outcomes = Counter((_rival(job, entrant), showing.outcome) for job, showing in tally.played)
    return row | {
        "source": str(contest.entrants[entrant].source),
        "points": points,
        "points_interval": [round(end, 4) for end in win_interval(points, len(tally.played))],
        "forfeit": next((showing.fault for _, showing in tally.played if showing.forfeit), ""),
        "against": {
            contest.entrants[rival].name: [outcomes[rival, outcome] for outcome in _POINTS]
            for rival in order
            if rival != entrant
        },
        "lost": [match | {"rival": rivals[match["replay"]]} for match in row["lost"]],
    }


def _best_match(tallies: Sequence[Tally], first: int, second: int) -> int | None:
    """The match of those two to show: one without a fault, that the first won, and as long as can be."""
    theirs = {job.id: showing for job, showing in tallies[second].played}

    def appeal(match: tuple[Job, Showing]) -> tuple[bool, float, int, int]:
        job, own = match
        return not (own.fault or theirs[job.id].fault), _POINTS[own.outcome], own.moves, -job.seed

    met = [(job, showing) for job, showing in tallies[first].played if job.id in theirs]
    return max(met, key=appeal)[0].id if met else None
