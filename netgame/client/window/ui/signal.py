"""The link light: three bars, of which a worse link fills fewer, and in a more alarming colour."""

from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.canvas import Canvas
from netgame.protocol.signal import BAD, FAIR

WIDTH = 16
_LOOKS = {FAIR: (2, theme.GOLD), BAD: (1, theme.BAD)}


def light(canvas: Canvas, box: Box, grade: str) -> None:
    filled, colour = _LOOKS.get(grade, (3, theme.GOOD))
    unlit = theme.mix(theme.EDGE, colour, 0.3)
    for number, column in enumerate(box.middle(WIDTH, 13).columns(3, 2), 1):
        canvas.fill(column.cut_bottom(1 + 4 * number)[0], colour if number <= filled else unlit)


def warn(canvas: Canvas, row: Box, grade: str) -> Box:
    """Draw a link's light at the end of someone's row, unless it is good, and return the rest of the row."""
    if grade not in _LOOKS:
        return row
    box, rest = row.cut_right(WIDTH, 4)
    light(canvas, box, grade)
    return rest
