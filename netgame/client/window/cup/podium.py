"""The first three places, with everyone who shares them."""

from collections.abc import Sequence

from netgame.client.window.cup import cells, festive
from netgame.client.window.cup.standings import MEDALS, eased
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import BODY, HUGE, LARGE, MUTED, SMALL, TEXT
from netgame.client.window.ui import Ui
from netgame.present.model import Step

RISES = {3: 0.5, 2: 1.7, 1: 3.2}
"""When each step begins to rise."""
RISE_SECONDS = 0.7
_HEIGHTS = {1: 0.4, 2: 0.3, 3: 0.22}
_TROPHY = 210


def draw_podium(ui: Ui, box: Box, steps: Sequence[Step], age: float = 1e6) -> None:
    """A place that nobody has is a low step."""
    second, rest = box.cut_left(box.w * 0.31, 0)
    third, first = rest.cut_right(box.w * 0.31, 0)
    for each, column in zip(steps, (first, second, third), strict=True):
        place, sharers, caption = each.place, each.names, each.caption
        risen = eased(ui, age, RISES[place], RISE_SECONDS)
        height = max(column.h * _HEIGHTS[place], 92) if sharers else 16 * (5 - place)
        step, above = column.cut_bottom(20 + (height - 20) * risen, 6)
        festive.step(ui, step, MEDALS[place - 1] if sharers else theme.EDGE, height)
        if risen < 1 or not sharers:
            continue
        size = HUGE * 1.4 if height >= 180 else HUGE if height >= 112 else LARGE * 1.2
        below = 26 if caption else 0
        number, words = step.moved(0, 5).middle(step.w, size * 1.1 + below).cut_top(size * 1.1, 0)
        ui.text(str(place), number, size, theme.INK, "centre", True)
        ui.text(caption, words, BODY, theme.INK, "centre", True)
        _draw_names(ui, above.inset(4, 0), each, place == 1)


def _draw_names(ui: Ui, box: Box, step: Step, won: bool) -> None:
    names, faces = step.names, dict(zip(step.names, step.colours, strict=False))
    room = box.h - (_TROPHY * 0.3 if won else 0)
    fitting = max(int(room / cells.LEAST_ROW), 2)
    more = f"and {len(names) - fitting + 1} more" if len(names) > fitting else ""
    lines = [*names[: fitting - 1], more] if more else names
    area, above = box.cut_bottom(min(room, len(lines) * (44 if len(lines) < 3 else 30)), 4)
    for text, line in zip(lines, area.rows(len(lines), 0), strict=True):
        if text is more:
            ui.text(more, line, SMALL, MUTED, "centre")
        elif (face := faces.get(text)) is None:
            cells.name(ui, text, line, cells.size_for(line.h), TEXT, "centre", True)
        else:
            cells.name(
                ui,
                f"{theme.SYMBOLS[face]} {text}",
                line,
                cells.size_for(line.h),
                theme.mix(theme.PLAYERS[face], TEXT, 0.45),
                "centre",
                True,
            )
    if won:
        festive.trophy(ui, above.cut_bottom(min(above.h, _TROPHY))[0])
