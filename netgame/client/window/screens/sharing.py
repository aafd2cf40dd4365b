"""Adding people to this keyboard, and taking them off it."""

from netgame.client.window.input.keynames import set_name
from netgame.client.window.screens.base import Window
from netgame.client.window.ui import dialogs, widgets
from netgame.client.window.visit import Visit
from netgame.games.arena.game import ArenaGame
from netgame.present.qr import page_url
from netgame.protocol import NAME_LENGTH, SEATS_PER_CONNECTION, requests
from netgame.protocol.identity import companion_code, digest


def _ask_for_friend(window: Window, visit: Visit, game: ArenaGame) -> dialogs.Dialog:
    guest = visit.guest
    place = min(len(guest.seats), SEATS_PER_CONNECTION - 1)
    taken = {seat.name for seat in guest.room.seats} if guest.room else set()
    proposals = (f"{guest.name[: NAME_LENGTH - 3]}-{number}" for number in range(2, 100))
    proposal = next(name for name in proposals if name not in taken)
    keys = set_name(window.settings.keys[place], game.compass)
    text = f"They steer with {keys}, and come along into every arena. What is their name?"
    entry = widgets.TextField(proposal, NAME_LENGTH, selected=True)
    return dialogs.prompt(
        "Share this keyboard", text, entry, "Add", lambda name: visit.send(requests.AddSeat(name.strip() or proposal))
    )


def _phone_code(visit: Visit, name: str) -> dialogs.Dialog:
    assert visit.guest.welcome
    code = companion_code(digest(visit.guest.welcome.code), name)
    text = (
        f"Scan this with {name}'s phone, and no other. {name} then plays at tables by phone, and steers here as before."
    )
    link = page_url(visit.address, name=name, code=code)
    return dialogs.Dialog("Cards on a phone", [text], [("Done", None)], code=link)


def menu(window: Window, visit: Visit, game: ArenaGame) -> dialogs.Dialog:
    """With nobody to take off the keyboard, it asks for a name at once."""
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
