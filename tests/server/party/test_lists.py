"""The lobby's lists stay right, and cheap in a crowd."""

import random

from netgame.protocol import changes, frames, updates
from netgame.protocol import requests as r
from tests.server.party.harness import QUICK, win

KINDS = {"rooms": updates.Rooms, "players": updates.Players, "standings": updates.Standings}


def lists_of(person):
    return {name: getattr(person.all(kind)[-1], name) for name, kind in KINDS.items()}


def truth(person):
    return {name: person.ask(name) for name in KINDS}


def test_lists_are_right_whenever_a_guest_logs_in_or_asks(lan):
    chance, readers, judge = random.Random(1), [], lan.login("Judge", lists=False)
    for number in range(12):
        ann, bo = lan.room("tictactoe", f"Ann{number % 5}", f"Bo{number % 3}", **QUICK)
        readers.append(lan.login(f"Reader{number}"))
        win(ann, bo)
        chance.choice(readers).ask(chance.choice(list(KINDS)))
        for person in ann, bo:
            lan.wait(chance.choice([0.01, 0.5]))
            person.do(r.Logout())
        lan.wait(1)
        assert [lists_of(reader) for reader in readers] == [truth(judge)] * len(readers)


def test_a_reader_who_saw_a_list_between_two_pushes_hears_that_it_has_changed_back(lan):
    reader, ann = lan.login("Reader"), lan.login("Ann")
    lan.wait(1)
    ann.do(r.Create("plump"))
    assert reader.ask("rooms")
    ann.do(r.Leave())
    lan.wait(1)
    assert lists_of(reader)["rooms"] == []


def test_100_idle_guests_cost_under_half_a_megabit_and_have_their_lists_within_a_second(lan):
    guests = [lan.login(f"Guest{number}") for number in range(100)]
    lan.wait(1)
    busy, idle, before = guests[:10], guests[-1], len(guests[-1].inbox)
    for number in range(20):
        busy[number % 10].do(r.Leave() if busy[number % 10].room else r.Create("plump"))
        lan.wait(0.5, ticks=5)
    sender = changes.Sender(True)
    sizes = [len(frames.encode(sender.shorten(update))) for update in idle.inbox]
    assert len(guests) * sum(sizes[before:]) * 8 / 10 < 0.5e6
    busy[0].do(r.Create("guess"))
    lan.wait(1)
    assert [lists_of(guest) for guest in guests[10::9]] == [truth(busy[1])] * 10
