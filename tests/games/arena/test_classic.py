"""A classic match with none of the later options lays the lines of release 1.1.0, and sends its bytes."""

import hashlib
import random

import pytest

from netgame import games

# Each digest was made by release 1.1.0.
MATCHES = [
    ("kurve", 8, {}, "8a5411987757aa27"),
    ("kurve", 32, {"speed": 90, "powerups": True, "power_seconds": 1}, "38f02f75a70f16e7"),
    ("kurve", 4, {"teams": 2, "gaps": False, "play_out": True, "speed": 240}, "ab6e40cb67379215"),
    ("tron", 3, {}, "6934efdf96d7927f"),
    ("tron", 32, {"teams": 4, "speed": 60}, "a676d5bf0f69409a"),
]


def digest(name, players, options):
    """Of every snapshot and score of two rounds, with random keys that name their ticks."""
    match, hands = games.load(name).start(players, {"rounds": 2, **options}, seed=11), random.Random(5)
    sent = hashlib.sha256()
    while not match.finished:
        round = match.rules.round
        for driver in round.alive:
            if hands.random() < 0.06:
                driver.keys.press(hands.randrange(4), round.tick + hands.randrange(9), round.tick)
        match.step()
        sent.update(b"".join(match.rules.round.pages))
    sent.update(repr((match.scores, match.winners, [match.arena.discs(seat) for seat in range(players)])).encode())
    return sent.hexdigest()[:16]


@pytest.mark.parametrize(("name", "players", "options", "expected"), MATCHES)
def test_a_seeded_classic_match_is_that_of_release_1_1_0(name, players, options, expected):
    assert digest(name, players, options) == expected
