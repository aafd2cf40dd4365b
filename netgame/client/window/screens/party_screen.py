"""What all screens on a server share: following the room and the cup, the owner's word, invitations, and leaving."""

from collections.abc import Callable
from functools import partial

from netgame.client.window.cup.scene import title_of
from netgame.client.window.draw.box import Box
from netgame.client.window.screens import hand_over
from netgame.client.window.screens.base import Screen, Window
from netgame.client.window.ui import Ui, banners, chrome, dialogs
from netgame.client.window.visit import Visit
from netgame.protocol import requests, updates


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
        self._cue = visit.evening.cue
        self._shown_question: tuple[object, dialogs.Dialog] | None = None

    def fits(self, room: updates.Room | None) -> bool:
        """Whether this is the screen for being in that room, or in the lobby."""
        return room is None

    @property
    def follows_cup(self) -> bool:
        """Whether it gives way when a cup goes on to its next phase."""
        return True

    @property
    def frozen_by_break(self) -> bool:
        return False

    def update(self) -> bool:
        self.visit.evening.keep_time()
        cue = self.visit.evening.cue
        called = cue is not None and cue != self._cue and self.follows_cup
        if ended := self.guest.link.ended:
            self.window.go.title("Disconnected", ended.message)
        elif self.guest.settled and (called or not self.fits(self.guest.room)):
            self.move_on()
        else:
            self._follow_question()
        self._follow_reading(called)
        return False

    def _follow_reading(self, called: bool) -> None:
        """A match waits a little for a reader of its rules. Another game's must not hide it, or a cup's next phase."""
        dialog, room = self.window.dialog, self.guest.room
        explained = dialog.explains if dialog else ""
        in_the_way = called or (room and (room.state == "playing" or not room.host))
        if explained and in_the_way and not (room and room.game == explained):
            self.window.dialog, explained = None, ""
            self.window.redraw()
        self.guest.say_reading(bool(room and room.game == explained))

    def draw_over(self, ui: Ui, area: Box) -> Box:
        visit, said = self.visit, self.visit.evening.announcement
        if self.guest.desk.on_break and not self.frozen_by_break:
            area = banners.break_strip(ui, area)
        elif self.guest.desk.on_break and not self.window.dialog:
            ui.shade(chrome.body(ui), 0.55)
            how = "F2 and then B ends it." if visit.is_owner else "It goes on when the host says so."
            banners.break_card(ui, chrome.body(ui), how)
        if said and ui.now < said.until:
            area = banners.announcement(ui, area, said.by, said.text)
            ui.again(said.until - ui.now)
        if not (visit.plan.private or visit.plan.projector or self.window.dialog):
            self.offer_desk(ui)
        return area

    def offer_desk(self, ui: Ui) -> None:
        if self.visit.is_owner:
            ui.hints.insert(0, ("f2", "host's desk"))
        if ui.pressed("f2"):
            self.window.go.desk(self.visit)

    def ask_to_remove(self, name: str) -> None:
        text = f"{name} is disconnected, and cannot come back for ten minutes. You can undo it at your desk."
        remove = self.choice("Remove", requests.RemoveGuest(name))
        self.window.ask(dialogs.Dialog("Remove this guest?", [text], [remove, ("Cancel", None)], default=1))

    def move_on(self) -> None:
        if self.visit.plan.private and self.guest.room is None:
            self.window.go.title()
        else:
            self.window.go.party(self.visit)

    def _question(self) -> tuple[object, Callable[[], dialogs.Dialog]] | None:
        """What waits for an answer, and how to ask."""
        visit, news, invitation = self.visit, self.guest.hand_over, self.guest.invitation
        if visit.hosting.relieved_by and self.guest.link.online:
            leave = partial(self.leave_server, self.window.quit)
            return visit.hosting.relieved_by, partial(hand_over.relieved, visit, leave)
        if news and (self.guest.desk.on_break or not self.steering):
            return news, partial(hand_over.progress, visit, news)
        if invitation and invitation.inviter != self.guest.name:
            choices = [self.choice("Accept", requests.Answer(True)), self.choice("Decline", requests.Answer(False))]
            text = f"{invitation.inviter} invites you to {title_of(invitation.game)}."
            return invitation, partial(dialogs.Dialog, "An invitation", [text], choices)
        return None

    def _follow_question(self) -> None:
        question, shown, window = self._question(), self._shown_question, self.window
        if shown and window.dialog is not None and window.dialog is not shown[1]:
            self._shown_question = None  # Another question has taken its place, so it must be put again.
        elif shown and (question is None or question[0] is not shown[0]):
            if window.dialog is shown[1]:
                window.dialog = None
                window.redraw()
            self._shown_question = None
        elif question and not shown and window.dialog is None and not self.visit.chat.open:
            self._shown_question = (question[0], question[1]())
            window.ask(self._shown_question[1])

    @property
    def invited(self) -> list[str]:
        """Those whom we have invited, and who have yet to answer."""
        sent = self.guest.invitation
        return sorted([sent.invited, *sent.others]) if sent and sent.inviter == self.guest.name else []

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
            choices: list[dialogs.Choice] = [("Close the server", then), ("Cancel", None)]
            if hand_over.heirs(guest):
                choices.insert(1, ("Hand the party over…", partial(hand_over.ask_whom, self.window, visit)))
            self.window.ask(dialogs.Dialog("Close the server?", [text], choices, default=-1))
        elif guest.room and guest.room.state == "playing" and guest.seats and not visit.server:
            self.window.ask(dialogs.confirm("Leave the match?", "Leaving counts as a loss.", "Leave", then))
        else:
            then()

    def on_quit(self) -> None:
        if self.window.dialog and self.window.dialog.choices[0][1] == self.window.quit:
            self.window.quit()  # Asked twice.
        else:
            self.leave_server(self.window.quit)
