"""A ceremony's awards. Each states something that happened, and goes to whoever did that most."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from msgspec.structs import replace

from netgame import games
from netgame.games.arena.game import ArenaGame
from netgame.games.table import counted
from netgame.present.words import title_of
from netgame.protocol.codes import EventState
from netgame.protocol.rows import Award
from netgame.store.cups import MEAN, Placing, SavedCup, SavedEvent, champion, cup_standings

_RUNAWAY_MARGIN = 3
_MOST_SHARING = 2
"""The most people who can share an award. What more have done alike is not worth one."""
_LEAST_AWARDS = 4
"""Someone gets a second award only while there are fewer than this."""
_DEEDS: dict[str, tuple[str, int, Callable[[int], str]]] = {
    "pick": ("Best tipster", 1, lambda times: f"Picked {counted(times, 'winner')}"),
    "trap": ("Trapper", 2, lambda times: f"Trapped {times} rivals"),
    "coup": ("Quick draw", 1, lambda times: f"Played {counted(times, 'coup fourré', 'coups fourrés')}"),
    "bid": ("Cool head", 1, lambda times: f"Made {counted(times, 'bid')} on the last trick"),
    "stopped": ("Spoilsport", 1, lambda times: f"Hit {counted(times, 'car')} near the finish"),
}
"""By the kind of deed: the award's title, the least that earns it, and its text."""


def awards(cup: SavedCup) -> list[Award]:
    """Choose the awards, so that everyone who has earned one gets one and the champion does not take them all."""
    earned = [replace(award, names=names) for award in _candidates(cup) if (names := _without(award, cup.removed))]
    honoured, first, later = set(champion(cup)), [], []
    for award in earned:
        if honoured.issuperset(award.names) and award.title != _DEEDS["pick"][0]:
            later.append(award)
        else:
            first.append(award)
            honoured.update(award.names)
    return [*first, *later[: max(_LEAST_AWARDS - len(first), 0)]]


def _without(award: Award, removed: set[str]) -> list[str]:
    return [name for name in award.names if name not in removed]


def _most(
    title: str, counts: Mapping[str, int], least: int, text: Callable[[int], str], sharing: int = _MOST_SHARING
) -> Iterator[Award]:
    best = max(counts.values(), default=0)
    names = [name for name, count in counts.items() if count == best]
    if best >= least and len(names) <= sharing:
        yield Award(title, names, text(best))


def _played(event: SavedEvent) -> list[Placing]:
    """Return the results of those who played an event themselves, and had a rival."""
    placed = [[placing for placing in table.placings or () if placing.place] for table in event.tables]
    alone = games.load(event.game).max_players == 1
    return [placing for table in placed if len(table) > 1 or alone for placing in table]


def _points(events: list[SavedEvent]) -> Counter[str]:
    points: Counter[str] = Counter()
    for event in events:
        points.update({placing.name: placing.points for placing in _played(event)})
    return points


def _candidates(cup: SavedCup) -> Iterator[Award]:
    events = [event for event in cup.played if not event.final]
    yield from _most("Comeback", _climbs(cup), 2, lambda places: f"Climbed {places} places")
    arenas = [event for event in events if isinstance(games.load(event.game), ArenaGame)]
    tables = [event for event in events if event not in arenas]
    if arenas and tables:
        yield from _most("Arena ace", _points(arenas), 1, lambda points: f"{counted(points, 'point')} in the arenas")
        yield from _most("Table master", _points(tables), 1, lambda points: f"{counted(points, 'point')} at the tables")
    yield from _finishes(cup)
    for kind, (title, least, text) in _DEEDS.items():
        # Picks are the one way to an award that needs no result of one's own.
        doers = [entrant for entrant in cup.entrants if kind == "pick" or entrant.name in cup.players]
        counts = {entrant.name: entrant.deeds.get(kind, 0) for entrant in doers}
        yield from _most(title, counts, least, text, len(counts) if kind == "pick" else _MOST_SHARING)
    wins = Counter(placing.name for event in cup.played for placing in _played(event) if placing.place == 1)
    yield from _most("Most wins", wins, 2, lambda count: f"First in {count} events")
    if len(events) > 2:
        each = [_points([event]) for event in events]
        worst = {name: min(points[name] for points in each) for name in each[0]}
        yield from _most(
            "Steady hand", worst, MEAN, lambda points: f"Never under {counted(points, 'point')} in an event"
        )


def _climbs(cup: SavedCup) -> dict[str, int]:
    """Count the places from each person's worst, after an event that they played, up to their last."""
    worst: dict[str, int] = {}
    for index, event in enumerate(cup.events):
        if event.state == EventState.PLAYED and not event.final:
            played = {placing.name for placing in _played(event)}
            for row in cup_standings(cup, index + 1):
                if row.name in played:
                    worst[row.name] = max(worst.get(row.name, 0), row.place)
    return {row.name: worst[row.name] - row.place for row in cup_standings(cup) if row.name in worst}


def _finishes(cup: SavedCup) -> Iterator[Award]:
    """Yield the narrowest and the widest win, by the margin's share of the higher score."""
    wins = []
    for event in cup.played:
        for table in event.tables:
            first, second = ([p for p in table.placings or () if p.place == place] for place in (1, 2))
            if len(first) == 1 and second and (high := max(abs(first[0].score), abs(second[0].score))) > 1:
                text = f"Won {title_of(event.game)} {first[0].score} to {second[0].score}"
                margin = abs(first[0].score - second[0].score)
                wins.append((margin / high, first[0].name, text, margin))
    if wins and (narrowest := min(wins))[0] <= 0.15:
        yield Award("Photo finish", [narrowest[1]], narrowest[2])
    clear = [win for win in wins if win[-1] >= _RUNAWAY_MARGIN]
    if clear and (widest := max(clear))[0] >= 0.3:
        yield Award("Runaway", [widest[1]], widest[2])
