"""The trick in the middle of the felt, and the last one on request."""

from netgame.client.window.boards import table_parts as parts
from netgame.client.window.boards.hand import dimmed
from netgame.client.window.boards.plump import faces, marks
from netgame.client.window.boards.plump.layout import Layout
from netgame.client.window.boards.plump.moment import Moment, latest_event
from netgame.client.window.boards.state import TableState
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box, Point
from netgame.client.window.draw.theme import ACCENT, BODY, FELT, GOLD, LARGE, MUTED, SMALL, mix
from netgame.client.window.ui import Ui, widgets
from netgame.games.plump.view import PlumpView, Trick

_GATHER_SECONDS = 0.22


def draw_trick(ui: Ui, layout: Layout, table: TableState[PlumpView], moment: Moment, own_card_from: Box | None) -> None:
    for seat, slot in layout.slots.items():
        info, awaited = table.seat(seat), moment.phase == "playing" and parts.is_to_move(table, seat)
        ui.panel(slot.inset(1), mix(FELT, marks.HOLLOW, 0.5), slot.w * 0.08)
        ui.glyph(theme.SYMBOLS[info.colour], slot.centre, LARGE, mix(FELT, theme.PLAYERS[info.colour], 0.4))
        if awaited:
            ui.outline(slot.inset(1), mix(FELT, ACCENT, 0.7), 2, slot.w * 0.08)
    if not moment.plays:
        _gather(ui, layout, table, moment)
        return
    share = parts.progress(ui, table)
    winner = moment.winner if share == 1 else None
    for play in moment.plays:
        seat, slot = play["seat"], layout.slots[play["seat"]]
        if play is moment.plays[-1]:
            start = (own_card_from or layout.hand).centre if seat == layout.near else layout.seats[seat].at(0.25, 0.8)
            slot = Box.around(parts.between(start, slot.centre, share), slot.w, slot.h)
        _card(ui, slot, play["card"], moment.trump_card, None if winner is None else seat == winner)
        if seat == winner or (play is moment.plays[0] and (share == 1 or len(moment.plays) > 1)):
            words, colour = ("Takes it", GOLD) if seat == winner else ("Led", marks.ON_FELT)
            marks.tag(ui, words, (slot.centre[0], slot.bottom - 2), colour)


def _card(ui: Ui, box: Box, card: str, trump_card: str | None, won: bool | None) -> None:
    """Draw a card of the trick. `won` is None until the trick is decided."""
    picture = marks.face_under(trump_card, card, ui.px(box.w))
    if won:
        ui.panel(box.inset(-5), GOLD, box.w * 0.08 + 4)
    ui.image(dimmed(picture) if won is False else picture, box.centre)


def _gather(ui: Ui, layout: Layout, table: TableState[PlumpView], moment: Moment) -> None:
    """Slide the trick to the seat that took it, once its hold is over."""
    last, share = moment.view["last_trick"], (table.match.elapsed - table.update.hold) / _GATHER_SECONDS
    held = table.update.hold and latest_event(table) == "trick"
    if last is None or not held or not 0 <= share < 1 or table.match.room.paused:
        return
    ui.again()
    goal: Point = layout.seats[last["winner"]].centre
    for play in last["plays"]:
        slot = layout.slots[play["seat"]]
        picture = marks.face_under(last["trump_card"], play["card"], ui.px(slot.w))
        ui.image(picture, parts.between(slot.centre, goal, share**2))


def draw_last_trick(ui: Ui, over: Box, table: TableState[PlumpView], trick: Trick) -> None:
    plays = trick["plays"]
    inner = marks.dialog(ui, over, max(130 * len(plays) + 40, 420), 290)
    head, inner = inner.cut_top(34, 14)
    ui.text("Last trick", head, BODY, bold=True)
    ui.text(f"Deal {trick['deal'] + 1}", head, SMALL, MUTED, "right")
    for play, column in zip(plays, inner.middle(130 * len(plays), inner.h).columns(len(plays), 6), strict=True):
        won = play["seat"] == trick["winner"]
        place, below = column.cut_top(108 * faces.ASPECT, 20)
        _card(ui, place.middle(108, place.h), play["card"], trick["trump_card"], won or None)
        if won or play is plays[0]:
            marks.tag(ui, "Took it" if won else "Led", place.at(0.5, 1), GOLD if won else MUTED)
        info = table.seat(play["seat"])
        width = min(ui.measure(info.name, SMALL) + SMALL * 1.45, below.w)
        widgets.seat_name(ui, info, below.middle(width, 26), SMALL)
