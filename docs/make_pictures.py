"""Makes the README's pictures again, from the real window on a real server: python -m docs.make_pictures"""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from unittest.mock import patch

from netgame import testing
from netgame.client.bots.autopilot import Autopilot
from netgame.client.guest import Guest
from netgame.client.window.cup.ceremony import CROWNED, podium_age
from netgame.client.window.visit import Visit
from netgame.games.options import Value
from netgame.present.model import Ceremony
from netgame.protocol import requests
from tests.client.window.desk import Desk
from tests.client.window.sofa import ANIMALS, Sofa

FOLDER = Path(__file__).parent / "pictures"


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


def _has_a_call_in_a_full_round(sofa: Sofa) -> bool:
    guest, now = sofa.wall.guest, sofa.server._clock()
    called = any(now - at < 0.3 and each.kind in ("trap", "streak") for at, each in guest.highlights)
    return called and _well_into_a_round(8)(guest)


def make_evening() -> None:
    """Picture the projector in a round and at the end of a short cup that twelve bots play."""
    address = "192.168.1.20:2709"
    with testing.Server(seed=3) as server, patch.multiple(Visit, address=address, phones=f"http://{address}/"):
        sofa = Sofa(server, ANIMALS[:12], "normal")
        sofa.start_cup("kurve rounds=4, plump cards=4 deals=down pace=0, tron rounds=2 speed=200, final kurve rounds=2")
        sofa.until(lambda: _has_a_call_in_a_full_round(sofa), most=20_000)
        sofa.wall.app.screenshot(str(FOLDER / "projector.png"))
        sofa.until(lambda: isinstance(sofa.screen, Ceremony), most=50_000)
        sofa.until(lambda: podium_age(sofa.screen, server._clock()) > CROWNED + 2)
        sofa.wall.app.screenshot(str(FOLDER / "evening.png"))


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    FOLDER.mkdir(exist_ok=True)
    for name in MOMENTS:
        make(name)
    make_evening()
