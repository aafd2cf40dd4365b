"""The piles on the felt, and the card that is on its way to one."""

from netgame.client.window.boards import table_parts as parts
from netgame.client.window.boards.hand import dimmed
from netgame.client.window.boards.millebornes import faces, motion
from netgame.client.window.boards.millebornes.dashboard import coup_star
from netgame.client.window.boards.millebornes.layout import PILE_LABEL, Layout
from netgame.client.window.boards.millebornes.motion import Laid
from netgame.client.window.boards.state import TableState
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box, Point
from netgame.client.window.draw.theme import FELT, GROUND, SMALL, TEXT, mix
from netgame.client.window.ui import Ui
from netgame.games.millebornes.cards import CARDS, DISTANCES, HAND_SIZE
from netgame.games.millebornes.moves import own_car
from netgame.games.millebornes.view import CarView, MilleBornesView

_LABEL = mix(FELT, TEXT, 0.75)


def draw_piles(ui: Ui, layout: Layout, table: TableState[MilleBornesView]) -> None:
    view = table.view
    piles, last = layout.piles, motion.laid(view, motion.fresh_event(view))
    coming = last if last and _lands_here(view, last) and table.match.age < motion.SLIDE_SECONDS else None
    tops, labels = {"discard": view["discard_top"]}, {"draw": f"Draw {view['draw_pile']}", "discard": "Discard"}
    if view["car"] is not None:
        car = own_car(view)
        tops |= {"battle": car["battle_top"], "limit": car["limit_top"]}
        labels |= {"battle": "Your car", "limit": "Limit", "distance": "Distance", "safeties": "Safeties"}
        divide = (piles["discard"].right + piles["battle"].x) / 2
        ui.fill(Box(divide - 1, piles["battle"].y - 14, 2, piles["battle"].h + 14), mix(FELT, TEXT, 0.14))
    if coming and coming.pile in tops:
        tops[coming.pile] = motion.beneath(view, coming)
    for name, box in piles.items():
        ui.text(labels[name], Box(box.x - 14, box.y - PILE_LABEL - 1, box.w + 28, PILE_LABEL), SMALL, _LABEL, "centre")
        ui.panel(box, mix(FELT, GROUND, 0.35), 6)
        if name == "distance":
            _distance(ui, box, own_car(view), coming.card if coming else None)
        elif name == "safeties":
            _safeties(ui, layout, view, coming.card if coming else None)
        elif top := tops.get(name):
            ui.image(faces.face(top, ui.px(box.w)), box.centre)
    for layer in range(min((view["draw_pile"] + 19) // 20, 4)):
        ui.image(faces.back(ui.px(piles["draw"].w)), piles["draw"].moved(-1.5 * layer, 0).centre)


def _lands_here(view: MilleBornesView, last: Laid) -> bool:
    return last.car in (None, view["car"])


def _place(layout: Layout, view: MilleBornesView, pile: str, card: str) -> Box:
    """Return where a card lies on one of the piles."""
    box, width = layout.piles[pile], layout.piles["draw"].w
    if pile == "distance":
        return Box.around(_tallies(box)[card].centre, width, box.h)
    if pile == "safeties":
        played = own_car(view)["safeties"]
        step = min((box.w - width) / max(len(played) - 1, 1), width + 4)
        return Box(box.x + step * played.index(card), box.y, width, box.h)
    return box


def _tallies(box: Box) -> dict[str, Box]:
    return dict(zip(DISTANCES, box.inset(4, 10).columns(len(DISTANCES), 2), strict=True))


def _distance(ui: Ui, box: Box, car: CarView, coming: str | None) -> None:
    """Cards this small would hide each other's numbers, so each kind is a badge with a count."""
    for card, tally in _tallies(box).items():
        count = car["distance"].count(card) - (card == coming)
        badge, below = tally.cut_top(tally.w, 2)
        picture = faces.icon(card, ui.px(badge.w))
        ui.image(picture if count else dimmed(dimmed(picture)), badge.centre)
        ui.glyph(f"×{count}" if count else "–", below.centre, SMALL, TEXT if count else FELT, True)


def _safeties(ui: Ui, layout: Layout, view: MilleBornesView, coming: str | None) -> None:
    car = own_car(view)
    for card in car["safeties"]:
        if card != coming:
            place = _place(layout, view, "safeties", card)
            ui.image(faces.face(card, ui.px(place.w)), place.centre)
            if card in car["coups"]:
                coup_star(ui, (place.x + 11, place.bottom - 11), 9)


def draw_slide(ui: Ui, layout: Layout, table: TableState[MilleBornesView]) -> None:
    """The last card goes from its player to its pile. By another car's lane it stays just long enough to be read."""
    view = table.view
    event, age = motion.fresh_event(view), table.match.age
    if not (last := motion.laid(view, event)):
        return
    here = _lands_here(view, last)
    if age < (motion.SLIDE_SECONDS if here else motion.SHOW_SECONDS):
        width = layout.piles["draw"].w
        if here:
            end = _place(layout, view, last.pile, last.card)
        else:
            road = layout.lanes[last.car or 0].road
            end = Box.around((road.x - width / 2, road.centre[1]), width, width * faces.CARD_RATIO).within(layout.race)
            ui.again(motion.SHOW_SECONDS - age)
        share = parts.progress(ui, table, motion.SLIDE_SECONDS)
        centre = parts.between(_origin(layout, view, last), end.centre, share)
        card = Box.around(centre, end.w, end.h)
        ui.panel(card.inset(-2).moved(1, 2), theme.FIELD, 7)
        ui.image(faces.face(last.card, ui.px(width)), centre)
        ui.hide(card)


def _origin(layout: Layout, view: MilleBornesView, last: Laid) -> Point:
    if last.seat == view["seat"]:
        # A hand is sorted, so the cards that are left tell where this one lay.
        before = sum(CARDS.index(card) < CARDS.index(last.card) for card in view["hand"])
        return layout.hand.at((before + 0.5) / (HAND_SIZE + 1), 0.5)
    place, car = divmod(last.seat, len(layout.lanes))
    return layout.lanes[car].drivers[place].at(0.2, 0.5)
