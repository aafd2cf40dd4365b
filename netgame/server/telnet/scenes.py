"""A guest's screen as lines: all of it when they come to it, and after that only what has changed."""

from collections.abc import Sequence
from typing import NamedTuple

from netgame import games
from netgame.games.options import Options, spell
from netgame.games.table import TableGame, join_names
from netgame.present import model
from netgame.present.knowledge import Knowledge
from netgame.present.words import about, status_at
from netgame.protocol import requests
from netgame.protocol.codes import Part, Phase
from netgame.server.telnet import lists
from netgame.server.telnet.layout import grid

_FEW = 3
_BY_ID = {
    "bot": "#bot",
    "invite": "#ask NAME {game}",
    "rules": "#help {game}",
    "leave": "#reset",
    "not yet": "#wait",
    "out": "#out",
    "in": "#in",
    "go on": "#go",
}


def command(action: model.Action, game: str) -> str:
    """What to type for the action, or nothing if a terminal has no use for it."""
    match action.request:
        case requests.Start():
            return "#start"
        case requests.Ready(ready=ready):
            return "#ready" if ready else "#wait"
        case requests.Join(room=room, watch=watch):
            return f"#watch {room}" if watch else f"#join {room}"
    return _BY_ID.get(action.id, "").format(game=game)


class Scene(NamedTuple):
    key: str = ""
    parts: Sequence[list[str]] = ()
    """Groups of lines, each of which is printed again when it changes."""
    status: model.Status = model.Status()

    def since(self, old: "Scene", now: float) -> list[str]:
        """The lines that a terminal needs which has been shown `old`."""
        told = old if old.key == self.key else Scene()
        lines = [line for part in self.parts if part not in told.parts for line in part]
        status, before = self.status, told.status
        if status.text and (status.text != before.text or abs((status.deadline or 0) - (before.deadline or 0)) >= 1):
            lines.append(f"{status_at(status, now)}.")
        return lines


def scene(sight: model.Sight, known: Knowledge) -> Scene:
    screen, stage = sight.screen, sight.stage
    game = games.load(stage.game) if stage else None
    game = game if isinstance(game, TableGame) else None
    if isinstance(screen, model.Cup):
        heading = ["", f"=== {screen.heading} ==="]
        return Scene(screen.key, [heading, *_cup(screen, sight), _commands(screen, game)], screen.status)
    if stage and not game:
        return Scene(
            stage.game, [[f"You are in a room for {stage.title}, which needs the window. Type #reset to leave."]]
        )
    if isinstance(screen, model.Room) and known.room:
        heading = [f"Room {known.room.name}: {screen.heading}, {about(known.room.minutes)}."]
        return Scene(screen.key, [heading, *_room(screen, known.room.options), _commands(screen, game)], screen.status)
    if isinstance(screen, model.Result) and game:
        return Scene(screen.key, [_result(screen, known, game)], model.Status() if screen.actions else screen.status)
    if isinstance(screen, model.Match) and screen.halt and known.room and known.room.awaited:
        how = " Type #go to go on without them." if any(action.id == "go on" for action in screen.actions) else ""
        return Scene(screen.key, [[screen.halt.text + how]])
    return Scene()  # The lobby's lists are asked for, and a table is printed with each move.


def _commands(screen: model.Screen, game: TableGame | None) -> list[str]:
    typed = [(command(action, game.name if game else ""), action) for action in screen.actions]
    offers = [f"{text} ({action.label.rstrip('…')})" for text, action in typed if text and (game or not action.opens)]
    return [f"Type {', '.join(offers)}."] if offers else []


def _room(room: model.Room, values: Options) -> list[list[str]]:
    def seat(row: model.Row) -> str:
        notes = ", ".join(filter(None, [*row.note.split(" · "), row.state]))
        return f"{row.name} ({notes})" if notes else row.name

    options = " ".join(f"{key}={spell(value)}" for key, value in values.items())
    how = " #set shows what can be changed." if room.may_set else ""
    return [
        [f"{room.main.title}: {', '.join(map(seat, room.main.rows))}. {room.main.note}"],
        [f"{room.options.title}: {options}.{how}"] if options else [],
    ]


def _result(result: model.Result, known: Knowledge, game: TableGame) -> list[str]:
    again = known.room and known.seats and any(action.id == "go" for action in result.actions)
    if not game.ranked:
        return [f"Type #new {game.name} to play again, or #reset to go to the lobby."] if again else []
    rows = [(f"{row.place}.", row.name, f"{row.points:5}", row.aside) for row in result.main.rows]
    # The table has printed how the game ended, so the headline's text is news only if it says something else.
    printed = game.status(known.table.view, known.table.names) if known.table else ""
    why = "" if result.headline.text == printed else result.headline.text
    lines = [*filter(None, [why]), result.headline.title, "Final scores:", *grid(rows)]
    has_rival = known.room and len(known.room.seats) >= game.min_players
    return [*lines, "Another round? Type #yes or #no."] if again and has_rival else lines


def _cup(cup: model.Cup, sight: model.Sight) -> list[list[str]]:
    parts = []
    if isinstance(cup, model.Ceremony):
        awards = [f"{row.name}: {row.note}. {row.aside}." for row in cup.awards.rows]
        parts = [[cup.headline.title], lists.podium(cup.main.rows), lists.cup_points(cup.main), awards]
    elif isinstance(cup, model.Briefing):
        parts = _briefing(cup, sight)
    elif cup.phase == Phase.GATHERING:
        parts = [grid([(row.name, row.note) for row in cup.programme.rows]), lists.cup_points(cup.main)]
    elif cup.phase == Phase.STANDINGS:
        parts = [lists.cup_points(cup.main), [f"{cup.subheading}."]]
    return [*parts, [cup.own] if cup.own else []]


def _briefing(cup: model.Briefing, sight: model.Sight) -> list[list[str]]:
    own = next((group for group in cup.groups if any(row.name == sight.me[0] for row in group.rows)), None)
    if own is None or sight.stage is None:
        return [[f"{cup.facts[0]}."]]
    # In a crowd, the names would come again with each who gets ready.
    few_wait = sum(row.state == "waiting" for group in cup.groups for row in group.rows) <= _FEW
    return [
        [f"{'. '.join(cup.facts)}.", *(step.text for step in sight.stage.rules.steps)],
        [f"{own.title}: {' '.join(filter(None, [join_names([row.name for row in own.rows]), own.bots]))}."],
        [f"{row.name}: {row.note}." for row in cup.seating.rows if few_wait and row.state == Part.SEATED],
    ]
