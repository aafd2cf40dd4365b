"""Adding people to this keyboard by name, taking them off it, and the codes that put their cards on a phone."""

from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.input.keynames import key_names
from netgame.client.window.screens.base import Window
from netgame.client.window.ui import Ui, dialogs, qr, widgets
from netgame.client.window.visit import Visit
from netgame.games.arena.game import ArenaGame
from netgame.present import sofa
from netgame.present.model import Row
from netgame.present.qr import page_url
from netgame.protocol import NAME_LENGTH, SEATS_PER_CONNECTION, requests
from netgame.protocol.identity import companion_code, digest

_LEAST_WIDTH = 350
"""That of the rules in a TV's briefing, which the codes cover."""


def _ask_for_friend(window: Window, visit: Visit, game: ArenaGame) -> dialogs.Dialog:
    guest = visit.guest
    place = min(set(range(SEATS_PER_CONNECTION)) - window.controllers.key_sets.keys(), default=-1)
    taken = {seat.name for seat in guest.room.seats} if guest.room else set()
    proposals = (f"{guest.name[: NAME_LENGTH - 3]}-{number}" for number in range(2, 100))
    proposal = next(name for name in proposals if name not in taken)
    keys = " ".join(key_names(window.settings.keys[place], game.compass))
    text = f"They steer with {keys}, and come along into every arena. What is their name?"
    entry = widgets.TextField(proposal, NAME_LENGTH, selected=True)
    return dialogs.prompt(
        "Share this keyboard", text, entry, "Add", lambda name: visit.send(requests.AddSeat(name.strip() or proposal))
    )


def _cards_link(visit: Visit, name: str) -> str:
    assert visit.guest.welcome
    return page_url(visit.address, name=name, code=companion_code(digest(visit.guest.welcome.code), name))


def draw_codes(ui: Ui, area: Box, visit: Visit) -> None:
    """At the foot of the area, draw a code for each of those at this screen who need a phone for the coming game."""
    people = sofa.without_cards(visit.guest, visit.plan.tv) if visit.phones else []
    if not people:
        return
    visit.hides_codes ^= ui.shortcut("f4", "show the codes" if visit.hides_codes else "hide the codes")
    if visit.hides_codes:
        return
    side = min(area.h * 0.4, (area.w - 16) / len(people) - 8)
    width = max((side + 8) * len(people) + 16, _LEAST_WIDTH)
    box = area.cut_bottom(side + 84)[0].cut_left(width)[0]
    ui.cover(box)
    ui.outline(box, theme.GOLD)
    title, cards = box.inset(8, 12).cut_top(22, 6)
    ui.text(sofa.CARDS, title, theme.SMALL, theme.GOLD, "centre", True)
    for person, card in zip(people, cards.columns(len(people), 8), strict=True):
        name, code = card.middle(side, card.h).cut_top(30, 2)
        widgets.row_name(ui, Row(person.name, colour=person.colour), name, bold=True)
        qr.code(ui, code, _cards_link(visit, person.name))


def _phone_code(visit: Visit, name: str) -> dialogs.Dialog:
    text = (
        f"Scan this with {name}'s phone, and no other. {name} then plays at tables by phone, and steers here as before."
    )
    return dialogs.Dialog("Cards on a phone", [text], [("Done", None)], code=_cards_link(visit, name))


def menu(window: Window, visit: Visit, game: ArenaGame) -> dialogs.Dialog:
    """Make the menu of who shares the keyboard. With nobody to take off, it asks for a name at once."""
    guest, add = visit.guest, _ask_for_friend(window, visit, game)
    seats = guest.room.seats if guest.room else []
    friends = [seat.name for seat in seats if seat.owner == guest.name != seat.name]
    if not friends:
        return add

    def removal(name: str) -> dialogs.Choice:
        return f"Take {name} off it", lambda: visit.send(requests.Remove(name))

    def pairing(name: str) -> dialogs.Choice:
        return f"Cards on {name}'s phone…", lambda: window.ask(_phone_code(visit, name))

    choices = [*(pairing(name) for name in friends if visit.phones), *map(removal, friends)]
    if len(guest.seats) < SEATS_PER_CONNECTION:
        choices.insert(0, ("Add someone…", lambda: window.ask(add)))
    return dialogs.Dialog("This keyboard", [], [*choices, ("Cancel", None)])
