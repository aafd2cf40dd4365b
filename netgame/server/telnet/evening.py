"""The commands of games for everyone, cups and the owner's desk."""

import re
from functools import partial

from netgame.games.events import read_cup, read_event
from netgame.present.desk import start_cup
from netgame.protocol import requests
from netgame.protocol.text import fold
from netgame.server.telnet.command import Command, Result
from netgame.server.telnet.screen import Screen


class Evening:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self.commands = {
            "cup": Command("[NAME or EVENTS]", "show the cup; owner: start one", self._cup),
            "save": Command("NAME: EVENTS", "owner: keep a cup, for #cup NAME", self._save),
            "forget": Command("NAME", "owner: delete a saved cup", requests.SaveCup),
            "out": Command("", "sit out the games for everyone", requests.SitOut()),
            "in": Command("", "play in them again", requests.SitOut(False)),
            "pick": Command("NAME", "pick the winner of a match that others play", requests.Pick),
            "cheer": Command("", "cheer on the projector", requests.Cheer()),
            "next": Command("GAME [KEY=VALUE ...]", "owner: take everyone to a game", self._next),
            "add": Command("GAME [KEY=VALUE ...]", "owner: add an event to the cup", self._add),
            "skip": Command("[N]", "owner: skip this event, or number N", partial(self._numbered, requests.SkipEvent)),
            "replay": Command("[N]", "owner: play an event again", partial(self._numbered, requests.ReplayEvent)),
            "go": Command("", "owner: end the cup's wait", requests.GoOn()),
            "finish": Command("", "owner: end this event's matches as they stand", requests.FinishEvent()),
            "sitout": Command("NAME", "owner: go on without a guest until they act", requests.SitOutGuest),
            "endcup": Command("", "owner: end the cup as it stands", requests.EndCup()),
            "confirm": Command("", "owner: do it, though matches are lost", self._confirm),
            "announce": Command("TEXT", "owner: show it on every screen", requests.Announce),
            "break": Command("", "owner: stop every match and clock", requests.TakeBreak()),
            "resume": Command("", "owner: lift the break", requests.TakeBreak(False)),
            "stop": Command("ROOM", "owner: end its match as it stands", requests.StopMatch),
            "void": Command("ROOM", "owner: end its match with no result", partial(requests.StopMatch, void=True)),
            "project": Command("[ROOM]", "owner: point the projector at a room", self._project),
            "unban": Command("NAME", "owner: let a removed guest come back", requests.Readmit),
            "admit": Command("NUMBER", "owner: let in someone who waits at the door", self._admit),
        }

    def _confirm(self, _: str) -> Result:
        return self._screen.unconfirmed or ["There is nothing to confirm."]

    def _admit(self, number: str) -> Result:
        if not re.fullmatch(r"[0-9]{1,9}", number):
            return ["Give the number that the guest was shown."]
        return requests.Admit(int(number))

    def _cup(self, text: str) -> Result:
        if not text:
            self._screen.wants_cup = True
            return requests.Show("players")  # The lengths depend on how many are here.
        saved = (plan.text for plan in self._screen.desk.plans if fold(plan.name) == fold(text))
        return start_cup(read_cup(next(saved, text)))

    def _save(self, text: str) -> Result:
        name, _, events = text.partition(":")
        return (
            requests.SaveCup(name, events) if events.strip() else ["Write it as #save Friday: kurve, plump, final tron"]
        )

    def _next(self, text: str) -> Result:
        event = read_event(text)
        return requests.NextGame(event.game.name, event.options)

    def _add(self, text: str) -> Result:
        event = read_event(text)
        return requests.AddEvent(event.game.name, event.options)

    def _project(self, room: str) -> Result:
        self._screen.points_projector = True
        return requests.Spotlight(room)

    def _numbered(self, kind: type[requests.SkipEvent | requests.ReplayEvent], text: str) -> Result:
        if not re.fullmatch(r"([1-9][0-9]?\.?)?", text):
            return ["Give the event's number, as #cup lists it."]
        return kind(int(text.rstrip(".") or 0))
