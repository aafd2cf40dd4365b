"""The end of a cup: its champion, the podium, the awards, and where everyone came."""

from netgame.client.window.cup import cells, festive, podium, programme
from netgame.client.window.cup.scene import Scene
from netgame.client.window.cup.standings import draw_standings
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, GOLD, HUGE, LARGE, MUTED, SMALL, TEXT, mix
from netgame.client.window.ui import Ui, chrome, widgets
from netgame.games.table import join_names
from netgame.present.model import Ceremony, Row

CROWNED = podium.RISES[1] + podium.RISE_SECONDS
"""Seconds into the ceremony at which the champion is named."""
_SIDE = 286


def draw_ceremony(ui: Ui, cup: Ceremony, scene: Scene) -> None:
    """It takes the whole window."""
    sky = ui.whole.cut_bottom(chrome.FOOT, 0)[1]
    left, middle = chrome.body(ui).cut_left(_SIDE, 16)
    right, middle = middle.cut_right(_SIDE, 16)
    title, stand = middle.cut_top(170, 0)
    festive.glow(ui, sky, stand.at(0.5, 0.26))
    names = [title.inset(40, 0), stand.cut_bottom(stand.h * 0.58)[0]]
    festive.confetti(ui, sky.inset(0, 8), scene.age - CROWNED, names)
    _draw_title(ui, title, cup, scene)
    podium.draw_podium(ui, stand, cup.podium, scene.age)
    if scene.age < CROWNED:
        return
    rows = cup.main.rows
    left = left.cut_bottom(min(left.h, 50 + 42 * len(rows)))[0]
    draw_standings(ui, widgets.section(ui, cup.main.title, left, cup.main.aside), rows, scene.mine)
    awards = [(award, 68 + min(ui.height_of(award.aside, _SIDE - 28, SMALL), 41)) for award in cup.awards.rows[:4]]
    room = right.h - sum(height + 8 for _, height in awards)
    events, right = right.cut_bottom(min(50 + programme.ROW * len(cup.programme.rows), room))
    programme.draw_programme(ui, events, cup.programme)
    for award, height in reversed(awards):
        place, right = right.cut_bottom(height)
        _draw_award(ui, place, award)


def _draw_title(ui: Ui, box: Box, cup: Ceremony, scene: Scene) -> None:
    party, box = box.cut_top(34, 0)
    cells.name(ui, scene.party, party, BODY, mix(MUTED, TEXT, 0.4), "centre")
    if scene.age < CROWNED:
        ui.text("And the cup goes to…", box, LARGE, TEXT, "centre", True)
        return
    below, box = box.cut_bottom(36, 0)
    names, headline = join_names(cup.champions), cup.headline.title
    if not names or ui.measure(names, LARGE, True) > box.w:
        cells.name(ui, headline, box, LARGE, GOLD, "centre", True)
        return
    size = cells.fitting(ui, names, box.w, (HUGE * 1.4, HUGE, LARGE * 1.4, LARGE), True)
    ui.text(names, box, size, GOLD, "centre", True)
    cells.name(ui, headline.removeprefix(f"{names} "), below, LARGE, ACCENT, "centre", True)


def _draw_award(ui: Ui, box: Box, award: Row) -> None:
    ui.panel(box)
    ui.outline(box, mix(theme.PANEL, GOLD, 0.3), 1.5)
    title, rest = box.inset(14, 10).cut_top(20, 0)
    names, text = rest.cut_top(27, 0)
    star, title = title.cut_left(16, 5)
    ui.glyph("★", star.centre, SMALL, GOLD)
    ui.text(award.name, title, SMALL, GOLD, bold=True)
    cells.name(ui, award.note, names, BODY, TEXT, bold=True)
    ui.paragraph(award.aside, text, SMALL, MUTED)
