"""An event's points: the share of one's rivals that one has beaten, always for the same stake."""

from collections.abc import Iterable, Sequence

from netgame.games.contract import Game
from netgame.protocol.text import fold
from netgame.store.cups import MEAN, STAKE, Placing, SavedEvent, rounded
from netgame.store.records import Result


def _share(place: int, rivals: Sequence[int]) -> int:
    """Return the points for a place, given the places of one's rivals. A tie counts half."""
    if not rivals:
        return MEAN
    return rounded(STAKE * sum(2 * (place < rival) + (place == rival) for rival in rivals), 2 * len(rivals))


def placings(result: Result) -> list[Placing]:
    """Give each person at a table their points. Everyone who played there is a rival, but for one's team-mates."""
    people = [entry for entry in result.entries if not entry.bot]
    placed = []
    for entry in people:
        rivals = [other.place for other in people if other.side != entry.side and not other.absent]
        if entry.left or entry.absent:
            placed.append(Placing(entry.name, 0, score=entry.score))
        else:
            placed.append(Placing(entry.name, _share(entry.place, rivals), entry.place, entry.score))
    return placed


def without_result(name: str, has_played: bool, is_solo: bool) -> Placing:
    """Place someone whose match was voided, who has had no rival, or who did not finish a game for one."""
    if is_solo:
        return Placing(name, 0, score=int(has_played))
    return Placing(name, MEAN if has_played else 0)


def compare_tables(game: Game, event: SavedEvent) -> None:
    """Give the points in a game that is played alone, where one's rivals are at the other tables.

    Those who tried and did not finish have a score but no place yet. They get nothing, and are behind the rest.
    """
    finished = [placing for placing in event.placings if placing.place]
    scores = sorted((placing.score for placing in finished), reverse=not game.lowest_wins)
    for placing in finished:
        placing.place = scores.index(placing.score) + 1
    places = [placing.place for placing in finished]
    places += [len(places) + 1] * sum(not placing.place and placing.score > 0 for placing in event.placings)
    for number, placing in enumerate(finished):
        placing.points = _share(placing.place, places[:number] + places[number + 1 :])


def tied_for_first(final: SavedEvent, results: Iterable[Result]) -> list[str]:
    """Return those who have to play off a final, if more than one side shares its best place."""
    placed = [placing for placing in final.placings if placing.place]
    best = min((placing.place for placing in placed), default=0)
    tied = [placing.name for placing in placed if placing.place == best]
    keys = set(map(fold, tied))
    sides = {(result.id, entry.side) for result in results for entry in result.entries if fold(entry.name) in keys}
    return tied if len(sides) > 1 else []


def apply_caps(event: SavedEvent) -> None:
    """Hold owners to what they had before they ended or undid their own match."""
    for placing in event.placings:
        if (cap := event.caps.get(placing.name)) is not None:
            placing.points = min(placing.points, cap)
            placing.place = placing.place if cap else 0
