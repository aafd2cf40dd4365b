"""Seeded evenings that are played twice, the same but for one thing."""

import random

import pytest

from netgame.protocol import requests as r
from tests.server.party.cup.evening import DUEL, event
from tests.server.party.cup.twins import ARENA

MIXED = [DUEL, ARENA, event("plump"), event("guess")]
ARENAS = [ARENA] * 3


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_an_outage_of_any_length_at_any_point_changes_no_points_and_no_title(evening, seed):
    chance, guests = random.Random(seed), 4 + seed % 3
    calm = evening(MIXED, ARENA, guests=guests, seed=seed)
    expected, length = calm.outcome(), calm.lan.now - calm.began
    assert len(expected.champion) == 1 and len(set(expected.points.values())) > 1
    for number in range(8):
        twin = evening(MIXED, ARENA, guests=guests, seed=seed)
        at, seconds = (number + chance.random()) / 8 * length, chance.choice([3, 4, 6, 35, 200])
        twin.run(at)
        kind = chance.choice([twin.outage, twin.outage, twin.kill])
        kind(seconds)
        assert twin.outcome() == expected, (kind.__name__, at, seconds)


@pytest.mark.parametrize("tick", [25, 150])
@pytest.mark.parametrize("kind", ["outage", "kill"])
def test_nor_does_one_at_any_moment_of_the_finals_last_round(evening, kind, tick):
    calm, twin = evening([DUEL], ARENA), evening([DUEL], ARENA)
    twin.reach("playing", 2)
    twin.reach_tick(tick)
    getattr(twin, kind)(20)
    assert twin.outcome() == calm.outcome()


def walk_off(night, name, chance):
    # These guests crash on purpose, so one who stopped in the middle of a round would only live longer.
    night.until(lambda: night.cup.phase != "playing")
    night.idle.add(name)
    night.run(chance.choice([15, 40, 1000]))
    night.idle.clear()
    night.people[name].send(r.SitOut(False))


def change_to_telnet(night, name, chance):
    night.come(name, silence_seconds=None)
    night.run(chance.choice([15, 40, 1000]))
    night.come(name)


def take_a_second_name(night, name, chance):
    night.people.pop(name).send(r.Logout())
    night.run(chance.choice([1, 30]))
    night.skill_of["Q9"] = name
    night.come("Q9")


def sit_out(night, name, chance):
    night.people[name].send(r.SitOut())
    night.run(chance.choice([15, 40]))
    night.people[name].send(r.SitOut(False))


def leave_the_match(night, name, chance):
    night.people[name].send(r.Leave())


def arrive_late(night, name, chance):
    night.come(name)


def take_a_break(night, name, chance):
    night.owner.do(r.TakeBreak())
    night.run(5)
    night.owner.do(r.TakeBreak(False))


def order(make):
    def give(night, name, chance):
        night.owner.send(make(night.owner.room.name if night.owner.room else "tron"))

    return give


GUESTS = [walk_off, change_to_telnet, take_a_second_name, sit_out, leave_the_match, arrive_late]
DESK = {
    "stop": order(r.StopMatch),
    "void": order(lambda room: r.StopMatch(room, void=True)),
    "finish": order(lambda _: r.FinishEvent(confirm=True)),
    "replay": order(lambda _: r.ReplayEvent(confirm=True)),
    "sit out a rival": order(lambda _: r.SitOutGuest("P1")),
    "break": take_a_break,
}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_no_detour_raises_ones_own_points_or_place(evening, seed):
    chance, calm = random.Random(seed), evening(ARENAS, ARENA, seed=seed)
    expected, length = calm.outcome(), calm.lan.now - calm.began
    for label, detour in [*((detour.__name__, detour) for detour in GUESTS), *DESK.items()]:
        name = "P0" if label in DESK else chance.choice(calm.names[1:])
        twin = evening(ARENAS, ARENA, seed=seed, late=[name] if detour is arrive_late else [])
        twin.run(at := chance.uniform(0.05, 0.95) * length)
        detour(twin, name, chance)
        got, names = twin.outcome(), (name, "Q9")
        assert sum(got.points.get(each, 0) for each in names) <= expected.points[name], (label, name, at)
        assert min(got.places.get(each, 99) for each in names) >= expected.places[name], (label, name, at)
        assert name in expected.champion or not set(names) & set(got.champion), (label, name, at)
