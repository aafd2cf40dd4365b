"""The results of a duel or a league, added up."""

import math
from dataclasses import dataclass, field
from typing import Any

from netgame.duel.records import Job, Showing

_Z = 1.96


def win_interval(won: float, played: int) -> tuple[float, float]:
    """Wilson's 95% interval, which unlike the normal approximation holds near 0% and 100%."""
    middle = (won + _Z**2 / 2) / (played + _Z**2)
    half = _Z * math.sqrt(won * (played - won) / played + _Z**2 / 4) / (played + _Z**2)
    return max(middle - half, 0.0), min(middle + half, 1.0)


@dataclass
class Tally:
    """One entrant's results."""

    name: str
    played: list[tuple[Job, Showing]] = field(default_factory=list)
    faults: int = 0

    def add(self, job: Job, showing: Showing) -> None:
        self.played.append((job, showing))
        self.faults += bool(showing.fault)

    def report(self) -> dict[str, Any]:
        played = sorted(self.played, key=lambda pair: pair[0].seed)
        showings = [showing for _, showing in played]
        outcomes, moves = [showing.outcome for showing in showings], sum(showing.moves for showing in showings)
        return {
            "name": self.name,
            "wins": outcomes.count("won"),
            "draws": outcomes.count("drawn"),
            "losses": outcomes.count("lost"),
            "interval": [round(end, 4) for end in win_interval(outcomes.count("won"), len(played))],
            "mean_score": round(sum(showing.score for showing in showings) / len(played), 2),
            "ms_per_move": round(1000 * sum(showing.seconds for showing in showings) / max(moves, 1), 4),
            "slowest_ms": round(1000 * max(showing.slowest for showing in showings), 4),
            "lost": [
                {"seed": job.seed, "replay": job.id, "fault": showing.fault}
                for job, showing in played
                if showing.outcome == "lost"
            ],
        }
