"""Seeded evenings with arrivals, leavers, drops and crashes."""

import random

import pytest

from netgame import games
from netgame.games.events import party_event
from netgame.protocol import requests as r
from netgame.protocol.codes import Phase
from netgame.protocol.text import fold
from netgame.server.party.cup.draw import Meetings, draw
from netgame.server.party.effects import Stored
from netgame.store.cups import champion, cup_standings
from tests.server.party.cup.evening import SHORT, act, cup, event, gather, parts, points, reach, step


@pytest.mark.parametrize("name", games.NAMES)
def test_tables_are_even_and_seat_everyone_once_for_any_number(name):
    chance, each = random.Random(1), party_event(name, {})
    for people in range(1, 41):
        groups = [(f"p{number}",) for number in range(people)]
        drawn = draw(groups, each.table_sizes(people), each.game.max_players, Meetings(()), chance)
        sizes = [len(table) for table in drawn]
        assert sorted(group for table in drawn for group in table) == sorted(groups)
        assert max(sizes) - min(sizes) <= 1 and max(sizes) <= each.game.max_players
        assert sum(size < each.game.min_players for size in sizes) == (
            people == 1 or (each.game.duel and people % 2)
        ) * (each.game.min_players > 1)


def test_keyboards_stay_together_and_no_arena_is_overfull():
    chance, kurve = random.Random(1), party_event("kurve", {})
    for _ in range(200):
        groups = [
            tuple(f"{n}-{k}" for k in range(chance.choice([1, 1, 2, 6, 6]))) for n in range(chance.randint(1, 25))
        ]
        drawn = draw(groups, kurve.table_sizes(sum(map(len, groups))), 32, Meetings(()), chance)
        assert sorted(group for table in drawn for group in table) == sorted(groups)
        assert all(0 < sum(map(len, table)) <= 32 for table in drawn)


def check(lan, people, was_playing):
    seats = [seat.key for room in lan.rooms.values() for seat in room.seating.everyone if seat.owner]
    assert len(seats) == len(set(seats))
    for room in lan.rooms.values():
        assert all(member.room == room.id for member in room.members)
    online = [person for person in people if not person.closed]
    for person in online:
        assert (person.room.id if person.room else 0) == lan.players[fold(person.name)].room
    now = cup(online[0])
    if now.phase == Phase.PLAYING and not was_playing and not now.events[now.number - 1].final:
        sizes = [len(table.names) for table in now.tables]
        seated = {name for table in now.tables for name in table.names}
        assert max(sizes) - min(sizes) <= 1 and len(seated) == sum(sizes)
        assert {person.name for person in online if not person.out and parts(person)[person.name] != "idle"} <= seated
    return now.phase == Phase.PLAYING


def disturb(lan, chance, people):
    online, luck = [person for person in people if not person.closed], chance.random()
    person = chance.choice(online)
    if luck < 0.25:
        people.append(lan.login(f"N{len(people)}", address=f"10.0.1.{len(people) % 250}", lists=False))
        people[-1].out = False
    elif luck < 0.45 and len(online) > 1:
        person.drop()
    elif luck < 0.55 and len(online) > 1:
        person.send(r.Logout())
        person.code = ""
    elif luck < 0.65 and len(online) > 2 and person is not online[0]:
        person.out = person.send(r.SitOut(not person.out)) is None and not person.out
    elif luck < 0.7 and person.room and person.room.state == "playing":
        person.send(r.Leave())
    elif gone := [each for each in people if each.closed and each.code]:
        old = chance.choice(gone)
        people[people.index(old)] = back = old.rejoin()
        back.out = old.out


@pytest.mark.parametrize(
    "guests", [pytest.param(n, marks=() if n in (*range(2, 8), 13, 40) else pytest.mark.slow) for n in range(2, 41)]
)
def test_every_evening_comes_to_an_end(make_lan, guests):
    """Each game is played by every third number of guests, and is the final for every sixth."""
    chance, lan, names = random.Random(guests), make_lan(seed=guests), list(SHORT)
    people = gather(lan, guests)
    for person in people:
        person.out = False
    first, second = names[guests % 6], names[(guests + 3) % 6]
    people[0].do(r.StartCup([event(first), event(second)], event(names[(guests + 1) % 6])))
    playing, disturbances = False, 12
    for _ in range(4000):
        if disturbances and chance.random() < 0.15:
            disturb(lan, chance, people)
            disturbances -= 1
        step(lan, people)
        playing = check(lan, people, playing)
        end = cup(next(person for person in people if not person.closed))
        if end.missing and (not disturbances or chance.random() < 0.1):
            next(person for person in people if not person.closed).do(r.Own(lan.party.owner_key), r.GoOn())
        if end.phase == Phase.CEREMONY:
            break
    assert end.champion and [info.state for info in end.events[:2]] == ["played"] * 2
    assert all(0 <= row.points <= 20 for row in end.standings)
    assert not lan.rooms and not lan.store.load().running
    assert champion(lan.store.load().cups[0]) == end.champion


@pytest.mark.parametrize("seed", range(4))
def test_a_crash_between_any_two_writes_loses_nothing_that_was_shown(make_lan, seed):
    chance, lan = random.Random(seed), make_lan(seed=seed)
    people = gather(lan, 5)
    people[0].do(r.StartCup([event("plump"), event("tictactoe"), event("guess")], event("tictactoe")))
    lan.holding = (Stored,)
    for _ in range(3000):
        for person in people:
            act(person)
        lan.tick(1)
        lan.run_jobs(chance.choice([0, 1, 2, 5, 100]))
        shown = max(map(cup, people), key=lambda each: sum(info.state == "played" for info in each.events))
        if chance.random() < (0.2 if lan.jobs else 0.02) or shown.phase == Phase.CEREMONY:
            lan.holding = ()
            lan.restart()
            people = [person.rejoin() for person in people]
            lan.tick(0.5)
            lan.holding = (Stored,)
            (stored,) = lan.store.load().cups
            if len(stored.played) == sum(info.state == "played" for info in shown.events):
                assert points(people[0]) == {row.name: row.points for row in shown.standings}
            else:
                assert len(stored.played) > sum(info.state == "played" for info in shown.events)
            if shown.phase == Phase.CEREMONY:
                assert cup(people[0]).champion == shown.champion
                break
    lan.holding = ()
    lan.run_jobs()
    reach(lan, people, Phase.CEREMONY)
    (stored,) = lan.store.load().cups
    # Every match that was finished belongs to the cup, and none was played twice.
    assert sorted(table.match for each in stored.events for table in each.tables) == sorted(
        x.id for x in lan.store.results()
    )
    assert len(cup_standings(stored)) == 5 and not lan.rooms and not lan.store.load().running
