"""The piles on the felt, and the card that is on its way to one."""

from netgame.client.window import theme
from netgame.client.window.boards import table_parts as parts
from netgame.client.window.boards.millebornes import faces, motion
from netgame.client.window.boards.millebornes.dashboard import coup_star
from netgame.client.window.boards.millebornes.layout import PILE_LABEL, Layout
from netgame.client.window.boards.millebornes.motion import Laid
from netgame.client.window.box import Box, Point
from netgame.client.window.stage import Sitting
from netgame.client.window.theme import FELT, GROUND, SMALL, TEXT, mix
from netgame.client.window.ui import Ui
from netgame.games.millebornes.cards import CARDS, DISTANCES, HAND_SIZE, SAFETIES
from netgame.games.millebornes.moves import own_car
from netgame.games.millebornes.view import CarView, MilleBornesView

_FANS = {"distance": tuple(DISTANCES), "safeties": SAFETIES}
_LABEL = mix(FELT, TEXT, 0.75)


def draw_piles(ui: Ui, layout: Layout, sitting: Sitting, view: MilleBornesView) -> None:
    piles, last = layout.piles, motion.laid(view, motion.fresh_event(view))
    coming = last if last and _lands_here(view, last) and sitting.stage.age < motion.SLIDE_SECONDS else None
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
        if name in _FANS:
            _fan(ui, layout, name, own_car(view), coming.card if coming else None)
        elif top := tops.get(name):
            ui.image(faces.face(top, ui.px(box.w)), box.centre)
    for layer in range(min((view["draw_pile"] + 19) // 20, 4)):
        ui.image(faces.back(ui.px(piles["draw"].w)), piles["draw"].moved(-1.5 * layer, 0).centre)


def _lands_here(view: MilleBornesView, last: Laid) -> bool:
    return last.car in (None, view["car"])


def _place(layout: Layout, pile: str, card: str) -> Box:
    box, width = layout.piles[pile], layout.piles["draw"].w
    kinds = _FANS.get(pile)
    return Box(box.x + (box.w - width) * kinds.index(card) / (len(kinds) - 1), box.y, width, box.h) if kinds else box


def _fan(ui: Ui, layout: Layout, pile: str, car: CarView, coming: str | None) -> None:
    """One card of each kind, with how many of it there are."""
    cards = car["distance"] + car["safeties"]
    for card in _FANS[pile]:
        if not (count := cards.count(card) - (card == coming)):
            continue
        place = _place(layout, pile, card)
        ui.image(faces.face(card, ui.px(place.w)), place.centre)
        corner = (place.x + 12, place.bottom - 11)
        if card in car["coups"]:
            coup_star(ui, corner, 9)
        elif count > 1:
            ui.panel(Box.around(corner, 27, 18), GROUND, 8)
            ui.glyph(f"×{count}", corner, 13, TEXT, True)


def draw_slide(ui: Ui, layout: Layout, sitting: Sitting, view: MilleBornesView) -> None:
    """The last card goes from its player to its pile. By another car's lane it stays just long enough to be read."""
    event, age = motion.fresh_event(view), sitting.stage.age
    if not (last := motion.laid(view, event)):
        return
    here = _lands_here(view, last)
    if age < (motion.SLIDE_SECONDS if here else motion.SHOW_SECONDS):
        width = layout.piles["draw"].w
        if here:
            end = _place(layout, last.pile, last.card)
        else:
            road = layout.lanes[last.car or 0].road
            end = Box.around((road.x - width / 2, road.centre[1]), width, width * faces.CARD_RATIO).within(layout.race)
            ui.again(motion.SHOW_SECONDS - age)
        share = parts.progress(ui, sitting, motion.SLIDE_SECONDS)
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
