"""The end of a cup: its champion, the podium, the awards, and where everyone came."""

from msgspec import structs

from netgame.client.window.cup import cells, festive, podium, programme
from netgame.client.window.cup.scene import Scene
from netgame.client.window.cup.standings import draw_standings
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, GOLD, HUGE, LARGE, MUTED, SMALL, TEXT, mix
from netgame.client.window.ui import Ui, chrome, widgets
from netgame.games.table import join_names
from netgame.protocol.codes import EventState
from netgame.protocol.updates import Award

CROWNED = podium.RISES[1] + podium.RISE_SECONDS
"""Seconds into the ceremony at which the champion is named."""
_SIDE = 286


def draw_ceremony(ui: Ui, scene: Scene) -> None:
    """It takes the whole window."""
    cup, sky = scene.cup, ui.whole.cut_bottom(chrome.FOOT, 0)[1]
    left, middle = chrome.body(ui).cut_left(_SIDE, 16)
    right, middle = middle.cut_right(_SIDE, 16)
    title, stand = middle.cut_top(170, 0)
    festive.glow(ui, sky, stand.at(0.5, 0.26))
    names = [title.inset(40, 0), stand.cut_bottom(stand.h * 0.58)[0]]
    festive.confetti(ui, sky.inset(0, 8), scene.age - CROWNED, names)
    _draw_title(ui, title, scene)
    final = next((event for event in cup.events if event.final and event.state == EventState.PLAYED), None)
    podium.draw_podium(ui, stand, cup.standings, scene.age, final)
    if scene.age < CROWNED:
        return
    rows = [structs.replace(row, gained=0, was=0) for row in cup.standings]
    left = left.cut_bottom(min(left.h, 50 + 42 * len(rows)))[0]
    draw_standings(ui, widgets.section(ui, "Points", left, "top by the final" if final else ""), rows, scene.mine)
    awards = [(award, 68 + min(ui.height_of(award.text, _SIDE - 28, SMALL), 41)) for award in cup.awards[:4]]
    room = right.h - sum(height + 8 for _, height in awards)
    events, right = right.cut_bottom(min(50 + programme.ROW * len(cup.events), room))
    programme.draw_programme(ui, events, cup)
    for award, height in reversed(awards):
        place, right = right.cut_bottom(height)
        _draw_award(ui, place, award)


def _draw_title(ui: Ui, box: Box, scene: Scene) -> None:
    champion = scene.cup.champion
    party, box = box.cut_top(34, 0)
    label, name = box.cut_top(36, 0)
    cells.name(ui, scene.party, party, BODY, mix(MUTED, TEXT, 0.4), "centre")
    if scene.age < CROWNED:
        ui.text("And the cup goes to…", name, LARGE, TEXT, "centre", True)
    elif not champion:
        ui.text("The cup has no champion", name, LARGE, TEXT, "centre", True)
    else:
        ui.text(" ".join("CHAMPIONS" if len(champion) > 1 else "CHAMPION"), label, BODY, ACCENT, "centre", True)
        text = join_names(champion)
        if len(champion) > 1 and ui.measure(text, LARGE, True) > name.w:
            text = f"{len(champion)} share the title"
        size = cells.fitting(ui, text, name.w, (HUGE * 1.4, HUGE, LARGE * 1.4, LARGE, BODY), True)
        ui.text(text, name, size, GOLD, "centre", True)


def _draw_award(ui: Ui, box: Box, award: Award) -> None:
    ui.panel(box)
    ui.outline(box, mix(theme.PANEL, GOLD, 0.3), 1.5)
    title, rest = box.inset(14, 10).cut_top(20, 0)
    names, text = rest.cut_top(27, 0)
    star, title = title.cut_left(16, 5)
    ui.glyph("★", star.centre, SMALL, GOLD)
    ui.text(award.title, title, SMALL, GOLD, bold=True)
    who = join_names(award.names)
    if len(award.names) > 1 and ui.measure(who, SMALL, True) > names.w:
        who = f"{ui.shorten(award.names[0], names.w - 120, SMALL, True)} and {len(award.names) - 1} more"
    cells.name(ui, who, names, BODY, TEXT, bold=True)
    ui.paragraph(award.text, text, SMALL, MUTED)
