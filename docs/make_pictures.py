"""Makes the README's pictures again, from the real window on a real server: python -m docs.make_pictures"""

import os
from collections.abc import Callable, Mapping
from pathlib import Path

from netgame import testing
from netgame.client.bots.autopilot import Autopilot
from netgame.client.guest import Guest
from netgame.games.options import Value
from netgame.protocol import requests
from netgame.protocol.codes import Phase
from tests.client.window.cups import own, start_cup, together
from tests.client.window.desk import Desk

FOLDER = Path(__file__).parent / "pictures"
_ANIMALS = ("Lynx", "Heron", "Badger", "Moth", "Fox", "Otter", "Wren", "Ibex", "Puffin", "Newt", "Stoat", "Yak")


def _well_into_a_round(seconds: float) -> Callable[[Guest], bool]:
    return lambda guest: bool(
        guest.arena
        and guest.scoreboard
        and guest.scoreboard.round > 2
        and guest.arena.tick > seconds * 60
        and len(guest.arena.heads) > 3
        and guest.history[-1].key.epoch == 0
    )


def _my_turn_when(condition: Callable[[Mapping], object]) -> Callable[[Guest], bool]:
    return lambda guest: bool(guest.my_turn and guest.table and not guest.table.hold and condition(guest.table.view))


MOMENTS: dict[str, tuple[int, dict[str, Value], Callable[[Guest], bool]]] = {
    "kurve": (7, {"powerups": True}, _well_into_a_round(14)),
    "tron": (7, {}, _well_into_a_round(22)),
    "plump": (3, {}, _my_turn_when(lambda view: len(view["sheet"]) > 2 and len(view["trick"]) > 1)),
    "millebornes": (
        3,
        {},
        _my_turn_when(lambda view: max(car["km"] for car in view["cars"]) > 300 and {"75", "100"} & {*view["legal"]}),
    ),
    "tictactoe": (1, {}, _my_turn_when(lambda view: view["board"].count("") < 6)),
    "guess": (0, {}, _my_turn_when(lambda view: view["tries"] > 2)),
}


def make(game: str) -> None:
    bots, options, is_the_moment = MOMENTS[game]
    with testing.Server(seed=3) as server:
        opening = [requests.Create(game, options), *[requests.AddBot()] * bots, *[requests.Start()] * bool(bots)]
        desk = Desk(server, "Player").join(private=True, opening=opening)
        desk.app.settings.muted, desk.app.settings.volume = False, 0
        pilot = Autopilot(desk.guest, "normal", 1)
        while not is_the_moment(desk.guest):
            if desk.guest.finished:
                raise SystemExit(f"The {game} match ended before its picture. Try another seed.")
            pilot.step()
            server.advance(1 / 60)
            desk.app.visit.read()
            desk.app.screen._live.refresh(server._clock())
        if bots < 7:
            desk.run(1)
            desk.press("7" if game == "tictactoe" else "right")
        desk.app.screenshot(str(FOLDER / f"{game}.png"))


def make_evening() -> None:
    """The projector at the end of a short cup that twelve bots have played."""
    with testing.Server(seed=3) as server:
        host, wall = own(Desk(server, _ANIMALS[0]).join()), Desk(server).join(projector=True)
        wall.app.settings.muted, wall.app.settings.volume = False, 0
        guests = [host.guest, *(server.client(name)._guest for name in _ANIMALS[1:])]
        pilots = [Autopilot(guest, "easy", seed) for seed, guest in enumerate(guests)]
        start_cup(
            host, "kurve rounds=3 speed=200, plump cards=4 deals=down pace=0, tron rounds=3 speed=200", "kurve rounds=3"
        )
        while not (wall.guest.cup and wall.guest.cup.phase == Phase.CEREMONY):
            for pilot in pilots:
                pilot.guest.take_news()
                pilot.step()
            server.advance(1 / 20)
            wall.app.visit.read()
        together([wall], 20)
        wall.guest.link.pings.usual = None  # On a supplied clock it is only the length of a step.
        wall.app.screenshot(str(FOLDER / "evening.png"))


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    FOLDER.mkdir(exist_ok=True)
    for name in MOMENTS:
        make(name)
    make_evening()
