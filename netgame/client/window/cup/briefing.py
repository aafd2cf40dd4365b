"""Before an event: what it is, and how it is played."""

from netgame import games
from netgame.client.window.cup import cells, programme
from netgame.client.window.cup.scene import Scene
from netgame.client.window.cup.seating import draw_seating
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import BODY, HUGE, LARGE, MUTED, SMALL, TEXT
from netgame.client.window.rules import draw_in_short
from netgame.client.window.ui import Ui, widgets
from netgame.present.model import Briefing

_KEYS = 46


def draw_briefing(ui: Ui, box: Box, cup: Briefing, scene: Scene) -> None:
    box, tables = box.cut_left(540, 12)
    draw_seating(ui, tables, cup, scene.mine)
    event = cup.event
    ui.panel(box)
    top, rest = box.inset(16).cut_top(132, 14)
    art, words = top.cut_left(232, 16)
    programme.picture(ui, art, event.game)
    title, words = words.cut_top(72, 0)
    text = event.name
    size = cells.fitting(ui, text, title.w, (HUGE, LARGE * 1.2, LARGE, BODY), True)
    ui.text(text, title, size, theme.GOLD if event.aside else TEXT, bold=True)
    lines: list[str] = []
    for fact in cup.facts:
        if lines and ui.measure(f"{lines[-1]} · {fact}", SMALL) <= words.w:
            lines[-1] += f" · {fact}"
        elif ui.measure(fact, SMALL) <= words.w:
            lines.append(fact)
    for line, row in zip(lines, words.rows(3, 0), strict=False):
        ui.text(line, row, SMALL, MUTED)
    if scene.keys:
        rest = _draw_keys(ui, rest, scene)
    if scene.stage and event.game in games.NAMES:
        draw_in_short(ui, rest, games.load(event.game), scene.stage.rules, scene.controls)


def _draw_keys(ui: Ui, box: Box, scene: Scene) -> Box:
    """Returns the room below."""
    columns = 1 if len(scene.keys) < 3 else 2
    count = -(-len(scene.keys) // columns)
    area, rest = box.cut_top(count * (_KEYS + 6) - 6, 14)
    places = [place for row in area.rows(count, 6) for place in row.columns(columns, 6)]
    for (seat, keys), place in zip(scene.keys, places, strict=False):
        ui.panel(place, theme.RAISED, 10)
        line = place.inset(10, 7)
        for key in reversed(keys):
            cap, line = line.cut_right(max(ui.measure(key, SMALL, True) + 10, line.h if columns == 1 else 24), 4)
            ui.panel(cap, TEXT, 6)
            ui.text(key, cap, BODY if len(key) == 1 else SMALL, theme.GROUND, "centre", True)
        if columns == 1:
            words = f"is in team {theme.TEAMS[seat.team]}, and steers with" if seat.team else "steers with"
            label, line = line.cut_right(ui.measure(words, SMALL) + 8)
            ui.text(words, label, SMALL, MUTED)
        widgets.seat_name(ui, seat, line, BODY if columns == 1 else SMALL, bold=True)
    return rest
