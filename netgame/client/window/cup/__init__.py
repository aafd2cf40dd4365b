"""A cup's phases as pictures, for guests and the projector alike."""

from collections.abc import Collection

from netgame.client.window.cup import cells, programme
from netgame.client.window.cup.briefing import draw_briefing
from netgame.client.window.cup.scene import Scene, present
from netgame.client.window.cup.seating import draw_seating
from netgame.client.window.cup.standings import draw_standings
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, RAISED, TEXT
from netgame.client.window.ui import Ui, qr, widgets
from netgame.games.table import counted
from netgame.protocol.codes import Phase

GO_ON: dict[str, str] = {Phase.GATHERING: "Begin", Phase.BRIEFING: "Start now", Phase.STANDINGS: "Go on"}
"""What the owner's `go_on` is called in each phase that has a wait."""
_SIDE = 330


def draw_phase(ui: Ui, box: Box, scene: Scene) -> None:
    """Any phase but the ceremony, which has no head above it."""
    cup = scene.cup
    if scene.left:
        ui.again(scene.left % 1 + 0.01)
    if cup.phase == Phase.BRIEFING or not cup.titled:
        draw_briefing(ui, box, scene)
        return
    side, box = box.cut_right(_SIDE, 12)
    if cup.phase == Phase.STANDINGS:
        card, side = side.cut_top(200, 12)
        programme.draw_next(ui, card, scene)
        draw_standings(ui, widgets.section(ui, "Cup points", box), cup.standings, scene.mine, scene.age)
    elif cup.phase == Phase.GATHERING:
        draw_arrivals(ui, box, present(cup), cup.wanted, scene.mine)
    else:
        draw_seating(ui, box, scene)
    if scene.phones:
        card, side = side.cut_bottom(340 if cup.phase == Phase.GATHERING else 214, 12)
        draw_phones(ui, card, scene.phones)
    programme.draw_programme(ui, side, cup)


def draw_phones(ui: Ui, box: Box, address: str) -> None:
    ui.panel(box)
    qr.card(ui, box.inset(12), address)


def draw_arrivals(ui: Ui, box: Box, names: list[str], wanted: int = 0, mine: Collection[str] = ()) -> None:
    aside = f"{len(names)} of {wanted}" if wanted else counted(len(names), "person", "people")
    inner = widgets.section(ui, "Who is here", box, aside)
    if not names:
        widgets.empty(ui, "Nobody yet.", inner)
    first, places = cells.cells(ui, inner, len(names), 200, 72, 72)
    for name, place in zip(names[first:], places, strict=False):
        ui.panel(place.inset(0, 4 if place.h > 40 else 1), RAISED, 10)
        colour = ACCENT if name in mine else TEXT
        cells.name(ui, name, place.inset(10, 0), cells.size_for(place.h - 3), colour, "centre", True)


def what_is_awaited(scene: Scene) -> str:
    cup = scene.cup
    if cup.phase == Phase.GATHERING:
        return f"It begins when {cup.wanted} are here" if cup.wanted else "It begins when the host says so"
    if cup.phase != Phase.BRIEFING:
        return ""
    return "Waiting for players" if scene.seconds is None else f"Starts in {scene.seconds} s, or when all are ready"
