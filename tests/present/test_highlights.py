"""Every call is true: seeded matches are played, and each highlight is held against the engine's own facts."""

import random
from collections import Counter

import pytest

from netgame import games
from netgame.games.arena.keys import Keys
from netgame.games.arena.match import LEAD, ArenaMatch
from netgame.games.millebornes.cards import SAFETIES
from netgame.present.highlights import ArenaCaller, at_table, stakes_at_table
from netgame.protocol.rows import Score
from netgame.protocol.updates import Scoreboard

NAMES = [f"P{seat}" for seat in range(8)]


def called(game, players, seed, **options):
    """Yield the match with each highlight, as the server would hear it. Everyone steers at random."""
    game, chance, caller = games.load(game), random.Random(seed), ArenaCaller()
    match = ArenaMatch(game, game.completed(game.configure({"speed": 240, **options})), seed)
    keys = {seat: Keys() for seat in range(players)}
    while not (match.number and match.winners):
        match.begin_round(keys, {seat: seat for seat in keys})
        caller.begin_round()
        revision = None
        while True:
            if match.round.revision != revision:
                revision, points, winner = match.round.revision, match.points, match.round_winner
                rows = [Score(seat, NAMES[seat], points[seat]) for seat in keys]
                winners = [] if winner is None else [NAMES[winner]]
                board = Scoreboard(1, rows, match.number, match.target, winners, rounds=match.rounds)
                alive = [driver.line for driver in match.round.alive]
                yield from ((match, each) for each in caller.hear(board, match.round.status, alive))
            if match.round.status.ended is not None:
                yield match, None
                break
            if match.round.tick % 6 == 0:
                keys[chance.randrange(players)].waiting.append(chance.choice((0, 0, 1, 2)))
            match.step()


@pytest.mark.parametrize(
    ("game", "options", "kinds"),
    [
        ("kurve", {"target": 25}, {"trap", "crash", "lead", "last two", "match point"}),
        ("tron", {"target": 25}, {"trap", "crash", "lead", "last two", "match point"}),
        ("tron", {"mode": "brawl", "rounds": 1}, {"trap", "lead"}),
    ],
)
def test_each_call_in_an_arena_is_true(game, options, kinds):
    seen = set()
    for seed in range(1 if "mode" in options else 4):
        leader, at_match_point, round_winners = None, None, []
        for match, call in called(game, 6, seed, **options):
            status, points = match.round.status, match.points
            if call is None:
                round_winners.append(match.round_winner)
                if at_match_point is not None and match.round_winner == at_match_point:
                    assert match.winners == (at_match_point,)
                at_match_point = None
                continue
            seen.add(call.kind)
            doer = NAMES.index(call.name) if call.name else None
            crash = next((crash for crash in status.crashes if crash[:2] == (call.seat, call.tick)), None)
            if call.kind in ("trap", "streak"):
                assert crash.cause == doer != crash.seat and call.text == f"{call.name} trapped {NAMES[crash.seat]}"
                trapped = sum(times for (seat, _), times in match.round.traps.items() if seat == doer)
                assert trapped >= (int(call.title.split()[0]) if call.kind == "streak" else 1)
            elif call.kind == "crash":
                assert crash.seat == doer and ("own line" in call.text) == (crash.cause == doer)
            elif call.kind == "collision":
                assert (crash.cause, crash.tick, crash.seat) in [(c.seat, c.tick, c.cause) for c in status.crashes]
            elif call.kind == "lead":
                assert doer != leader and all(points[doer] > own for seat, own in points.items() if seat != doer)
                leader = doer
            elif call.kind == "last two":
                assert call.text.split(" against ") == [NAMES[driver.line.seat] for driver in match.round.alive]
            elif call.kind == "match point":
                at_match_point = doer
                assert points[doer] + 5 >= max(25, *(own + 4 + LEAD for seat, own in points.items() if seat != doer))
            else:
                count = int(call.text.split()[2])
                assert call.kind == "rounds" and [*round_winners, match.round_winner][-count:] == [doer] * count
    assert seen >= kinds


def test_a_tie_after_the_last_round_is_called_as_sudden_death():
    for seed in range(30):
        calls = [(m.number, c.kind) for m, c in called("tron", 2, seed, rounds=2, sudden_death=True) if c]
        openings = [call for call in calls if call[1] in ("last round", "sudden death")]
        assert openings[0] == (2, "last round")
        assert all(number > 2 and kind == "sudden death" for number, kind in openings[1:])
        if openings[1:]:
            return
    raise AssertionError("No match was tied.")


def moves(game, players, seed, **options):
    """Yield the onlooker's views before and after each move, and the move. Every coup fourré is played."""
    game, chance = games.load(game), random.Random(seed)
    match = game.start(players, game.configure(options), seed)
    while match.to_move:
        seat, before = match.to_move[0], match.view(None)
        legal = match.view(seat)["legal"]
        unsafe = [move for move in legal if move.split()[-1] not in SAFETIES]  # A safety is kept for a coup.
        move = (
            "coup" if "coup" in legal else chance.choice([m for m in unsafe if "discard" not in m] or unsafe or legal)
        )
        match.play(seat, move)
        yield before, match.view(None), seat, move


def test_a_bid_is_called_exactly_when_the_last_trick_makes_it():
    seen = Counter()
    for seed in range(4):
        for before, view, *_ in moves("plump", 3, seed, cards=4):
            calls = {call.kind: call for call in at_table(before, view, NAMES[:3])}
            seen.update(calls.keys())
            row = view["sheet"][-1] if len(view["sheet"]) > len(before["sheet"]) else None
            made = [s for s in range(3) if row and before["taken"][s] + 1 == row["taken"][s] == row["bids"][s]]
            lost = [s for s in range(3) if row and before["taken"][s] == row["taken"][s] - 1 == row["bids"][s]]
            for kind, seats in (("bid", made), ("plump", lost)):
                assert [NAMES[seat] for seat in seats] == ([calls[kind].name] if kind in calls else [])
            if lead := calls.get("lead"):
                seat = NAMES.index(lead.name)
                assert sorted(view["scores"])[-2] < view["scores"][seat]
                assert before["scores"][seat] < max(before["scores"])
            assert not stakes_at_table(view) or len(view["sheet"]) == 7
    assert seen.keys() == {"bid", "plump", "lead"}


def test_a_coup_a_late_hit_and_a_finished_trip_are_called_when_they_happen():
    seen = Counter()
    for seed in range(12):
        for before, view, seat, move in moves("millebornes", 3, seed, target=0, trip=700):
            calls = {call.kind: call for call in at_table(before, view, NAMES[:3])}
            seen.update(calls.keys())
            assert ("coup" in calls) == (move == "coup")
            assert all(call.name == NAMES[seat] for kind, call in calls.items() if kind != "lead")
            if hit := calls.get("stopped"):
                victim = int(move.split()[1])
                assert f"{NAMES[victim]} {before['trip'] - before['cars'][victim]['km']} km" in hit.text
            if "trip" in calls:
                assert view["cars"][seat]["km"] == view["trip"]
    assert seen.keys() >= {"coup", "stopped", "trip"}
