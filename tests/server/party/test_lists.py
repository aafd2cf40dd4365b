"""The lobby's lists stay right, and cheap in a crowd."""

import random

import pytest

from netgame.client.lists import Lists
from netgame.protocol import changes, frames, updates
from netgame.protocol import requests as r
from tests.server.party.harness import QUICK, win

KINDS = {"rooms": updates.Rooms, "players": updates.Players, "standings": updates.Standings}


def lists_of(person):
    lists = Lists()
    newest = {type(whole): whole for update in person.inbox for whole in lists.whole(update)}
    return {name: getattr(newest[kind], name) for name, kind in KINDS.items()}


def truth(person):
    return {name: person.ask(name) for name in KINDS}


def test_any_list_can_be_made_from_any_other():
    chance = random.Random(1)
    for _ in range(500):
        old, new = (chance.sample(range(9), chance.randrange(9)) for _ in range(2))
        drop, at = changes.compare(old, new)
        assert changes.apply(old, drop, at, [new[place] for place in at]) == new


def test_only_the_rows_that_differ_are_sent():
    assert changes.compare("abcdef", "abXdeYf") == ([2], [2, 5])


@pytest.mark.parametrize("takes_changes", [True, False])
def test_lists_are_right_whenever_a_guest_logs_in_or_asks(lan, takes_changes):
    chance, readers, judge = random.Random(1), [], lan.login("Judge")
    for number in range(12):
        ann, bo = lan.room("tictactoe", f"Ann{number % 5}", f"Bo{number % 3}", **QUICK)
        readers.append(lan.login(f"Reader{number}", changes=takes_changes))
        win(ann, bo)
        chance.choice(readers).ask(chance.choice(list(KINDS)))
        for person in ann, bo:
            lan.wait(chance.choice([0.01, 0.5]))
            person.do(r.Logout())
        lan.wait(1)
        assert [lists_of(reader) for reader in readers] == [truth(judge)] * len(readers)
    assert bool(readers[0].all(updates.Changes)) == takes_changes


def test_a_program_may_sort_the_list_that_it_is_handed():
    lists, rows = Lists(), [updates.Standing(name, 0, 0, 0, 0) for name in "ab"]
    lists.whole(updates.Standings(handed := rows[:]))
    handed.reverse()
    assert lists.whole(updates.Changes({"standings": [0]}, {})) == [updates.Standings(rows[1:])]


@pytest.mark.parametrize(("takes_changes", "lag"), [(True, 3), (False, 45)])
def test_200_idle_guests_cost_under_a_megabit_and_all_get_their_lists(lan, takes_changes, lag):
    guests = [lan.login(f"Guest{number}", changes=takes_changes) for number in range(200)]
    busy, before = guests[:10], [len(guest.inbox) for guest in guests]
    for number in range(40):
        busy[number % 10].do(r.Leave() if busy[number % 10].room else r.Create("plump"))
        lan.wait(0.5, ticks=5)
    sent = sum(len(frames.encode(u)) for guest, n in zip(guests, before, strict=True) for u in guest.inbox[n:])
    assert sent * 8 / 20 < 1e6
    busy[0].do(r.Create("guess"))
    lan.wait(lag, ticks=10 * lag)
    assert [lists_of(guest) for guest in guests[10::19]] == [truth(busy[1])] * 10


def test_guests_who_have_the_same_list_share_the_work_of_its_change(lan, monkeypatch):
    ann, bo = lan.room("tictactoe", "Ann", "Bo", **QUICK)
    readers = [lan.login(f"Reader{number}", changes=True) for number in range(20)]
    lan.wait(1)
    compared, compare = [], changes.compare
    monkeypatch.setattr(changes, "compare", lambda old, new: (compared.append(new), compare(old, new))[1])
    win(ann, bo)
    lan.wait(1)
    assert all(lists_of(reader)["standings"] == ann.ask("standings") != [] for reader in readers)
    assert sum(isinstance(rows[0], updates.Standing) for rows in compared) == 1
