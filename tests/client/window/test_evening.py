"""Cups and games for everyone, as guests and the projector see them."""

import dataclasses
import select
import socket
from itertools import groupby

import pytest
from msgspec import structs

from netgame import testing
from netgame.client.bots.autopilot import Autopilot
from netgame.client.link import is_arena
from netgame.client.window.projector.director import TURN_SECONDS
from netgame.games.events import CEREMONY_SECONDS
from netgame.protocol import requests
from netgame.protocol.rows import CupRow, Score, Standing
from netgame.protocol.updates import Scoreboard, Standings
from tests.client.window.cups import end_event, made_up, own, start_cup, tell, together
from tests.client.window.desk import Desk

OTHERS = ("Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit")


def distinct(seen):
    return [value for value, _ in groupby(seen)]


@pytest.mark.slow
def test_twelve_people_go_from_an_empty_party_to_the_ceremony_on_two_keys_of_the_owner(desk, server):
    own(desk.join())
    bo, wall = Desk(server, "Bo").join(), Desk(server).join(projector=True)
    guests = [desk.guest, bo.guest, *(server.client(name)._guest for name in OTHERS)]
    pilots = [Autopilot(guest, "easy", seed) for seed, guest in enumerate(guests)]
    with socket.create_connection(("127.0.0.1", server.telnet_port)) as terminal:
        terminal.sendall(b"#name Tel\r\n")
        desk.wait(lambda: len(desk.guest.players) == 12)
        desk.press("f2", "enter")
        desk.resize((320, 180))
        screens, staged, typed = [], set(), b""
        terminal.setblocking(False)
        while (cup := bo.guest.cup) is None or cup.phase != "ceremony":
            assert server._clock() < 1800
            for guest, pilot in zip(guests, pilots, strict=True):
                if guest not in guests[:2]:
                    guest.take_news()
                if guest.my_turn:
                    pilot.step()
                elif guest.seats and guest.room.state == "playing" and is_arena(guest.room.game):
                    # Whoever never steers is sat out. A key a second still makes for short rounds.
                    guest.send_keys(guest.seats[0], len(screens) % 3, None)
            together([desk, bo, wall], 1)
            screens.append((bo.screen, bo.guest.room and bo.guest.room.game))
            staged.add(wall.app.screen.live and wall.app.screen.live.state.room.game)
            if select.select([terminal], [], [], 0)[0]:
                typed += terminal.recv(1 << 20)
        together([desk, bo, wall], 50)
        typed += terminal.recv(1 << 20) if select.select([terminal], [], [], 0)[0] else b""
    events = [
        [("CupScreen", game), ("MatchScreen", game), ("CupScreen", None)]
        for game in ("kurve", "plump", "tron", "kurve")
    ]
    assert distinct(screens) == [screen for event in events for screen in event]
    assert staged == {None, "kurve", "plump", "tron"}
    assert len(cup.standings) == 12 and cup.champion[0].encode() in typed[-2000:]
    desk.resize((1280, 720))
    for window in (desk, bo, wall):
        assert "champion" in window.texts or "title" in window.texts
        assert all(row.name in window.texts for row in cup.standings)


@pytest.mark.parametrize(
    "keys", ["n", "right enter", "right right enter", "right right right enter", "n f1", "t", "f2", "n enter"]
)
def test_a_guest_follows_from_any_screen_with_no_key(desk, server, keys):
    own(desk.join())
    bo = Desk(server, "Bo").join()
    bo.press(*keys.split())
    desk.press("f2", "n", "down", "enter")
    bo.run(0.3)
    assert (desk.screen, bo.screen, bo.app.dialog) == ("CupScreen", "CupScreen", None)
    assert "A game for everyone: Tron" in bo.texts and "steers with" in bo.texts and "0 of 2 ready" in bo.texts
    together([bo], 20.5)
    assert bo.app.screen.steering


def test_an_event_starts_as_soon_as_all_are_ready_and_its_result_leads_to_the_lobby(desk, server):
    own(desk.join())
    bo = Desk(server, "Bo").join()
    desk.app.visit.send(requests.NextGame("tron", {"rounds": 1}))
    together([desk, bo], 0.3)
    bo.press("enter")
    desk.run(0.2)
    assert "1 of 2 ready" in desk.texts
    desk.press("enter")
    desk.wait(lambda: desk.screen == "MatchScreen", 1)
    desk.wait(lambda: desk.guest.cup is None, step=0.5)
    assert "Play again" not in desk.texts
    desk.click("To the lobby")
    assert desk.screen == "Lobby"


def test_someone_who_sits_out_is_left_in_the_lobby_until_they_come_back(desk, server):
    own(desk.join())
    bo = Desk(server, "Bo").join()
    server.client("Cy")
    start_cup(desk, "tron, kurve, tron")
    bo.run(0.2)
    bo.click("Sit out…")
    bo.click("Sit out")
    bo.run(0.3)
    desk.run()
    assert "You are sitting out" in bo.texts and "Sitting out: Bo" in desk.texts
    bo.press("escape")
    end_event(desk)
    desk.press("g")
    bo.run(0.3)
    assert bo.screen == "Lobby" and "Event 2 of 3: Kurve" in bo.texts
    bo.press("c")
    bo.click("Join in")
    bo.wait(lambda: bo.guest.seats, 1)
    assert bo.screen == "CupScreen" and "I'm ready" in bo.texts


def test_someone_who_shares_a_keyboard_is_typed_in_once(desk, server):
    own(desk.join())
    server.client("Bo")
    start_cup(desk, "kurve, plump, tron")
    desk.click("Share keyboard…")
    desk.type("Pia")
    desk.press("enter")
    end_event(desk)
    desk.press("g")
    desk.run(0.3)
    assert "Cannot join this game: Pia" in desk.texts
    end_event(desk)
    desk.press("g")
    desk.run(0.3)
    assert "D S A W steers with Pia" in desk.texts
    desk.click("Share keyboard…")
    desk.click("Take Pia off it")
    desk.run(0.3)
    assert len(desk.guest.seats) == 1


def test_the_standings_count_the_points_in_and_then_change_places(desk):
    desk.join()
    cup = made_up("standings", ["Ann", "Bo"])
    rows = [CupRow("Bo", 1, 14, 10, 2), CupRow("Ann", 2, 12, 0, 1)]
    tell(desk, structs.replace(cup, standings=rows))

    def shown():
        desk.app.draw()
        written = sorted(desk.app.ui.written, key=lambda one: one.rect.y)
        return [one.text for one in written if one.text in ("Ann", "Bo")], {one.text for one in written}

    order, texts = shown()
    assert order == ["Ann", "Bo"] and "4" in texts and "14" not in texts
    desk.run(4)
    order, texts = shown()
    assert order == ["Bo", "Ann"] and {"14", "▲1", "▼1", "+10", "You are 2nd, 2 points behind Bo"} <= texts


def test_the_ceremony_names_its_champion_last_comes_to_rest_and_can_be_dismissed(desk):
    desk.join()
    tell(desk, structs.replace(made_up("ceremony", ["Bo", "Cy", "Di", "Ann"]), seconds=CEREMONY_SECONDS))
    desk.run(1)
    for award in desk.guest.cup.awards:
        assert [each for each in desk.guest.cup.awards if each.text in desk.texts] == [award]
        desk.server.advance(3.5)
    desk.run(2)
    assert "Di" in desk.texts and "Cy" in desk.texts and "Bo" not in desk.texts
    desk.server.advance(20)
    assert "Bo is the champion!" in desk.texts and desk.app.ui.next_frame == float("inf")
    desk.press("escape")
    assert desk.screen == "Lobby" and "Bo is the champion!" in desk.texts


def test_the_projector_shows_a_cups_tables_in_turn_or_the_one_that_it_is_pointed_at(desk, server):
    own(desk.join())
    wall = Desk(server).join(projector=True)
    for name in OTHERS[:5]:
        server.client(name)
    start_cup(desk, "tictactoe turn_seconds=0")
    wall.run(0.2)
    assert "0 of 6 ready" in wall.texts
    desk.app.visit.send(requests.GoOn())
    wall.wait(lambda: wall.app.screen.live)
    rooms, seen = [table.room for table in wall.guest.cup.tables], []
    for _ in range(4):
        seen.append(wall.app.screen.live.state.room.name)
        together([wall], TURN_SECONDS)
        wall.run(0.2)
    assert seen == [*rooms, rooms[0]] and "0 of 3 tables done" in wall.texts
    desk.run()
    desk.press("f2")
    desk.click("TicTacToe · Table 3")
    desk.click("Show it on the projector")
    for _ in range(2):
        together([wall], TURN_SECONDS)
        wall.run(0.2)
        assert wall.app.screen.live.state.room.name == rooms[2]


@pytest.mark.parametrize("projector", [True, False])
def test_the_partys_ranking_has_no_podium_and_the_wall_has_all_of_its_rows(desk, projector):
    desk.join(projector=projector)
    desk.run(0.3)  # The server has sent its own standings.
    names = [f"Guest{number:02}" for number in range(32)]
    points = [50, 45, 40, 40, *range(30, 2, -1)]
    tell(desk, Standings([Standing(name, have, 0, 0, 0) for name, have in zip(names, points, strict=True)]))
    if projector:
        assert all(name in desk.texts for name in names)
    else:
        desk.click("Standings")
    assert [desk.texts.count(name) for name in names[:5]] == [1] * 5


def test_more_rows_than_fit_on_the_wall_come_in_turn(desk):
    desk.join(projector=True)
    desk.run(0.3)  # The server has sent its own standings.
    names = [f"Guest{number:03}" for number in range(200)]
    tell(desk, Standings([Standing(name, 300 - number, 0, 0, 0) for number, name in enumerate(names)]))
    seen = set()
    for _ in range(8):
        seen.update(desk.texts.split())
        desk.server.advance(6)
    assert seen >= set(names)


@pytest.mark.parametrize("same_party", [True, False])
@pytest.mark.parametrize("crashed", [True, False])
def test_the_projector_is_one_again_when_the_server_comes_back(tmp_path, crashed, same_party):
    with testing.Server(data_dir=tmp_path if same_party else None) as server:
        wall = Desk(server).join(projector=True)
        server._config = dataclasses.replace(server._config, port=server._server.port)
        server._stop(quietly=crashed)
        server._closed = True
        wall.run(5)
        server._open()
        server._closed = False
        ann = server.client("Ann")
        wall.wait(lambda: wall.app.visit and wall.guest.link.online and wall.guest.players, 30, 0.2)
        assert wall.screen == "Projector" and [player.name for player in ann.players] == ["Ann"]


def test_the_briefing_lists_everyone_under_their_team_also_on_the_projector(desk, server):
    own(desk.join())
    wall = Desk(server).join(projector=True)
    for name in OTHERS[:3]:
        server.client(name)
    start_cup(desk, "tron teams=2")
    wall.wait(lambda: wall.guest.room, 3)
    desk.run()
    teams = [sorted(seat.name for seat in desk.guest.room.seats if seat.team == team) for team in (1, 2)]
    for window in (desk, wall):
        assert f"Team A {' '.join(teams[0])} Team B {' '.join(teams[1])}" in window.texts.replace("your team ", "")
    assert "your team" in desk.texts


def test_a_cups_result_shows_no_party_points_and_its_standings_leave_the_log(desk, server):
    own(desk.join())
    wall, _ = Desk(server).join(projector=True), server.client("Bo")
    start_cup(desk, "tictactoe, tron")
    desk.press("g")
    wall.wait(lambda: wall.guest.table, 5)
    tell(
        wall,
        Scoreboard(
            wall.guest.room.match,
            [Score(0, "Ann", 1), Score(1, "Bo", 0)],
            winners=["Ann"],
            final=True,
            awards={"Bo": 7},
        ),
    )
    assert "Ann wins!" in wall.texts and "+7" not in wall.texts
    desk.app.visit.send(requests.StopMatch(wall.guest.room.name))
    desk.wait(lambda: desk.guest.cup.phase == "briefing", step=1)
    assert not any("The cup after" in line.text for line in desk.app.visit.chat.lines)
