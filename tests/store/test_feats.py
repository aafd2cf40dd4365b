"""Records and head-to-head scores."""

from netgame.protocol.rows import Feat, Rivalry
from netgame.store import feats
from netgame.store.records import Entry, Result


def match(game, *places):
    """Each place is a string of initials. A capital shares a side with the one before it."""
    entries, side = [], 0
    for place, names in enumerate(places, 1):
        for name in names:
            side += name.islower()
            outcome = "lost" if place > 1 else "drawn" if sum(map(str.islower, names)) > 1 else "won"
            entries.append(
                Entry(name.lower(), 0, outcome, bot=name == "z", counted=name != "z", place=place, side=side)
            )
    return Result(0, game, entries)


def test_head_to_head_counts_rivals_and_neither_team_mates_nor_bots():
    results = [
        match("kurve", "aB", "cD"),
        match("plump", "b", "ac", "z"),
        match("plump", "a", "z"),
        match("tron", "b", "c"),
    ]
    assert feats.rivalries("A", results) == [Rivalry("c", 1, 1, 0), Rivalry("b", 0, 0, 1), Rivalry("d", 1, 0, 0)]


def test_results_without_places_are_compared_by_outcome_and_score():
    old = Result(
        1, "plump", [Entry("a", 30, "won"), Entry("b", 20, "lost"), Entry("c", 20, "lost"), Entry("d", 5, "lost")]
    )
    assert feats.rivalries("b", [old]) == [Rivalry("a", 0, 0, 1), Rivalry("c", 0, 1, 0), Rivalry("d", 1, 0, 0)]


def test_a_streak_ends_with_a_loss_and_beating_bots_sets_no_record():
    results = [match("tron", *order) for order in ("ab", "ab", "ba", "ab")] + [match("kurve", "b", "z")] * 5
    assert feats.feats([], results) == [Feat("streak", ["a"], 2), Feat("wins", ["a"], 3, "tron")]
