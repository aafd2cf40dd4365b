"""Starting a server of our own if need be, connecting, and logging in."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from netgame.client.hosting import ChildServer
from netgame.client.take_over import unfinished
from netgame.client.window.draw import theme
from netgame.client.window.hosting import server_arguments
from netgame.client.window.screens.base import Screen, Window
from netgame.client.window.ui import Ui, chrome, dialogs, widgets
from netgame.client.window.visit import Plan, Visit, own_name
from netgame.protocol.codes import Title
from netgame.protocol.text import format_address

_SPINNER_SECONDS = 0.1


def tv_plan(window: Window, more: Sequence[str] = ()) -> Plan:
    return Plan(server=[*server_arguments(own_name(window.settings)), *more], name="TV", projector=True, tv=True)


def host(window: Window) -> None:
    def start(*more: str) -> None:
        window.go.connect(Plan(server=[*server_arguments(own_name(window.settings)), *more]))

    if taken_over := unfinished():
        text = "You took a party over from its host, and it has had guests within the last day."
        choices: list[dialogs.Choice] = [
            ("Go on with that party", partial(start, *taken_over)),
            ("Host your own", start),
            ("Cancel", None),
        ]
        window.ask(dialogs.Dialog("Which party?", [text], choices))
    else:
        start()


class Connecting(Screen):
    awaits_next = True
    drifts = True

    def __init__(self, window: Window, plan: Plan) -> None:
        super().__init__(window)
        self._plan = plan
        self._server = None if plan.server is None else ChildServer(plan.server)
        self._visit: Visit | None = None
        self._asking = False

    def close(self) -> None:
        if self._server:
            self._server.close()

    def update(self) -> bool:
        window, visit, server = self.window, self._visit, self._server
        if self._asking:
            return False
        if visit is None and server and server.error:
            window.go.title("The server cannot start", server.error)
        elif visit is None and (server is None or server.done.is_set()):
            self._visit, self._server = window.begin_visit(self._plan, server), None
        elif visit and (ended := visit.guest.link.ended):
            if ended.title in (Title.WRONG_PASSWORD, Title.TOO_MANY_TRIES):
                self._ask_password(ended.message)
            elif self._plan.must_succeed:
                window.fail(ended.message)
            else:
                window.go.title("Cannot join", ended.message)
        elif visit and visit.arrived and (not self._plan.private or self._plan.projector or self._has_begun(visit)):
            window.go.party(visit)
        return False

    def _has_begun(self, visit: Visit) -> bool:
        return visit.guest.room is not None and visit.guest.room.state != "waiting"

    def _ask_password(self, message: str) -> None:
        window, entry = self.window, widgets.TextField(limit=200, secret=True)
        window.end_visit()
        self._asking = True
        choices: list[dialogs.Choice] = [
            ("Join", lambda: window.go.connect(replace(self._plan, password=entry.text))),
            ("Cancel", window.go.title),
        ]
        window.ask(dialogs.Dialog("Password", [message], choices, entry))

    def draw(self, ui: Ui) -> None:
        if self._asking:
            return
        plan = self._plan
        text = f"Connecting to {format_address(plan.host, plan.port, short=True)}…"
        if plan.server is not None or plan.private:
            text = "Setting up the game…" if plan.private else "Starting your server…"
        box = chrome.body(ui).middle(620, 160)
        ui.cover(box)
        dots, words = box.inset(24).cut_top(52)
        lit = int(ui.now / _SPINNER_SECONDS) % 6
        for number, dot in enumerate(dots.middle(150, 20).columns(6)):
            ui.disc(dot.centre, 7, theme.ACCENT if number == lit else theme.EDGE)
        ui.again(_SPINNER_SECONDS)
        ui.text(text, words, align="centre")
        if ui.shortcut("escape", "cancel"):
            self.window.go.title()
