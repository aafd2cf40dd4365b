"""An event's points: the share of rivals beaten, as in the party's ranking, but always for the same stake."""

from collections.abc import Mapping, Sequence

from netgame.games.contract import Game
from netgame.protocol.text import fold
from netgame.store.cups import MEAN, STAKE, Placing, SavedEvent
from netgame.store.records import Entry, Result


def _share(place: int, rivals: Sequence[int]) -> int:
    if not rivals:
        return MEAN
    return round(STAKE * sum((place < rival) + (place == rival) / 2 for rival in rivals) / len(rivals))


def placings(result: Result, keyboards: Mapping[str, str]) -> list[Placing]:
    """`keyboards` has, by folded name, whose keyboard a person shares."""

    def keyboard(entry: Entry) -> str:
        return fold(keyboards.get(fold(entry.name)) or entry.name)

    people = [(entry, keyboard(entry)) for entry in result.entries if not entry.bot]
    placed = []
    for entry, own in people:
        rivals = [other.place for other, theirs in people if other.side != entry.side and theirs != own]
        if entry.left:
            placed.append(Placing(entry.name, 0, score=entry.score))
        else:
            placed.append(Placing(entry.name, _share(entry.place, rivals), entry.place, entry.score))
    return placed


def compare_tables(game: Game, event: SavedEvent) -> None:
    """In a game that is played alone, one's rivals are at the other tables. Those without a result are behind."""
    finished = [placing for placing in event.placings if placing.place]
    scores = sorted((placing.score for placing in finished), reverse=not game.lowest_wins)
    for placing in finished:
        placing.place = scores.index(placing.score) + 1
    places = [placing.place for placing in finished]
    places += [len(places) + 1] * sum(not (placing.place or placing.points) for placing in event.placings)
    for number, placing in enumerate(finished):
        placing.points = _share(placing.place, places[:number] + places[number + 1 :])
