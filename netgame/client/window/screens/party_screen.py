"""What all screens on a server share: following the room, invitations, and leaving."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from netgame import games
from netgame.client.window.screens import routes
from netgame.client.window.screens.base import Screen
from netgame.client.window.ui import dialogs
from netgame.client.window.visit import Visit
from netgame.protocol import requests, updates

if TYPE_CHECKING:
    from netgame.client.window.app import App


def title_of(game: str) -> str:
    return games.load(game).title if game in games.NAMES else game


class PartyScreen(Screen):
    def __init__(self, app: "App", visit: Visit) -> None:
        super().__init__(app)
        self.visit = visit
        self.guest = visit.guest
        self._invitation: tuple[updates.Invitation, dialogs.Dialog] | None = None

    def fits(self, room: updates.Room | None) -> bool:
        """Whether this is the screen for being in that room, or in the lobby."""
        return room is None

    def update(self) -> bool:
        if ended := self.guest.link.ended:
            routes.to_title(self.app, "Disconnected", ended.message)
        elif self.guest.settled and not self.fits(self.guest.room):
            self.move_on()
        else:
            self._follow_invitation()
        return False

    def move_on(self) -> None:
        if self.visit.plan.private and self.guest.room is None:
            routes.to_title(self.app)
        else:
            self.app.show(routes.screen_for(self.app, self.visit))

    def _follow_invitation(self) -> None:
        invitation, shown, app = self.guest.invitation, self._invitation, self.app
        if shown and app.dialog is not None and app.dialog is not shown[1]:
            self._invitation = None  # Another question has taken its place, so it must be put again.
        elif shown and shown[0] is not invitation:
            if app.dialog is shown[1]:
                app.dialog = None
            self._invitation = None
        elif invitation and not shown and app.dialog is None and not self.visit.chat.open:
            title = title_of(invitation.game)
            if invitation.inviter == self.guest.name:
                text = f"You have invited {invitation.invited} to {title}. They have a minute to answer."
                dialog = dialogs.Dialog("Waiting for an answer", [text], [self.choice("Withdraw", requests.Withdraw())])
            else:
                choices = [self.choice("Accept", requests.Answer(True)), self.choice("Decline", requests.Answer(False))]
                dialog = dialogs.Dialog("An invitation", [f"{invitation.inviter} invites you to {title}."], choices)
            self._invitation = (invitation, dialog)
            app.ask(dialog)

    def choice(self, label: str, request: requests.Request) -> dialogs.Choice:
        return label, lambda: self.visit.send(request)

    def leave_room(self) -> None:
        """With no server to ask, the way out is to the title."""
        if self.visit.plan.private or not self.guest.link.online:
            routes.to_title(self.app)
        elif self.guest.room:
            self.visit.send(requests.Leave())

    def leave_server(self, then: Callable[[], None]) -> None:
        """Asks first, if that would cost anyone their game."""
        guest, visit = self.guest, self.visit
        others = len(guest.players) - 1
        if visit.server and not visit.plan.private and others > 0:
            text = (
                f"{others} guest{'s' * (others > 1)} will be disconnected. Running matches resume when you host again."
            )
            self.app.ask(dialogs.confirm("Close the server?", text, "Close the server", then))
        elif guest.room and guest.room.state == "playing" and guest.seats and not visit.server:
            self.app.ask(dialogs.confirm("Leave the match?", "Leaving counts as a loss.", "Leave", then))
        else:
            then()

    def on_quit(self) -> None:
        if self.app.dialog and self.app.dialog.choices[0][1] == self.app.quit:
            self.app.quit()  # Asked twice.
        else:
            self.leave_server(self.app.quit)
