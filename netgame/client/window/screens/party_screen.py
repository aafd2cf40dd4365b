"""What all screens on a server share: following the room, invitations, and leaving."""

from collections.abc import Callable

from netgame import games
from netgame.client.window.screens.base import Screen, Window
from netgame.client.window.ui import dialogs
from netgame.client.window.visit import Visit
from netgame.protocol import requests, updates


def title_of(game: str) -> str:
    return games.load(game).title if game in games.NAMES else game


def room_title(room: updates.Room | updates.RoomInfo) -> str:
    """A room that was not given a name is called after its game: kurve, kurve2."""
    number = room.name.removeprefix(room.game)
    return (
        f"{title_of(room.game)} {number}".strip() if f"0{number}".isdigit() else f"{title_of(room.game)} · {room.name}"
    )


class PartyScreen(Screen):
    def __init__(self, window: Window, visit: Visit) -> None:
        super().__init__(window)
        self.visit = visit
        self.guest = visit.guest
        self._invitation: tuple[updates.Invitation, dialogs.Dialog] | None = None

    def fits(self, room: updates.Room | None) -> bool:
        """Whether this is the screen for being in that room, or in the lobby."""
        return room is None

    def update(self) -> bool:
        if ended := self.guest.link.ended:
            self.window.go.title("Disconnected", ended.message)
        elif self.guest.settled and not self.fits(self.guest.room):
            self.move_on()
        else:
            self._follow_invitation()
        return False

    def move_on(self) -> None:
        if self.visit.plan.private and self.guest.room is None:
            self.window.go.title()
        else:
            self.window.go.party(self.visit)

    def _follow_invitation(self) -> None:
        invitation, shown, window = self.guest.invitation, self._invitation, self.window
        if shown and window.dialog is not None and window.dialog is not shown[1]:
            self._invitation = None  # Another question has taken its place, so it must be put again.
        elif shown and shown[0] is not invitation:
            if window.dialog is shown[1]:
                window.dialog = None
            self._invitation = None
        elif invitation and not shown and window.dialog is None and not self.visit.chat.open:
            title = title_of(invitation.game)
            if invitation.inviter == self.guest.name:
                text = f"You have invited {invitation.invited} to {title}. They have a minute to answer."
                dialog = dialogs.Dialog("Waiting for an answer", [text], [self.choice("Withdraw", requests.Withdraw())])
            else:
                choices = [self.choice("Accept", requests.Answer(True)), self.choice("Decline", requests.Answer(False))]
                dialog = dialogs.Dialog("An invitation", [f"{invitation.inviter} invites you to {title}."], choices)
            self._invitation = (invitation, dialog)
            window.ask(dialog)

    def choice(self, label: str, request: requests.Request) -> dialogs.Choice:
        return label, lambda: self.visit.send(request)

    def leave_room(self) -> None:
        """With no server to ask, the way out is to the title."""
        if self.visit.plan.private or not self.guest.link.online:
            self.window.go.title()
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
            self.window.ask(dialogs.confirm("Close the server?", text, "Close the server", then))
        elif guest.room and guest.room.state == "playing" and guest.seats and not visit.server:
            self.window.ask(dialogs.confirm("Leave the match?", "Leaving counts as a loss.", "Leave", then))
        else:
            then()

    def on_quit(self) -> None:
        if self.window.dialog and self.window.dialog.choices[0][1] == self.window.quit:
            self.window.quit()  # Asked twice.
        else:
            self.leave_server(self.window.quit)
