"""What all the stored parties add up to: past champions, records, and head-to-head scores by name.

Each function reads every result once, so the cost grows with their number and no faster.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from netgame.protocol.rows import Feat, Rivalry, Victory
from netgame.protocol.text import fold
from netgame.store.cups import SavedCup, champion
from netgame.store.records import Entry, Result

LISTED = 100
"""The most champions, and the most rivals, in one answer."""
_HOLDERS = 8


def victories(cups: Sequence[SavedCup], results: Sequence[Result]) -> list[Victory]:
    """The decided cups, newest first."""
    times = {result.id: result.finished for result in results}
    return [
        Victory(
            max((times.get(table.match, "") for event in cup.played for table in event.tables), default=""),
            names[:_HOLDERS],
            len(cup.entrants),
        )
        for cup in reversed(cups)
        if cup.titled and (names := champion(cup))
    ]


def feats(cups: Sequence[SavedCup], results: Sequence[Result]) -> list[Feat]:
    """The records, over results that come oldest first. Only wins over other people count."""
    spelling: dict[str, str] = {}
    wins: defaultdict[str, Counter[str]] = defaultdict(Counter)
    streaks, longest = Counter[str](), Counter[str]()
    for result in results:
        people = _people(result)
        for entry in people if len({_side(entry) for entry in people}) > 1 else ():
            spelling[key := fold(entry.name)] = entry.name
            streaks[key] = streaks[key] + 1 if entry.outcome == "won" else 0
            longest[key] = max(longest[key], streaks[key])
            wins[result.game][key] += entry.outcome == "won"
    titles = [name for cup in cups if cup.titled for name in champion(cup)]
    spelling = {fold(name): name for name in titles} | spelling

    def best(kind: str, counts: Mapping[str, int], game: str = "") -> Feat:
        most = max(counts.values(), default=0)
        holders = sorted(spelling[key] for key, count in counts.items() if count == most)
        return Feat(kind, holders[:_HOLDERS], most, game)

    found = [best("titles", Counter(map(fold, titles))), best("streak", longest)]
    found += [best("wins", counts, game) for game, counts in sorted(wins.items())]
    return [feat for feat in found if feat.count]


def rivalries(name: str, results: Sequence[Result]) -> list[Rivalry]:
    """How someone has done against each other person, most matches first."""
    key, spelling = fold(name), {}
    tallies: defaultdict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
    for result in results:
        people = _people(result)
        own = next((entry for entry in people if fold(entry.name) == key), None)
        for other in people if own else ():
            if own and _side(other) != _side(own):
                spelling[rival := fold(other.name)] = other.name
                tallies[rival][1 + (_rank(own) > _rank(other)) - (_rank(own) < _rank(other))] += 1
    rows = [Rivalry(spelling[rival], won, drawn, lost) for rival, (won, drawn, lost) in tallies.items()]
    return sorted(rows, key=lambda row: (-row.won - row.drawn - row.lost, fold(row.name)))[:LISTED]


def _people(result: Result) -> list[Entry]:
    return [entry for entry in result.entries if entry.counted and not entry.bot]


def _side(entry: Entry) -> object:
    """Results of the first release have no places or sides, so there everyone is a side of their own."""
    return entry.side if entry.place else entry.name


def _rank(entry: Entry) -> tuple[int, int]:
    """Lower is better."""
    return (entry.place, 0) if entry.place else (entry.outcome == "lost", -entry.score)
