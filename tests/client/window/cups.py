"""Cups as a server would describe them, made up for any number of guests."""

import random

from netgame.games.events import party_event, read_event, read_events
from netgame.protocol import requests
from netgame.protocol.rows import Award, CupRow, EventInfo, TableInfo
from netgame.protocol.updates import Cup
from netgame.store.records import places

GAMES = ("kurve", "millebornes", "tron", "kurve")


def rows_of(names, points, gains, parts=("",)):
    """`points` are best first."""
    before = sorted((have - gain for have, gain in zip(points, gains, strict=True)), reverse=True)
    return [
        CupRow(name, place, have, gain, before.index(have - gain) + 1, parts[number % len(parts)])
        for number, (name, place, have, gain) in enumerate(zip(names, places(points), points, gains, strict=True))
    ]


def made_up(phase, names, game="millebornes", points=None, final=False):
    chance = random.Random(len(names))
    points = points or sorted(chance.sample(range(10, 30 + 2 * len(names)), len(names)), reverse=True)
    at_tables, over = phase in ("briefing", "playing"), phase == "ceremony"
    parts = ("ready", "seated", "ready") if at_tables else ("",)
    rows = rows_of(names, points, [chance.randrange(11) for _ in names], parts)
    number = 0 if phase == "gathering" else 4 if over or final else 2
    events = []
    for n, name in enumerate((game if n == number else other for n, other in enumerate(GAMES, 1)), 1):
        state = "coming" if n > number else "on" if n == number and at_tables else "played"
        winners = names[n - 1 : n + (n == 2)] if state == "played" else []
        events.append(
            EventInfo(name, party_event(name, {}).options, state, n == 4 and (final or not over), 3 + n, winners)
        )
    tables, rest = [], list(names[:4] if final else names)
    for size in party_event(game, {}).table_sizes(len(rest)) if at_tables else ():
        done = phase == "playing" and len(tables) == 1
        progress = "Deal 12 of 20" if phase == "playing" else ""
        tables.append(TableInfo(f"t{len(tables)}", rest[:size], int(size == 1), progress, done, rest[:done]))
        del rest[:size]
    awards = [
        Award("Comeback", names[-1:], "Climbed 17 places"),
        Award("Table master", names[:2], "27 points at the tables"),
        Award("Photo finish", names[1:2], "Won Mille Bornes 5125 to 5100"),
        Award("Steady hand", names[:1], "Never under 7 points in an event"),
    ]
    champion = [row.name for row in rows if row.place == 1 and over]
    seconds = None if phase in ("gathering", "playing") else 18.0
    return Cup(1, phase, True, events, number, seconds, 0, tables, rows, champion, awards if over else [])


def tell(desk, update):
    """As if the server had sent it."""
    desk.guest.link.updates.append((desk.server._clock(), update))
    desk.app.news.set()
    desk.run()


def own(desk):
    """As the window that hosts a party does."""
    desk.app.visit.evening.own(desk.server.owner_key)
    desk.run()
    return desk


def start_cup(desk, events, final=None):
    def wired(event):
        return requests.Event(event.game.name, event.options)

    desk.app.visit.send(requests.StartCup(list(map(wired, read_events(events))), final and wired(read_event(final))))
    desk.wait(lambda: desk.guest.cup)


def end_event(desk):
    """The owner starts the matches at once, and ends them as they stand."""
    desk.app.visit.send(requests.GoOn())
    desk.wait(lambda: desk.guest.cup.phase == "playing")
    desk.app.visit.send(*(requests.StopMatch(table.room) for table in desk.guest.cup.tables))
    desk.wait(lambda: not desk.guest.cup or desk.guest.cup.phase != "playing", step=0.5)


def together(desks, seconds=0.1):
    desks[0].server.advance(seconds)
    for desk in desks:
        desk.app.frame()
