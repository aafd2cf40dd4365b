"""What lies round the felt: the seats, the trump and the deal's number."""

from netgame.client.window.boards import table_parts as parts
from netgame.client.window.boards.plump import faces, marks
from netgame.client.window.boards.plump.layout import PLATE, STRIP, Layout
from netgame.client.window.boards.plump.moment import Moment
from netgame.client.window.boards.state import TableState
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import BAD, BODY, GOLD, GOOD, LARGE, SMALL, TEXT, Colour, mix
from netgame.client.window.ui import Ui
from netgame.games.plump.view import PlumpView
from netgame.games.table import counted

_TALLY = 100


def draw_seats(ui: Ui, layout: Layout, table: TableState[PlumpView], moment: Moment) -> None:
    for seat, box in layout.seats.items():
        plate, strip = box.cut_top(PLATE, 6)
        if seat == layout.near:
            plate, strip = box.cut_bottom(PLATE, 6)
            strip = strip.moved(0, -10)  # Clear of the tags on the plate.
        parts.seat_plate(ui, plate, table, seat, counted(moment.scores[seat], "point"))
        if seat == moment.dealer:
            marks.tag(ui, "Dealer", (plate.x + 44, plate.y - 4), theme.PAPER)
        own = seat == moment.view["seat"]
        tally, cards = strip.cut_right(strip.w if own else _TALLY, 6)
        _tally(ui, tally, moment, seat, own)
        if seat == moment.winner:
            ui.outline(tally, GOLD, 2, 10)
        if seat != layout.near:
            _backs(ui, cards, moment.hand_sizes[seat], STRIP)
    if moment.view["seat"] is None:
        _backs(ui, layout.hand.inset(20, 0).moved(0, 20), moment.hand_sizes[layout.near], layout.hand.h * 0.7)


def _backs(ui: Ui, box: Box, count: int, height: float) -> None:
    width = height / faces.ASPECT
    step = min(width * 0.45, (box.w - width) / max(count - 1, 1))
    for index in range(count):
        ui.image(faces.back(ui.px(width)), (box.centre[0] + step * (index - (count - 1) / 2), box.centre[1]))


def _prospect(moment: Moment, bid: int, taken: int) -> Colour:
    """Green while the bid is met, and red once it cannot be."""
    if moment.phase == "bidding":
        return TEXT
    if taken > bid or bid - taken > moment.size - sum(moment.taken):
        return BAD
    return GOOD if taken == bid else TEXT


def _tally(ui: Ui, box: Box, moment: Moment, seat: int, own: bool) -> None:
    """The bid and the tricks taken, in words and as a row of rings to fill."""
    bid, taken = moment.bids[seat], moment.taken[seat]
    ui.panel(box, marks.HOLLOW, 10)
    if bid is None:
        ui.text("No bid yet", box, SMALL, marks.ON_FELT, "centre")
        return
    colour, count = _prospect(moment, bid, taken), max(bid, taken)
    words = f"Bid {bid}" if moment.phase == "bidding" else f"{'Taken ' * own}{taken} of {bid}"
    ui.text(words, box.cut_top(29)[0] if count else box, BODY, colour, "centre", True)
    step = min(12, (box.w - 12) / max(count, 1))
    for index in range(count):
        centre = box.centre[0] + step * (index - (count - 1) / 2), box.bottom - 8
        if index < taken:
            ui.disc(centre, 4, GOLD if index < bid else BAD)
        else:
            ui.ring(centre, 4, 1.3, marks.ON_FELT)


def draw_trump(ui: Ui, box: Box, card: str | None) -> None:
    place, beside = box.cut_top(88)[0].cut_left(88 / faces.ASPECT, 3)
    if card is None:
        ui.panel(place, marks.HOLLOW, 6)
        ui.paragraph("No trump", place.middle(place.w - 6, 42), SMALL, marks.ON_FELT, "centre")
        return
    ui.image(marks.face_under(card, card, ui.px(place.w)), place.centre)
    ui.text("Trump", beside.cut_top(28)[0], SMALL, GOLD, "centre", True)
    centre = beside.at(0.5, 0.62)
    ui.disc(centre, 23, GOLD)
    ui.disc(centre, 20, mix(theme.PAPER, GOLD, 0.3))
    ui.glyph(marks.SUIT_SIGNS[card[1]], (centre[0], centre[1] - 1), LARGE * 1.15, faces.suit_colour(card[1]))


def draw_deal(ui: Ui, box: Box, moment: Moment) -> None:
    number, cards, bids = box.cut_top(72)[0].inset(2, 0).rows(3, 0)
    ui.text(f"Deal {moment.deal + 1} of {len(moment.view['deal_sizes'])}", number, SMALL, TEXT, "right", True)
    ui.text(counted(moment.size, "card"), cards, SMALL, marks.ON_FELT, "right")
    if moment.phase != "bidding":
        bid = sum(bid or 0 for bid in moment.bids)
        spare = moment.size - bid
        balance = f", {abs(spare)} {'under' if spare > 0 else 'over'}" if spare else ""
        ui.text(f"{bid} bid{balance}", bids, SMALL, marks.ON_FELT, "right")
