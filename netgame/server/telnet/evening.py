"""The commands of games for everyone, cups and the owner's desk."""

import re
from functools import partial

from msgspec.structs import replace

from netgame.games.events import READY_MADE, Event, Programme, read_event, read_events
from netgame.protocol import requests
from netgame.server.telnet.command import Command, Result
from netgame.server.telnet.screen import Screen

_Confirmable = requests.NextGame | requests.StartCup | requests.SkipEvent | requests.ReplayEvent | requests.EndCup


class Evening:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._asked: _Confirmable | None = None
        self.commands = {
            "cup": Command("[NAME or EVENTS]", "show the cup; owner: start one", self._cup),
            "out": Command("", "sit out the games for everyone", requests.SitOut()),
            "in": Command("", "play in them again", requests.SitOut(False)),
            "next": Command("GAME [KEY=VALUE ...]", "owner: take everyone to a game", self._next),
            "add": Command("GAME [KEY=VALUE ...]", "owner: add an event to the cup", self._add),
            "skip": Command("[N]", "owner: skip this event, or number N", partial(self._numbered, requests.SkipEvent)),
            "replay": Command("[N]", "owner: play an event again", partial(self._numbered, requests.ReplayEvent)),
            "go": Command("", "owner: end the cup's wait", requests.GoOn()),
            "endcup": Command("", "owner: end the cup as it stands", lambda _: self._ask(requests.EndCup())),
            "confirm": Command("", "owner: do it, though matches are lost", self._confirm),
            "announce": Command("TEXT", "owner: show it on every screen", requests.Announce),
            "break": Command("", "owner: stop every match and clock", requests.TakeBreak()),
            "resume": Command("", "owner: lift the break", requests.TakeBreak(False)),
            "stop": Command("ROOM", "owner: end its match as it stands", requests.StopMatch),
            "void": Command("ROOM", "owner: end its match with no result", partial(requests.StopMatch, void=True)),
            "project": Command("[ROOM]", "owner: point the projector at a room", self._project),
            "unban": Command("NAME", "owner: let a removed guest come back", requests.Readmit),
        }

    def _ask(self, request: _Confirmable) -> Result:
        self._asked, self._screen.may_confirm = request, False
        return request

    def _confirm(self, _: str) -> Result:
        if not (self._asked and self._screen.may_confirm):
            return ["There is nothing to confirm."]
        return self._ask(replace(self._asked, confirm=True))

    def _cup(self, text: str) -> Result:
        if not text:
            self._screen.wants_cup = True
            return requests.Show("players")  # The lengths depend on how many are here.
        programme = next((each.programme for each in READY_MADE if each.key == text.lower()), None)
        if programme is None:
            events, *final = re.split(r"[,;]?\s*\bfinal\b:?", text, maxsplit=1, flags=re.IGNORECASE)
            programme = Programme(read_events(events), read_event(final[0]) if final else None)
        last = _wire(programme.final) if programme.final else None
        return self._ask(requests.StartCup([_wire(event) for event in programme.events], last))

    def _next(self, text: str) -> Result:
        event = read_event(text)
        return self._ask(requests.NextGame(event.game.name, event.options))

    def _add(self, text: str) -> Result:
        event = read_event(text)
        return requests.AddEvent(event.game.name, event.options)

    def _project(self, room: str) -> Result:
        self._screen.points_projector = True
        return requests.Spotlight(room)

    def _numbered(self, kind: type[requests.SkipEvent | requests.ReplayEvent], text: str) -> Result:
        if not re.fullmatch(r"([1-9][0-9]?\.?)?", text):
            return ["Give the event's number, as #cup lists it."]
        return self._ask(kind(int(text.rstrip(".") or 0)))


def _wire(event: Event) -> requests.Event:
    return requests.Event(event.game.name, event.options)
