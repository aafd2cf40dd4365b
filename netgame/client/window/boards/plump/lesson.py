"""The pictures on the first page of Plump's rules."""

from netgame.client.window.boards.plump import faces
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.canvas import Canvas


def _trick(canvas: Canvas, box: Box, cards: tuple[str, ...], winner: int) -> None:
    for number, (card, place) in enumerate(zip(cards, box.columns(len(cards), box.w * 0.03), strict=True)):
        place = place.moved(0, box.h * (-0.08 if number == winner else 0.08)).fit(1 / faces.ASPECT)
        if number == winner:
            canvas.panel(place.inset(-box.h * 0.03), theme.GOLD, place.w * 0.12)
        canvas.image(faces.face(card, canvas.px(place.w)), place.centre)


def _line(canvas: Canvas, row: Box, told: str, points: str, colour: theme.Colour) -> None:
    canvas.panel(row, theme.RAISED, row.h / 4)
    canvas.glyph(told, row.at(0.36, 0.5), row.h * 0.36, theme.TEXT)
    canvas.glyph(points, row.at(0.85, 0.5), row.h * 0.6, colour, bold=True)


def illustrate(canvas: Canvas, box: Box, name: str) -> None:
    if name == "trick":
        _trick(canvas, box, ("9H", "KH", "AC", "4H"), 1)
    elif name == "trump":
        _trick(canvas, box, ("9H", "KH", "2S", "AH"), 2)
        canvas.glyph("♠ is trump", box.at(0.5, 0.98), box.h * 0.14, theme.GOLD, bold=True)
    elif name == "bid":
        hand, bubble = box.cut_left(box.w * 0.56, box.w * 0.05)
        width = hand.w * 0.56
        for number, card in enumerate(("5D", "KS", "AS")):
            canvas.image(faces.face(card, canvas.px(width)), hand.at(0.28 + 0.22 * number, 0.5))
        bubble = bubble.middle(bubble.w, box.h * 0.42)
        canvas.panel(bubble, theme.ACCENT, bubble.h / 3)
        canvas.glyph("Bid 2", bubble.centre, bubble.h * 0.52, theme.GROUND, bold=True)
    else:
        exact, missed = box.rows(2, box.h * 0.08)
        _line(canvas, exact, "bid 2, took 2", "✔", theme.GOOD)
        _line(canvas, missed, "bid 2, took 3", "✖", theme.BAD)
