"""Sending what has changed gives the very updates that were meant."""

import random

import pytest
from msgspec.structs import replace

from netgame.protocol import ProtocolError, changes, frames, requests, updates
from netgame.protocol.rows import CupRow, EventInfo, Standing, TableInfo
from tests.server.rig import make_rig, rig  # noqa: F401


def over_the_wire(update):
    (read,) = frames.update_reader().feed(frames.encode(update))
    return read


def any_cup(chance):
    names = chance.sample("abcdefgh", chance.randrange(8))
    return updates.Cup(
        phase=chance.choice(["briefing", "playing"]),
        seconds=chance.choice([None, 3.5]),
        events=[EventInfo("kurve", {"rounds": chance.randrange(2)}, "on")],
        tables=[TableInfo(name, names[:2]) for name in names[2:4]],
        standings=[CupRow(name, 1, chance.randrange(2)) for name in names],
    )


def any_standings(chance):
    return updates.Standings([Standing(name, 0, 0, 0, 0) for name in chance.sample("abcdef", chance.randrange(6))])


def test_any_update_can_be_made_from_any_other():
    chance, sender, receiver = random.Random(1), changes.Sender(changes.KINDS), changes.Receiver()
    sent = [chance.choice([any_cup, any_standings])(chance) for _ in range(400)]
    wired = [over_the_wire(sender.shorten(update)) for update in sent]
    assert sum(isinstance(update, updates.Changes) for update in wired) == len(sent) - 2
    assert [receiver.whole(update) for update in wired] == sent


def test_only_what_differs_is_sent():
    old = updates.Cup(phase="playing", standings=[CupRow(name, 1, 0) for name in "abc"])
    new = replace(old, number=2, standings=[old.standings[0], CupRow("b", 1, 5), old.standings[2]])
    rows = {"standings": [new.standings[1]]}
    assert changes.between(old, new) == ({"standings": [1]}, {"standings": [1]}, {"number": 2} | rows)


def test_a_program_may_sort_the_list_that_it_is_handed():
    receiver, rows = changes.Receiver(), [Standing(name, 0, 0, 0, 0) for name in "ab"]
    receiver.whole(updates.Standings(handed := rows[:]))
    handed.reverse()
    assert receiver.whole(updates.Changes({"standings": [0]}, {}, of="standings")) == updates.Standings(rows[1:])


@pytest.mark.parametrize("fields", [{"standings.deep": 1}, {"phase": 7}])
def test_a_change_that_fits_nothing_is_a_protocol_error(fields):
    receiver = changes.Receiver()
    receiver.whole(updates.Cup())
    with pytest.raises(ProtocolError):
        receiver.whole(updates.Changes({}, {}, of="cup", fields=fields))


def test_true_asks_for_the_lists_alone_and_show_is_answered_whole(rig):  # noqa: F811
    raw = rig.raw()
    raw.send(requests.Login(1, "Ann", changes=True), requests.Create("plump"))
    rig.run(0.2)
    raw.send(requests.AddBot())
    rig.run(0.2)
    assert {change.of for change in raw.all(updates.Changes)} == set(changes.LISTS)
    assert len(raw.all(updates.Room)[-1].seats) == 2
    raw.send(requests.Show("rooms"))
    rig.run(0.1)
    assert [room.bots for room in raw.all(updates.Rooms)[-1].rooms] == [1]
