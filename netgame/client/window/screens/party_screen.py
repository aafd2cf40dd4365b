"""What all screens on a server share: following the sight, doing its actions and putting its questions."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from netgame import games
from netgame.client.window.draw.box import Box
from netgame.client.window.rules import RulesPages
from netgame.client.window.screens import sharing
from netgame.client.window.screens.base import Screen, Window
from netgame.client.window.ui import Ui, banners, chrome, dialogs, widgets
from netgame.client.window.ui.checklist import Checklist
from netgame.client.window.ui.face_picker import FacePicker
from netgame.client.window.visit import Visit
from netgame.games.contract import Game
from netgame.present import going_home
from netgame.present.model import Action, Question
from netgame.present.words import few
from netgame.protocol import CHAT_LENGTH, requests

Deeds = Mapping[str, Callable[[], object]]
"""What the window does for the actions that are its own to do, by their ids."""


def offered(actions: Sequence[Action], id: str) -> Action | None:
    return next((action for action in actions if action.id == id), None)


def _safest(question: Question) -> int:
    """Return the answer that has the focus at first, so that a stray Enter does no harm."""
    tones = [action.tone for action in question.actions]
    if "primary" in tones:
        return tones.index("primary")
    return -1 if question.text or tones[:1] == ["danger"] else 0


class PartyScreen(Screen):
    takes_players = True
    shows_cards_codes = False

    def __init__(self, window: Window, visit: Visit) -> None:
        super().__init__(window)
        self.visit = visit
        self.guest = visit.guest
        self.key = visit.sight.screen.key
        """That of the party's screen which this one shows, or lies over."""
        self._shown_question: tuple[object, dialogs.Dialog] | None = None
        self._picking: dialogs.Dialog | None = None

    def fits(self) -> bool:
        """Whether this is still the screen to show."""
        return self.visit.sight.screen.key == self.key

    @property
    def frozen_by_break(self) -> bool:
        return False

    def update(self) -> bool:
        self.visit.evening.keep_time()
        if ended := self.guest.link.ended:
            self.window.go.title("Disconnected", ended.message)
        elif self.guest.settled and not self.fits():
            self.move_on()
        else:
            self._follow_question()
        self._follow_reading()
        self._follow_pick()
        return False

    def offer_audience(self, ui: Ui, box: Box | None = None) -> None:
        """Give a pick and a cheer their keys, and their buttons in `box`."""
        actions = self.visit.sight.audience
        for action, place in zip(actions, box.rows(len(actions), 6) if box else [None] * len(actions), strict=True):
            clicked = place and widgets.button(ui, action.label, place, focusable=False)
            key, hint = ("f", "pick a winner") if action.question else ("c", "cheer")
            if (clicked or ui.shortcut(key, hint)) and not self.window.dialog:
                self.perform(action)
                self._picking = self.window.dialog

    def _follow_pick(self) -> None:
        """Close the question of who wins once it is too late, so that it never takes the keys of the next round."""
        if self._picking and not offered(self.visit.sight.audience, "pick"):
            if self.window.dialog is self._picking:
                self.window.dialog = None
                self.window.redraw()
            self._picking = None

    def _follow_reading(self) -> None:
        """A match waits a little for a reader of its rules. Another game's must not hide it, or a cup's next phase."""
        dialog, room = self.window.dialog, self.guest.room
        explained = dialog.explains if dialog else ""
        in_the_way = self.visit.sight.screen.key != self.key or (room and (room.state == "playing" or not room.host))
        if explained and in_the_way and not (room and room.game == explained):
            self.window.dialog, explained = None, ""
            self.window.redraw()
        self.guest.say_reading(bool(room and room.game == explained))

    def draw_over(self, ui: Ui, area: Box) -> Box:
        visit, said, on_break = self.visit, self.visit.evening.announcement, self.visit.sight.on_break
        if on_break and not self.frozen_by_break:
            area = banners.break_strip(ui, area, on_break)
        elif on_break and not self.window.dialog:
            ui.shade(chrome.body(ui), 0.55)
            how = "F2 and then B ends it." if self.guest.is_owner else "It goes on when the owner says so."
            banners.break_card(ui, chrome.body(ui), on_break, how)
        if said and ui.now < said.until:
            area = banners.announcement(ui, area, said.by, said.text)
            ui.again(said.until - ui.now)
        if not (visit.plan.private or self.window.dialog):
            self.offer_desk(ui)
            self.offer_addresses(ui)
            if self.shows_cards_codes:
                sharing.draw_codes(ui, chrome.body(ui).cut_bottom(widgets.ROW + 6, 12)[1], visit)
        return area

    def offer_desk(self, ui: Ui) -> None:
        if self.guest.is_owner:
            ui.hints.insert(0, ("f2", "owner's desk"))
        if ui.pressed("f2"):
            self.perform(Action("desk", "", look=replace(self.visit.look, opened="desk")))

    def offer_addresses(self, ui: Ui) -> None:
        """Let the owner of a machine that is on several networks show the address on another."""
        others = self.visit.addresses[1:]
        if others and (self.guest.is_owner or self.visit.plan.projector) and ui.shortcut("f3", f"or {others[0]}"):
            self.visit.next_address()

    def move_on(self) -> None:
        """Go to the party's own screen, from under whatever was laid over it."""
        self.visit.look = replace(self.visit.look, opened="")
        if self.visit.plan.private and self.guest.room is None:
            self.window.go.title()
        else:
            self.window.go.party(self.visit)

    # Actions and questions

    def perform(self, action: Action) -> None:
        visit, stage = self.visit, self.visit.sight.stage
        if isinstance(action.request, requests.Leave) and (visit.plan.private or not self.guest.link.online):
            self.window.go.title()  # With no server to ask, that is the way out.
            return
        if action.request:
            visit.send(action.request)
        if action.look:
            visit.look = action.look
            # After a request the next screen follows its answer, or the room that is being left would flash up.
            if not action.request or action.look.opened:
                self.window.go.party(visit)
        if action.opens == "rules" and stage and stage.game in games.NAMES:
            self.window.ask(RulesPages(games.load(stage.game), visit.look.controls, stage.rules))
        if action.question:
            self.ask(action.question)

    def shortcut(self, ui: Ui, key: str, action: Action | None, hint: str = "") -> None:
        """Give an action a key, if it is on offer."""
        if action and ui.shortcut(key, hint or action.label.rstrip("…").lower()):
            self.perform(action)

    def ask(self, question: Question, own: Deeds | None = None) -> None:
        if question.fills == "game" and not question.several:
            self.pick_game(question.title, question.actions)
        else:
            self.window.ask(self.dialog_of(question, own))

    def pick_game(self, heading: str, actions: Sequence[Action]) -> None:
        def filled(game: Game) -> list[requests.Request]:
            return [replace(action.request, game=game.name) for action in actions if action.request]

        self.window.go.pick_game(self.visit, heading, filled)

    def dialog_of(self, question: Question, own: Deeds | None = None) -> dialogs.Dialog:
        actions, text = question.actions, [question.text] if question.text else []
        if question.several:
            ticked = [action.label for action in actions if action.tone == "on"]
            labels, verb = [action.label for action in actions], actions[0].id.capitalize()
            return Checklist(question.title, labels, verb, partial(self._take_several, question), ticked)
        if question.fills:
            entry = widgets.TextField(limit=CHAT_LENGTH, secret=question.fills == "key")
            return dialogs.prompt(question.title, question.text, entry, actions[0].label, partial(self.fill, question))
        choices: list[dialogs.Choice] = [
            (one.label, (own or {}).get(one.id) or partial(self.perform, one)) for one in actions
        ]
        if question.cancel:
            choices.append((question.cancel, None))
        if actions and actions[0].colour is not None:
            return FacePicker(question, choices)
        return dialogs.Dialog(question.title, text, choices, width=620 if text else 520, default=_safest(question))

    def fill(self, question: Question, typed: str) -> None:
        if typed.strip() and (request := question.actions[0].request):
            self.visit.send(replace(request, **{str(question.fills): typed}))

    def _take_several(self, question: Question, labels: list[str]) -> None:
        taken = [action for action in question.actions if action.label in labels]
        if question.fills:
            self.pick_game(f"{taken[0].id.capitalize()} {few(labels)} to…", taken)
        else:
            for action in taken:
                self.perform(action)

    def _awaiting_answer(self) -> tuple[object, Question, Deeds] | None:
        """Return the question that the party has put, with what it is about."""
        hosting, news, invitation = self.visit.hosting, self.guest.hand_over, self.visit.sight.invitation
        if hosting.relieved_by and self.guest.link.online:
            deeds = {"go": partial(self._relieved, True), "stay": partial(self._relieved, False)}
            return hosting.relieved_by, going_home.relieved(hosting.relieved_by), deeds
        if news and (self.guest.desk.on_break or not self.steering):
            return news, going_home.progress(self.guest, news), {"take over": hosting.agree}
        if invitation and not invitation.sent:
            return self.guest.invitation, invitation.question, {}
        return None

    def _relieved(self, goes_home: bool) -> None:
        self.visit.hosting.relieved_by = ""
        if goes_home:
            self.leave_server(self.window.quit)

    def _follow_question(self) -> None:
        if question := self.visit.question:
            self.visit.question = None
            self.ask(question)
        awaiting, shown, window = self._awaiting_answer(), self._shown_question, self.window
        if shown and window.dialog is not None and window.dialog is not shown[1]:
            self._shown_question = None  # Another question has taken its place, so it must be put again.
        elif shown and (awaiting is None or awaiting[0] is not shown[0]):
            if window.dialog is shown[1]:
                window.dialog = None
                window.redraw()
            self._shown_question = None
        elif awaiting and not shown and window.dialog is None and not self.visit.chat.open:
            self._shown_question = (awaiting[0], self.dialog_of(*awaiting[1:]))
            window.ask(self._shown_question[1])

    # Leaving

    def leave_server(self, then: Callable[[], None]) -> None:
        """Asks first, if that would cost anyone their game."""
        if question := going_home.before_leaving(self.guest, runs_server=self.visit.server is not None):
            self.ask(question, {"go": then})
        else:
            then()

    def on_quit(self) -> None:
        if self.window.dialog and self.window.dialog.choices[0][1] == self.window.quit:
            self.window.quit()  # Asked twice.
        else:
            self.leave_server(self.window.quit)
