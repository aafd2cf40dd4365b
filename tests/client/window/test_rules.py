"""Learning a game in the window: its rules, and hints."""

import pytest

from netgame import games
from netgame.client.window.rules import RulesPages
from netgame.present.model import Controls
from netgame.present.rules import rules_for
from netgame.protocol import requests
from tests.client.window.test_layout import check


def in_room(desk, server, game, **options):
    """Bo hosts, and the window sits in the room."""
    bo = server.client("Bo")
    bo.create(game, options)
    desk.join(room=game)
    desk.wait(lambda: desk.screen == "RoomScreen")
    return bo


@pytest.mark.parametrize("name", games.NAMES)
def test_every_page_of_every_game_fits(desk, name):
    desk.join()
    options = {"powerups": True, "teams": 2, "trip": 700, "rounds": 10, "target": 50}
    controls = desk.app.visit.look.controls
    desk.app.ask(RulesPages(games.load(name), controls, rules_for(name, options, controls)))
    for page in range(3):
        check(desk, f"rules-{name}-{page}")
        desk.press("right")


def test_the_rules_follow_the_room_and_outlast_its_start_while_the_clock_waits(desk, server):
    bo = in_room(desk, server, "plump", cards=3, deals="down")
    desk.press("f1")
    assert "takes the trick" in desk.texts
    desk.press("right")
    bo.start()
    desk.run(10)
    bo.poll(0)
    assert (desk.screen, bo.my_turn) == ("MatchScreen", False) and "from 3 cards to one," in desk.texts
    desk.press("escape")
    desk.run(0.2)
    assert desk.app.dialog is None and not desk.guest.room.paused and desk.guest.table.clocks[0].left > 29


def test_another_games_rules_do_not_hide_a_match(desk, server):
    bo = in_room(desk, server, "tron")
    desk.app.ask(RulesPages(games.load("plump"), Controls()))
    bo.start()
    desk.run(0.3)
    assert desk.app.dialog is None and not desk.guest.room.paused


def test_a_hint_stays_for_its_turn_only(desk, server):
    bo = in_room(desk, server, "tictactoe", pace=0)
    bo.start()
    bo.play("1")
    desk.run()
    desk.press("5", "enter")
    bo.wait(lambda: bo.my_turn)
    bo.play("2")
    desk.run()
    desk.press("h")
    assert "Mark square 3. It blocks your rival's line." in desk.texts
    check(desk, "hint")
    desk.press("3", "enter")
    bo.wait(lambda: bo.my_turn)
    bo.play("7")
    desk.run()
    assert desk.guest.my_turn and "Mark square" not in desk.texts


def test_the_host_picks_single_power_ups(desk):
    desk.join().guest.link.send(requests.Create("kurve", {"powerups": True}))
    desk.wait(lambda: desk.screen == "RoomScreen")
    desk.app.screen.focus.id = desk.app.visit.sight.screen.settings[0].label
    while desk.app.screen.focus.id != "Which power-ups":
        desk.press("down")
    desk.press("right")
    assert desk.guest.room.options["powers"] == "green"
    desk.press("enter")
    desk.click("ghost")
    desk.click("slower")
    check(desk, "power-ups")
    desk.press("u")
    assert desk.guest.room.options["powers"] == "faster+thinner" and "2 chosen" in desk.texts
    check(desk, "room-kurve")


def test_trons_rules_show_the_compass_to_whoever_steers_by_it(desk, server):
    in_room(desk, server, "tron")
    desk.press("f1")
    assert "Press ↑ ← ↓ → for the way" in desk.texts
    desk.press("escape")
    desk.app.settings.keys[0] = desk.app.settings.keys[2]
    for text in ("Keys…", "Done"):
        desk.click(text)
    desk.press("f1")
    assert "Press V or B to turn" in desk.texts
