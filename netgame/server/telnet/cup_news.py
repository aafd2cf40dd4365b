"""What is worth saying about a cup. The party sends all of it on every change."""

from netgame import games
from netgame.games.events import READY_MADE, make_event
from netgame.games.table import TableGame, join_names
from netgame.protocol.codes import EventState, Part, Phase
from netgame.protocol.updates import Cup, TableInfo
from netgame.server.telnet import lists
from netgame.server.telnet.layout import grid

_FEW = 3
"""Those who are not ready are named as each gets so only when they are this few."""


def news(cup: Cup, old: Cup, name: str) -> list[str]:
    if (cup.id, cup.phase, cup.number) != (old.id, old.phase, old.number):
        return _opening(cup, name)
    if cup.phase == Phase.GATHERING and len(cup.standings) != len(old.standings):
        return [_gathering(cup)]
    if cup.phase == Phase.BRIEFING:
        lines = _my_place(cup, name) if _my_place(cup, name) != _my_place(old, name) else []
        awaited, just_ready = _not_ready(cup), _part(cup, name) == Part.READY != _part(old, name)
        if awaited and awaited != _not_ready(old) and (just_ready or len(awaited) <= _FEW):
            lines.append(f"Not ready yet: {join_names(awaited)}.")
        return lines
    return []


def changed_list(cup: Cup, old: Cup) -> list[str]:
    """The events again, if one has been added or skipped."""

    def plan(cup: Cup) -> list[bool]:
        return [info.state == EventState.SKIPPED for info in cup.events]

    return _events(cup) if cup.id == old.id and plan(cup) != plan(old) else []


def _opening(cup: Cup, name: str) -> list[str]:
    match cup.phase:
        case Phase.GATHERING:
            return ["", *_events(cup), _gathering(cup)]
        case Phase.BRIEFING:
            return ["", *_briefing(cup, name)]
        case Phase.STANDINGS:
            return ["", *_standings(cup)]
        case Phase.CEREMONY:
            podium = lists.podium([(row.place, row.name) for row in cup.standings])
            prizes = [f"{award.title}: {join_names(award.names)}. {award.text}." for award in cup.awards]
            return ["", *podium, *_standings(cup), *prizes]
    return []


def _gathering(cup: Cup) -> str:
    if cup.wanted:
        return f"The cup begins when {cup.wanted} are in. So far: {len(cup.standings)}."
    return f"The cup begins when the owner says #go. In so far: {len(cup.standings)}."


def _part(cup: Cup, name: str) -> str:
    return next((row.part for row in cup.standings if row.name == name), "")


def _not_ready(cup: Cup) -> list[str]:
    return [row.name for row in cup.standings if row.part == Part.SEATED]


def _sitters(table: TableInfo) -> str:
    bots = {0: [], 1: ["a bot"]}.get(table.bots, [f"{table.bots} bots"])
    return join_names([*table.names, *bots])


def _my_place(cup: Cup, name: str) -> list[str]:
    for table in cup.tables:
        if name in table.names:
            return [f"At your table: {_sitters(table)}."]
    if _part(cup, name) == Part.EXCUSED:
        cost = " That costs you nothing in the cup." if cup.titled else ""
        return [f"It needs the window, so you wait for the next game.{cost}"]
    return ["You are sitting out. Type #in to play."] if _part(cup, name) == Part.OUT else []


def _briefing(cup: Cup, name: str) -> list[str]:
    info = cup.events[cup.number - 1]
    game = games.load(info.game)
    lines = [f"=== Next: {game.title}, about {info.minutes} min ==="]
    if isinstance(game, TableGame) and _part(cup, name) in (Part.SEATED, Part.READY):
        starts = "" if cup.seconds is None else f", or in {cup.seconds:.0f} s"
        lines += [
            *(step.text for step in game.rules(info.options).steps),
            game.how_to_type,
            f"#help {game.name} has all the rules.",
            f"Type #ready, or #out to sit out. It starts when all are ready{starts}.",
        ]
    return [*lines, *_my_place(cup, name)]


def _standings(cup: Cup) -> list[str]:
    def moved(place: int, was: int) -> str:
        return "" if was in (0, place) else f"up {was - place}" if place < was else f"down {place - was}"

    rows = [
        (f"{row.place}.", row.name, row.points, f"+{row.gained}" if row.gained else "", moved(row.place, row.was))
        for row in cup.standings
    ]
    return grid([("", "Cup", "Points", "", ""), *rows])


def _events(cup: Cup) -> list[str]:
    rows = []
    for number, info in enumerate(cup.events, 1):
        state = f"about {info.minutes} min" if info.state == EventState.COMING else info.state
        rows.append((f"{number}.", f"{'final: ' if info.final else ''}{make_event(info.game, info.options)}", state))
    return grid(rows)


def overview(cup: Cup) -> list[str]:
    tables = [f"{t.room}: {_sitters(t)}. {'Over' if t.done else t.progress}".rstrip() for t in cup.tables]
    return [*_events(cup), *tables, *(_standings(cup) if cup.titled else [])]


def ready_made(people: int) -> list[str]:
    lines = ["No cup is on. The owner can start one of these:"]
    for each in READY_MADE:
        minutes = each.programme.minutes(people)
        lines += [f"#cup {each.key}: about {minutes} min for {people}", f"  {each.events}, final {each.final}"]
    return [*lines, "Or their own, such as: #cup kurve rounds=8, plump cards=5, final tron rounds=5"]
