import pytest

from netgame.protocol.codes import EventState
from netgame.server.party.cup.awards import awards
from netgame.store.cups import Entrant, Placing, SavedCup, SavedEvent, SavedTable

NAMES = ("Ann", "Bo", "Cy")


def event(game, **scores):
    """Best first."""
    placings = [Placing(name, 10 - 5 * place, place + 1, scores[name]) for place, name in enumerate(scores)]
    return SavedEvent(game, {}, state=EventState.PLAYED, tables=[SavedTable(game, list(scores), 0, 1, placings)])


def given(*events):
    cup = SavedCup(1, True, list(events), entrants=[Entrant(name, 0) for name in NAMES])
    return {award.title: (*award.names, award.text) for award in awards(cup)}


@pytest.mark.parametrize(
    ("first", "second", "titles"),
    [(20, 19, {"Photo finish"}), (20, 16, set()), (10, 7, {"Runaway"}), (3, 2, set()), (1, 0, set())],
)
def test_a_win_is_narrow_or_wide_only_if_it_really_was(first, second, titles):
    assert given(event("kurve", Ann=first, Bo=second, Cy=0)).keys() == titles


def test_each_award_names_who_did_that_most():
    assert given(
        event("kurve", Ann=20, Bo=16, Cy=1), event("plump", Cy=50, Bo=40, Ann=1), event("plump", Cy=50, Bo=40, Ann=1)
    ) == {
        "Comeback": ("Cy", "Climbed 2 places"),
        "Arena ace": ("Ann", "10 points in the arenas"),
        "Steady hand": ("Bo", "Never under 5 points in an event"),
        "Table master": ("Cy", "20 points at the tables"),
    }
