"""A room between matches: its seats, its options, and the start."""

from collections.abc import Mapping
from dataclasses import replace

from netgame import games
from netgame.games.arena import powerups
from netgame.games.arena.game import ArenaGame
from netgame.games.arena.match import most_rounds
from netgame.games.contract import LEVELS, Game
from netgame.games.options import Option, Value
from netgame.games.table import join_names
from netgame.present import ways
from netgame.present.face_choice import change_face
from netgame.present.knowledge import Knowledge
from netgame.present.model import Action, Question, Room, Row, Section, Setting, Status
from netgame.present.words import TEAMS, about, dotted, few, room_title
from netgame.protocol import requests, updates
from netgame.protocol.rows import SeatInfo

LEAVE = Action("leave", "Leave", requests.Leave())
RULES = Action("rules", "Rules", opens="rules")
_BOTS = Question(
    "How good a bot?",
    actions=[
        Action(level, level.capitalize(), requests.AddBot(level), tone="primary" if level == "normal" else "")
        for level in LEVELS
    ],
)


def room(known: Knowledge, here: updates.Room) -> Room:
    game = games.load(here.game)
    has_space = len(here.seats) < game.max_players
    actions = [*go(known, here)]
    if known.is_host and has_space:
        actions.append(Action("bot", "Add a bot…", question=_BOTS))
    if known.seats and has_space:
        actions.append(Action("invite", "Invite…", question=_whom_to_invite(known, here)))
    return Room(
        key=f"room {here.name}",
        heading=room_title(here),
        subheading=game.blurb,
        status=awaited(known, here),
        main=Section(
            "Players",
            f"{len(here.seats)} of {game.max_players}",
            [_seat(known, here, seat) for seat in here.seats],
            dotted(
                here.queue and f"Waiting for a seat: {few(here.queue)}",
                here.watchers and f"Watching: {few(here.watchers)}",
            ),
        ),
        actions=[*actions, RULES, LEAVE],
        size=game.max_players,
        options=Section(
            "Options",
            dotted(not known.is_host and "the host sets them", about(here.minutes)),
            ways.chosen(game.name, here.options),
            note="" if game.options else "This game has none.",
        ),
        settings=settings(game, here.options),
        may_set=known.is_host,
    )


def go(known: Knowledge, here: updates.Room, again: bool = False) -> list[Action]:
    """The guest's way to the next match, and the host's way to call off a countdown."""
    seats = known.seats_in(here)
    if known.is_host and not here.unanimous:
        start = Action("go", "Play again" if again else "Start", requests.Start(), tone="primary")
        counting_down = here.starts_in is not None and not here.wanted
        return [start, Action("not yet", "Not yet", requests.Pause())] if counting_down else [start]
    if any(seat.ready for seat in seats):
        return [Action("go", "Not ready", requests.Ready(False), tone="on")]
    if seats:
        return [Action("go", "Play again" if again else "I'm ready", requests.Ready(), tone="primary")]
    if known.name in here.queue or not (here.host or here.wanted):
        return []
    return [Action("go", "Take a seat", requests.Join(here.name), tone="primary")]


def awaited(known: Knowledge, here: updates.Room) -> Status:
    """What the next match waits for."""
    people = [seat for seat in here.seats if seat.owner]
    if here.starts_in is not None:
        sooner = f", or when {here.wanted} sit" if len(people) < here.wanted else ""
        return Status(f"Starts in {{}} s{sooner}", known.deadline(updates.Room, here.starts_in))
    if here.wanted:
        return Status(f"Starts when {here.wanted} sit")
    if not here.host:
        return Status("This match is over, and the evening goes on by itself")
    seated = len(here.seats)
    if missing := games.load(here.game).enough_players(seated, here.options) - seated:
        return Status(
            f"Needs {missing} more: add a bot, or invite a friend" if known.is_host else f"Needs {missing} more"
        )
    if not here.unanimous:
        ready = few([seat.name for seat in people if seat.ready])
        start = "Start when everyone is here" if known.is_host else f"Waiting for {here.host} to start"
        return Status(dotted(start, ready and f"Ready: {ready}"))
    keen = [seat.name for seat in people if seat.ready]
    if known.name in keen:
        return Status(f"Waiting for {join_names([seat.name for seat in people if not seat.ready])} to agree")
    return Status(f"{join_names(keen)} wants to play again" if keen else "Another round needs both to agree")


def _seat(known: Knowledge, here: updates.Room, seat: SeatInfo) -> Row:
    mine = seat.owner == known.name
    choices = _seat_choices(known, here, seat) if mine or known.is_host else []
    return Row(
        seat.name,
        note=dotted(
            mine and "you",
            not mine and seat.owner not in ("", seat.name) and f"at {seat.owner}'s keyboard",
            seat.name == here.host and "host",
            seat.bot,
            seat.away and "offline",
        ),
        state="ready" if seat.ready else "",
        colour=seat.colour,
        team=seat.team,
        link=seat.link,
        action=Action("seat", seat.name, question=Question(seat.name, actions=choices)) if choices else None,
    )


def _seat_choices(known: Knowledge, here: updates.Room, seat: SeatInfo) -> list[Action]:
    choices = []
    if seat.team and here.host:  # In a game for everyone the teams are dealt.
        team = seat.team % int(here.options["teams"]) + 1
        choices.append(Action("team", f"Move to team {TEAMS[team]}", requests.SetTeam(seat.seat, team)))
    if seat.owner == known.name:
        choices.append(change_face(known, seat))
    if seat.name != known.name:
        choices.append(Action("remove", "Remove from the room", requests.Remove(seat.name), tone="danger"))
    return choices


def _whom_to_invite(known: Knowledge, here: updates.Room) -> Question:
    free = [player.name for player in known.players if player.free and player.room != here.name]
    actions = [Action("invite", name, requests.Invite(name, here.game)) for name in free]
    return Question("Invite whom?", "" if free else "Nobody else is free just now.", actions, several=bool(free))


def settings(game: Game, options: Mapping[str, Value]) -> list[Setting]:
    values, declared = game.configure() | dict(options), game.options
    if isinstance(game, ArenaGame):  # A mode may bring a number of rounds, and any limit lifts the usual target.
        values["rounds"] = most_rounds(values)
        if values["rounds"] or values["minutes"]:
            declared = tuple(replace(each, zero="no limit") if each.key == "target" else each for each in declared)
    return [_setting(option, values[option.key]) for option in declared]


def _setting(option: Option, value: Value) -> Setting:
    chosen = powerups.chosen(str(value)) if option.members else ()
    return Setting(
        option.key,
        option.label,
        option.show(value),
        down=option.stepped(value, -1),
        up=option.stepped(value, 1),
        members={name: powerups.NAMES[name] in chosen for name in option.members},
    )
