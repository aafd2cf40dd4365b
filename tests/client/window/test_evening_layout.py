"""The evening's screens with the fewest and the most guests, and the longest names: no text leaves its box."""

import pytest
from msgspec import structs

from netgame import games
from netgame.protocol import requests
from netgame.protocol.rows import Standing
from netgame.protocol.updates import Standings
from tests.client.window.cups import end_event, made_up, own, start_cup, tell, together
from tests.client.window.desk import Desk
from tests.client.window.looks import NAMES
from tests.client.window.test_layout import check


@pytest.fixture
def desk(server):
    return Desk(server, NAMES[0])


def join(desk, **plan):
    desk.join(**plan)
    desk.guest.welcome = structs.replace(desk.guest.welcome, web=True, addresses=["192.168.178.200:20000"])
    return desk


@pytest.mark.slow
@pytest.mark.parametrize("count", [2, 32])
def test_the_projector_in_every_phase(desk, count):
    join(desk, projector=True, name="Wall")
    names = NAMES[:count]
    tell(desk, Standings([Standing(name, 900 - number // 2, 0, 0, 0) for number, name in enumerate(names)]))
    check(desk, f"wall-{count}-ranking")
    cups = {phase: made_up(phase, names) for phase in ("gathering", "playing", "standings", "ceremony")}
    cups |= {f"briefing-{game}": made_up("briefing", names, game) for game in games.NAMES}
    cups["final"] = made_up("briefing", names, "kurve", final=True)
    cups["ceremony-final"] = made_up("ceremony", names, "kurve", final=True)
    cups["ceremony-all-tied"] = made_up("ceremony", names, points=[10] * count)
    for label, cup in cups.items():
        tell(desk, cup)
        desk.server.advance(8 if cup.phase in ("standings", "ceremony") else 0)
        check(desk, f"wall-{count}-{label}")


@pytest.mark.slow
@pytest.mark.parametrize("count", [2, 32])
def test_the_owners_window_through_a_cup(desk, server, count):
    own(join(desk))
    wall = join(Desk(server), projector=True, name="Wall")
    for name in NAMES[1 : count - 1 if count > 2 else count]:
        server.client(name)
    together([desk], 8)
    check(desk, f"owner-{count}-lobby")
    for label, keys in {"desk": "f2", "next": "n", "options": "o", "own": "escape escape down down e"}.items():
        desk.press(*keys.split())
        check(desk, f"owner-{count}-{label}")
    start_cup(desk, "kurve rounds=3 teams=4 powerups=true, millebornes", "tron")
    desk.app.visit.send(*(requests.AddSeat(f"{NAMES[31][:19]}{n}") for n in range(5 if count == 2 else 1)))
    desk.run(0.3)
    check(desk, f"owner-{count}-briefing")
    wall.wait(lambda: wall.guest.room, 3)
    check(wall, f"wall-{count}-teams")
    end_event(desk)
    together([desk, wall], 4)
    check(desk, f"owner-{count}-standings")
    desk.press("g")
    desk.run(0.3)
    check(desk, f"owner-{count}-briefing-tables")
    desk.app.visit.send(requests.GoOn())
    for _ in range(4):
        together([desk, wall], 0.5)
    check(wall, f"wall-{count}-tables")
    desk.app.visit.send(requests.StopMatch(desk.guest.room.name))
    together([desk, wall], 0.5)
    check(desk, f"owner-{count}-result")
    desk.app.visit.send(requests.Announce("W" * 150 if count > 2 else "The pizza is here!"), requests.TakeBreak())
    together([desk, wall], 0.5)
    check(wall, f"wall-{count}-break")
    desk.press("f2")
    check(desk, f"owner-{count}-desk-in-a-break")
    together([desk], 20)
    check(desk, f"owner-{count}-desk-in-a-cup")
