"""A party whose guests play whatever they are given, on the harness's clock."""

from netgame.games.events import Programme, read_event, read_events
from netgame.protocol import requests as r
from netgame.protocol import updates
from netgame.protocol.codes import Phase
from netgame.protocol.identity import companion_code, digest
from netgame.server.party.setup import CupPreset
from tests.server.party.harness import NEVER, win

SHORT = {
    "kurve": {"rounds": 1, "speed": 240},
    "tron": {"rounds": 1, "speed": 240},
    "plump": {"cards": 2, "deals": "down", "pace": 0},
    "millebornes": {"target": 0, "trip": 700, "pace": 0},
    "tictactoe": {"pace": 0},
    "guess": {"pace": 0},
}


def event(game, **options):
    return r.Event(game, SHORT[game] | options)


DUEL = event("tictactoe")


def flags(events, final="", players=0):
    return CupPreset(Programme(read_events(events), read_event(final) if final else None), players)


def gather(lan, count):
    """The first is the owner."""
    people = [lan.login(f"P{number:02}", address=f"10.0.0.{number}", lists=False) for number in range(count)]
    people[0].do(r.Own(lan.party.owner_key))
    return people


def share_keyboard(person, name):
    person.do(r.Create("kurve"), r.AddSeat(name), r.Leave())


def own_screen(lan, keyboard, name, silence_seconds=NEVER):
    return lan.login(name, code=companion_code(digest(keyboard.code), name), silence_seconds=silence_seconds)


def cup(person):
    return next((update for update in reversed(person.inbox) if isinstance(update, updates.Cup)), updates.Cup())


def points(person):
    return {row.name: row.points for row in cup(person).standings}


def parts(person):
    return {row.name: row.part for row in cup(person).standings}


def tables(person):
    return [table.names for table in cup(person).tables]


def act(person):
    if person.closed or not person.room:
        return
    if person.room.state == "waiting" and any(s.owner == person.name and not s.ready for s in person.room.seats):
        person.send(r.Ready())
    elif person.room.state == "playing" and person.room.game in ("kurve", "tron"):
        if getattr(person, "steered", None) != person.room.match:  # One tap makes it their own play.
            person.steered = person.room.match
            for seat in (seat for seat in person.room.seats if seat.owner == person.name):
                person.do(r.Keys(seat.seat, 1), r.Keys(seat.seat, 0))
    elif person.legal and not person.finished and not person.room.paused:
        view = person.table.view
        person.send(person.move(str((view["low"] + view["high"]) // 2) if view["game"] == "guess" else None))


def step(lan, people):
    for person in people:
        act(person)
    in_arena = any(room.playing and not room.stopped and room.game.max_players > 6 for room in lan.rooms.values())
    for _ in range(30 if in_arena else 1):
        lan.tick(1 / 60 if in_arena else 1)


def run(lan, people, until, most=3000):
    for _ in range(most):
        if until():
            return
        step(lan, people)
    raise AssertionError(f"It never happened: {cup(people[0])}")


def reach(lan, people, phase, number=None):
    watcher = next(person for person in people if not person.closed)
    run(lan, people, lambda: cup(watcher).phase == phase and number in (None, cup(watcher).number))


def play_now(lan, people):
    people[0].do(r.GoOn())
    assert cup(people[0]).phase == Phase.PLAYING


def duels(lan, people, first=lambda pair: min(pair, key=lambda person: person.name)):
    """Plays an event of TicTacToe, which `first` of each pair wins."""
    run(lan, [], lambda: cup(people[0]).phase == Phase.BRIEFING)
    play_now(lan, people)
    for names in tables(people[0]):
        pair = [person for person in people if person.name in names]
        if len(pair) == 2:
            x, o = sorted(pair, key=lambda person: person.seat().seat)
            if first(pair) is not x:
                x.play("9")
                for person, square in zip((o, x, o, x, o), "14253", strict=True):
                    person.play(square)
            else:
                win(x, o)
    run(lan, people, lambda: cup(people[0]).phase != Phase.PLAYING)
