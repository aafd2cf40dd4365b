"""Mal hosts a match and asks for anything at all. Two more play it, and another two play next door."""

import random

import pytest

from netgame.protocol import requests as r
from tests.server.party.harness import QUICK
from tests.server.party.test_monkey import wish

GAMES = {
    "plump": {"cards": 3, "deals": "down", **QUICK},
    "millebornes": {"target": 0, "trip": 700, **QUICK},
    "tictactoe": {"turn_seconds": 0, **QUICK},
    "kurve": {"rounds": 3, "speed": 240},
}
HARMLESS = [r.Pause(), r.Pause(False), r.AddBot(), r.SetOptions({"pace": 3}), r.SetTeam(0, 1), r.MoreTime(), r.Ready()]
DRASTIC = [r.Remove("Ann"), r.Remove("Bo"), r.Start(), r.EndMatch(), r.EndMatch(void=True)]
OUTCOMES = ["lost", "drawn", "won"]


class Evening:
    def __init__(self, lan, game):
        self.lan, self.game = lan, game
        names = ["Mal", "Ann", "Bo"][: 2 if game == "tictactoe" else 3]
        self.names = names
        self.next_door = lan.room("plump", "Cy", "Di", **GAMES["plump"])
        self.mal, *self.others = lan.room(game, *names, **GAMES[game])
        self.match, self.moves = self.mal.room.match, dict.fromkeys(names, 0)
        self.next_match = self.next_door[0].room.match
        self.room = lan.rooms[self.mal.room.id]
        lan.everyone = []

    def run(self, mischief, mal_plays=True):
        """Until the two matches have ended, with or without a result."""
        for _ in range(3000):
            if not self.is_on and self.result(self.next_match):
                return
            mischief()
            for person in [*self.next_door, *self.others, *[self.mal] * mal_plays]:
                if person.room and person.legal and not person.finished and not person.send(person.move()):
                    self.moves[person.name] = self.moves.get(person.name, 0) + 1
            if self.game == "kurve" and self.is_on and not self.room.stopped:
                self.lan.wait(0.5, ticks=30)
            else:
                self.lan.tick(2 if mal_plays else 25)
        raise AssertionError("A match did not end.")

    @property
    def is_on(self):
        return self.room.playing and self.room.match.id == self.match

    def scores(self):
        """As the others see them."""
        witness = next(person for person in [*self.others, self.mal] if person.room and person.room.match == self.match)
        if witness.table:
            return dict(zip(witness.table.names, witness.table.view["scores"], strict=True))
        return {row.name: row.points for row in witness.scoreboard.rows}

    def result(self, match=None):
        found = [result for result in self.lan.results if result.id == (match or self.match)]
        return {entry.name: entry for result in found for entry in result.entries}


def undisturbed(make_lan, seed, game):
    evening = Evening(make_lan(seed=seed), game)
    evening.run(lambda: None)
    return evening


@pytest.mark.parametrize("game", GAMES)
def test_powers_that_leave_the_match_running_change_no_result(make_lan, game):
    for seed in range(2):
        evening, chance = Evening(make_lan(seed=seed), game), random.Random(seed)
        evening.run(lambda: evening.is_on and evening.mal.send(chance.choice(HARMLESS)))  # noqa: B023
        assert evening.result() == undisturbed(make_lan, seed, game).result() != {}


def try_anything(make_lan, seed, game):
    """Returns what Mal's powers did to the match."""
    evening, chance = Evening(make_lan(seed=seed), game), random.Random(seed)
    lan, mal = evening.lan, evening.mal
    rashness, hit, did = chance.choice([0.01, 0.05, 0.3]), {}, set()

    def mischief():
        if mal.closed:
            return
        drastic = chance.random() < rashness
        request = chance.choice(DRASTIC if drastic else [chance.choice(HARMLESS), wish(chance, lan, mal)])
        if request == r.Own(lan.party.owner_key) or (isinstance(request, r.Leave | r.Logout) and chance.random() < 0.8):
            return
        if not evening.is_on:
            mal.send(request)
            return
        seated = [person for person in evening.others if person.room]
        stood, begun = evening.scores(), any(evening.moves[person.name] > 1 for person in seated)
        begun |= game == "kurve" and max(stood.values()) > stood.get("Mal", 0)
        was_decided = game == "kurve" and evening.room.match._decided()
        mal.send(request)
        if was_decided or not isinstance(request, r.Remove | r.Start | r.EndMatch):
            return
        if not (evening.is_on or evening.result()):
            assert not begun, "a match that was under way has vanished"
            did.add("voided")
        for person in seated:
            if not (person.room and evening.is_on):
                hit[person.name] = stood
                did.add("removed" if isinstance(request, r.Remove) else "ended")

    evening.run(mischief, mal_plays=seed % 2)
    result = evening.result()
    for name, stood in hit.items() if result else ():
        entry, rivals = result[name], [stood[other] for other in ("Ann", "Bo") if other != name and other in stood]
        assert (result["Mal"].outcome, result["Mal"].place > entry.place) == ("lost", True)
        assert entry.points >= result["Mal"].points
        if all(stood[name] > rival for rival in rivals) and set(stood) == set(evening.names):
            assert entry.outcome != "lost"
    next_door = evening.next_match
    assert evening.result(next_door) == undisturbed(make_lan, seed, "tictactoe").result(next_door) != {}
    return did


@pytest.mark.parametrize("seeds", [range(4), pytest.param(range(4, 45), marks=pytest.mark.slow)], ids=["few", "many"])
@pytest.mark.parametrize("game", GAMES)
def test_whatever_mal_asks_the_matches_end_and_nobody_finishes_behind_mal_for_it(make_lan, game, seeds):
    did = set().union(*(try_anything(make_lan, seed, game) for seed in seeds))
    assert {"removed", "ended"} <= did or (did and len(seeds) < 10)
