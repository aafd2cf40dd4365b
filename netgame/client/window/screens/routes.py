"""Which screen fits the state of a visit. Screens lead to one another in circles, so this imports them late."""

from typing import TYPE_CHECKING

from netgame.client.window.boards import has_board
from netgame.client.window.screens.base import Screen
from netgame.client.window.visit import Visit
from netgame.protocol import requests

if TYPE_CHECKING:
    from netgame.client.window.app import App


def screen_for(app: "App", visit: Visit) -> Screen:
    from netgame.client.window.screens import lobby, match, projector, room

    here = visit.guest.room
    if visit.plan.projector:
        return projector.Projector(app, visit)
    if here and not has_board(here.game):
        visit.send(requests.Leave())
        app.toast("This netgame does not have that game. Upgrade netgame to play it.")
        here = visit.guest.room = None
    if here is None:
        return lobby.Lobby(app, visit)
    # A result is for those who were there, and only once.
    missed = visit.begun is not None and visit.begun.match == here.match != visit.shown_match
    if here.state == "playing" or (missed and here.state != "waiting"):
        return match.MatchScreen(app, visit, here)
    return room.RoomScreen(app, visit)


def to_title(app: "App", title: str = "", message: str = "") -> None:
    """End the visit, and say why if there is a reason."""
    from netgame.client.window.screens.title import Title
    from netgame.client.window.ui.dialogs import Dialog

    app.end_visit()
    if app.single_game:
        app.failure = message
        app.quit()
        return
    app.show(Title(app))
    if message:
        app.ask(Dialog(title, [message], width=720))
