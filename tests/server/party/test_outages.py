"""When everyone goes at once, no bot plays for anyone."""

import pytest

from netgame.protocol import requests as r
from tests.server.party.harness import QUICK
from tests.server.party.test_arenas import arena, go


def pinging_table(lan, game="plump", **options):
    """Three who are dropped after 5 s of silence. The one to move was heard first."""
    people = [lan.login(name, silence_seconds=5) for name in ("Ann", "Bo", "Cy")]
    people[0].do(r.Create(game, options))
    for person in people[1:]:
        person.do(r.Join(people[0].room.name))
    people[0].do(r.Start())
    people.sort(key=lambda person: not person.legal)
    for person in people:
        person.do(r.Ping())
        lan.wait(0.4)
    return people


def test_seven_seconds_of_silence_from_everyone_is_a_pause_and_all_get_time_to_come_back(lan):
    mover, second, third = pinging_table(lan, turn_seconds=20, **QUICK)
    lan.wait(7, ticks=70)
    assert mover.closed and third.closed
    second = second.rejoin()
    lan.wait(29)
    assert second.table.step == 0 and mover.name in second.notices("pause")[0]
    (clock,) = mover.rejoin().table.clocks
    assert clock.left > 14


def test_the_silence_of_one_is_still_a_drop(lan):
    _, *others = pinging_table(lan, **QUICK)
    for _ in range(5):
        for person in others:
            person.do(r.Ping())
        lan.wait(1)
    assert others[0].table.step == 1


def test_after_a_restart_a_bot_plays_only_for_those_who_have_had_thirty_seconds(lan):
    _mover, second, _ = pinging_table(lan, **QUICK)
    lan.restart()
    lan.wait(100)
    second = second.rejoin()
    lan.wait(29)
    assert (second.table.step, second.room.host) == (0, "Ann")
    lan.wait(2)
    assert second.table.step > 0


def test_someone_who_went_long_before_is_not_waited_for(lan):
    ann, bo = lan.room("kurve", "Ann", "Bo")
    bo.drop()
    lan.wait(20)
    ann.drop()
    assert ann.rejoin().room.starts_in == 2


@pytest.mark.parametrize("returns", [True, False])
def test_an_arena_waits_after_a_restart_until_all_are_back_or_the_time_is_up(lan, returns):
    ann, bo = lan.room("kurve", "Ann", "Bo")
    go(lan, ann)
    lan.restart()
    ann = ann.rejoin()
    lan.tick()
    tick = arena(ann).tick
    lan.wait(20)
    assert arena(ann).tick == tick
    if returns:
        bo.rejoin()
        assert ann.room.starts_in == 2
    lan.wait(3 if returns else 11)
    assert arena(ann).tick > tick
