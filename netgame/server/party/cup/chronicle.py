"""Notes in the stored cup what happens in its matches, for the ceremony's highlights and awards."""

from msgspec.structs import replace

from netgame.protocol.rows import Highlight
from netgame.server.party.cup.cup import Cup
from netgame.server.party.match.base import RunningMatch
from netgame.server.party.room.room import Room
from netgame.store.cups import SavedCup

TOLD = 3
"""How many highlights a ceremony opens with, at most."""
_KEPT = 12


class Chronicle:
    def __init__(self) -> None:
        self._followed: dict[RunningMatch, tuple[Cup, str]] = {}
        """The matches that are on, each with its cup and its game's title."""

    def follow(self, cup: Cup | None, rooms: list[Room]) -> None:
        """Note the matches that have finished since the last call."""
        if cup and cup.saved.titled:
            self._followed |= {room.match: (cup, room.game.title) for room in rooms if room.match and room.playing}
        for match, (its_cup, title) in list(self._followed.items()):
            if match.final or match.discarded:
                del self._followed[match]
            if match.final and cup and its_cup is cup and (match.best or match.deeds):
                for (kind, name), times in match.deeds.items():
                    count(cup, kind, name, times)
                if match.best:
                    best = [replace(match.best, title=f"{title}: {match.best.title}"), *cup.saved.highlights]
                    cup.saved.highlights = sorted(best, key=lambda each: -each.weight)[:_KEPT]
                cup.save(is_news=False)


def count(cup: Cup, kind: str, name: str, times: int = 1) -> int:
    """Count a deed of someone who is in the cup, and return how many of its kind they have now."""
    entrant = cup.entrants.get(name)
    if entrant is None:
        return 0
    entrant.deeds[kind] = entrant.deeds.get(kind, 0) + times
    cup.entrants.changed = True
    return entrant.deeds[kind]


def best_of(cup: SavedCup) -> list[Highlight]:
    """Choose the ceremony's highlights, each of another guest, and if possible of another kind. The best comes last."""
    left = [each for each in cup.highlights if each.name not in cup.removed]
    chosen: list[Highlight] = []
    while left and len(chosen) < TOLD:
        best = max(left, key=lambda each: (all(each.kind != told.kind for told in chosen), each.weight))
        chosen.append(best)
        left = [each for each in left if each.name != best.name]
    return sorted(chosen, key=lambda each: each.weight)
