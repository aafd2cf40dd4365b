"""Many connections do anything at all, and the party stays whole."""

import random
from collections import Counter

import pytest

from netgame import games
from netgame.protocol import VERSION
from netgame.protocol import requests as r
from netgame.protocol.codes import EventState, Phase
from netgame.protocol.identity import companion_code
from netgame.protocol.rows import SeatInfo
from netgame.protocol.text import fold
from netgame.server.party.effects import Stored, Think
from netgame.store.cups import STAKE, cup_standings, event_points
from netgame.store.records import standings
from tests.server.party.cup.evening import SHORT, cup
from tests.server.party.harness import NEVER, preset

NAMES = [
    "Ann",
    "ANN",
    "Ann2",
    "Bo",
    "Cy",
    "Di",
    "Ed",
    "Åsa",
    "Кирилл",
    "Comet-bot",
    "x" * 20,
    "Flo",
    "Gus",
    "two words",
]
OPTIONS = {
    "kurve": [{"target": 1, "speed": 240, "powerups": True}, {"teams": 2, "target": 1}, {"teams": 0}],
    "tron": [{"target": 1, "speed": 240}, {"teams": 3, "speed": 240}],
    "plump": [{"cards": 2, "deals": "down", "pace": 0}, {"cards": 2, "turn_seconds": 1}],
    "millebornes": [{"target": 0, "trip": 700, "pace": 0}, {"teams": True}],
    "tictactoe": [{"pace": 0}, {"turn_seconds": 1}],
}


def order(rng, name, room):
    """One of the owner's."""
    names = rng.choices(games.NAMES, k=4)
    first, *others = [r.Event(game, SHORT.get(game, {}) | rng.choice(OPTIONS.get(game, [{}]))) for game in names]
    sure, number = rng.random() < 0.5, rng.randrange(4)
    return rng.choice(
        [
            *[r.StartCup(others[: rng.randint(1, 3)], rng.choice([first, first, None]), sure)] * 3,
            r.NextGame(first.game, first.options, sure),
            r.AddEvent(first.game, first.options),
            r.SkipEvent(number, sure),
            r.ReplayEvent(number, sure),
            *[r.GoOn()] * 5,
            r.FinishEvent(sure) if rng.random() < 0.5 else r.SitOutGuest(name),
            r.EndCup(sure) if rng.random() < 0.3 else r.Spotlight(room),
            r.TakeBreak(rng.random() < 0.2),
            *[r.StopMatch(room, void=rng.random() < 0.3)] * 4,
            r.Readmit(name),
        ]
    )


def wish(rng, lan, person, cups=False):
    name, game, room = rng.choice(NAMES), rng.choice(games.NAMES), person.room
    if not person.name:
        codes = [other.code for other in lan.everyone if other.code]
        code = rng.choice(codes[-12:]) if codes and rng.random() < 0.6 else ""
        keyboards = [player for player in lan.players.values() if player.companions]
        if cups and keyboards and rng.random() < 0.3:
            name = (keyboard := rng.choice(keyboards)).companions[0]
            code = companion_code(keyboard.code_hash, name)
        return r.Login(VERSION, name, code, colour=rng.randrange(3), watch=rng.random() < 0.05)
    if room and person.legal and rng.random() < 0.8:
        return person.move(rng.choice(person.legal))
    seat = rng.choice(room.seats) if room and room.seats else SeatInfo(0, name, "", 0)
    rooms = [room.name for room in lan.rooms.values()] or ["none"]
    if cups and rng.random() < 0.2:
        is_owner = lan.party._sessions[person.id].owner
        return order(rng, name, rng.choice(rooms)) if is_owner else r.Own(lan.party.owner_key)
    weights = {
        2 if room else 20: [r.Join(rng.choice(rooms), rng.random() < 0.2)] * 2
        + [r.Create(game, rng.choice(OPTIONS.get(game, [{}])))],
        3: [
            r.Leave(),
            r.Logout(),
            r.Remove(seat.name),
            r.Remove(name),
            r.RemoveGuest(name),
            r.Pause(rng.random() < 0.3),
        ],
        4: [r.Show(rng.choice(["room", "rooms", "players", "standings", "matches"])), r.GetReplay(rng.randrange(9))],
        5: [r.Invite(name, game), r.Invite(name), r.Answer(rng.random() < 0.8), r.Answer(True), r.Withdraw()],
        6: [
            r.AddBot("easy"),
            r.AddSeat(),
            r.AddSeat(name),
            r.SetColour(seat.seat, rng.randrange(4)),
            r.SetTeam(seat.seat, 2),
            r.Say("hi"),
        ],
        7: [r.Keys(seat.seat, rng.randrange(64)), r.Move(rng.randrange(3), "5"), r.MoreTime(), r.Ready(False)],
        8: [r.Ready()] * 3 + [r.Start(), r.SetOptions(rng.choice(OPTIONS.get(room.game if room else game, [{}])))],
        1: [r.EndMatch(), r.EndMatch(void=True)],
        2.5: [r.SitOut(rng.random() < 0.4), r.Reading(rng.random() < 0.3), r.GetHint()],
        0.2: [r.Own(lan.party.owner_key), r.Own("guess"), r.NewParty()],
    }
    return rng.choice(weights[rng.choices(list(weights), list(weights))[0]])


def unique(values):
    return len(values) == len(set(values))


def check_room(room):
    seats, everyone = room.seating.seats, room.seating.everyone
    owners = {seat.owner for seat in everyone if seat.owner}
    assert unique([seat.number for seat in seats]) and unique([seat.colour for seat in seats])
    assert unique([seat.key for seat in everyone]) and unique([seat.key for seat in seats])
    assert len(seats) <= room.game.max_players
    assert all(seat.owner or seat.bot for seat in everyone)
    assert owners <= set(room.members) and all(member.room == room.id for member in room.members)
    watching_host = room.host in room.members and room.host.projector
    needs_no_host = not room.policy.hosted or (room.policy.is_preset and not owners)
    assert room.host is None if needs_no_host else room.host in owners or watching_host
    assert all(len(room.seating.of(owner)) <= 6 and not owner.projector for owner in owners)
    assert room.seating.people or watching_host or not room.playing


def check_client(person, room):
    """What the connection has been told is how things are."""
    assert (person.room and person.room.id) == (room and room.id)
    if room:
        assert (person.room.state, person.room.seats) == (room.state, [seat.info() for seat in room.seating.seats])
        assert person.finished == (room.state == "over")
        seated = {seat.seat: seat.name for seat in person.room.seats}
        for row in person.scoreboard.rows if person.scoreboard else ():
            assert seated.get(row.seat, row.name if person.finished else None) == row.name
        if person.table and room.playing:
            own = [seat.seat for seat in person.room.seats if seat.owner == person.name]
            assert [person.table.view["seat"]] == (own or [None])


def check_event(event, entrants):
    seated = [name for table in event.tables for name in table.names]
    assert unique([fold(name) for name in seated + event.excused]) and set(seated + event.excused) <= entrants
    for table in event.tables:
        assert table.placings is None or sorted(placing.name for placing in table.placings) == sorted(table.names)
    assert all(0 <= placing.points <= STAKE for placing in event.placings)
    assert event.state != EventState.PLAYED or all(table.placings for table in event.tables)


def check_cup(lan):
    running = lan.party._parts.cups._cup
    tables = [table.room for table in running.tables.all] if running and running.tables else []
    assert all(room in tables for room in lan.rooms.values() if not room.policy.hosted)
    if running:
        saved = running.saved
        on = [event for event in saved.events if event.state == EventState.ON]
        assert len(on) == (saved.phase in (Phase.BRIEFING, Phase.PLAYING)) == bool(running.tables)
        assert saved.decided == (saved.phase == Phase.CEREMONY)
        for event in saved.played + on:
            check_event(event, {entrant.name for entrant in saved.entrants})
        for row in cup_standings(saved):
            assert row.points == sum(points.get(row.name, 0) for points in event_points(saved))
        lan.phases.add(saved.phase)


def check(lan):
    check_cup(lan)
    rooms = list(lan.rooms.values())
    assert unique([member for room in rooms for member in room.members]) and unique([fold(r.name) for r in rooms])
    # A companion's phone can sit in another room than their keyboard.
    assert unique([(s.key, s.name == s.owner.name) for room in rooms for s in room.seating.everyone if s.owner])
    for room in rooms:
        check_room(room)
        assert all(lan.players[fold(member.name)] is member for member in room.members)
    for player in lan.players.values():
        assert not player.room or player.room in lan.rooms
        if player.session:
            assert lan.party._sessions[player.session.id].player is player
            if not lan.party._outbox.is_holding(player.session.id):
                check_client(lan.people[player.session.id], lan.rooms.of(player))


def step(rng, lan):
    online = [person for person in lan.people.values() if not person.closed and person.id in lan.party._sessions]
    luck = rng.random()
    if len(online) < 4 or (luck < 0.04 and len(online) < 12):
        lan.everyone.append(lan.connect(f"10.0.0.{rng.randrange(99)}", rng.choice([NEVER, NEVER, NEVER, None])))
    elif luck < 0.055:
        rng.choice(online).drop()
    elif luck < 0.056:
        lan.restart()
    elif luck < 0.07:
        for _ in range(60):
            lan.tick()
    elif luck < 0.2:
        lan.tick(rng.choices([0.02, 1, 20, 200, 2000], [50, 30, 8, 1, 0.3])[0])
    elif luck < 0.4:
        lan.run_jobs(rng.choice([1, 3, 100]))
    else:
        person = rng.choice(online)
        request = wish(rng, lan, person, lan.runs_cups)
        if person.send(request) is None:
            lan.granted[type(request)] += 1


def let_the_cup_end(lan):
    """Whatever has happened, it ends if one idle guest is there who goes on without those who have dropped."""
    lan.tick(1000)
    idler = lan.login("Idler", "10.0.1.1")
    idler.do(r.Own(lan.party.owner_key), r.TakeBreak(False))
    for _ in range(1000):
        lan.tick(30)
        lan.run_jobs()
        check(lan)
        if cup(idler).missing:
            idler.do(r.GoOn())
        if not cup(idler).phase:
            break
    assert not cup(idler).phase and not any(stored.phase for stored in lan.store.load().cups)
    idler.drop()


def run(make_lan, seed, game, steps, runs_cups=False):
    rng = random.Random(seed)
    lan = make_lan(seed=seed, preset=game and preset(game, 3 - (game == "tictactoe"), 20, **OPTIONS[game][0]))
    lan.everyone, lan.granted, lan.holding = [], Counter(), (Stored, Think)
    lan.runs_cups, lan.phases = runs_cups, set()
    for _ in range(steps):
        step(rng, lan)
        check(lan)
    for person in list(lan.people.values()):
        person.drop()
    if runs_cups:
        let_the_cup_end(lan)
    for _ in range(4):
        lan.tick(1000)
        lan.run_jobs()
        check(lan)
    assert [room.members + room.seating.seats + room.seating.queue for room in lan.rooms.values()] == [[]] * bool(game)
    assert not (lan.players or lan.party._sessions or lan.store.load().running)
    assert lan.party._context.results.totals.rows == standings(lan.results)
    return lan


@pytest.mark.parametrize(("seed", "game"), list(enumerate([None, None, "plump", "tron", "tictactoe"])))
def test_random_requests_drops_and_crashes_break_nothing_and_leave_nothing_behind(make_lan, seed, game):
    lan = run(make_lan, seed, game, 3000)
    assert len(lan.granted) >= 16
    assert lan.store.results()


def test_nor_do_they_with_cups_and_the_owners_orders(make_lan):
    phases = set()  # Whether one run gets to a ceremony is luck, which a new game or request changes.
    for seed, game in enumerate([None, None, "plump"]):
        phases |= run(make_lan, seed, game, 2500, runs_cups=True).phases
    assert phases >= {Phase.BRIEFING, Phase.PLAYING, Phase.STANDINGS, Phase.CEREMONY}
