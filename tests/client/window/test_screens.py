"""The window, driven by keys and clicks against a real server."""

import pygame
import pytest

from netgame import testing
from netgame.client import Refused
from netgame.client.discovery import Found
from netgame.client.window.screens.picker import private_plan
from netgame.client.window.screens.title import Title
from netgame.client.window.settings import Settings
from netgame.games import NAMES, load
from netgame.protocol import requests
from tests.client.window.desk import Desk


def start_arena(desk, game="kurve", seats=1, **options):
    desk.join()
    desk.app.visit.send(requests.Create(game, options), *[requests.AddSeat()] * (seats - 1), requests.Start())
    desk.wait(lambda: desk.guest.arena and desk.guest.arena.tick > 0, step=0.1)


def steers(desk):
    desk.run(0.05)
    return [desk.guest.arena.lines[seat].steer for seat in desk.guest.seats]


def start_duel(desk, server):
    desk.join()
    bo = server.client("Bo")
    desk.app.visit.send(requests.Invite("Bo"))
    bo.wait(lambda: bo.invitation)
    bo.answer(True)
    desk.wait(lambda: desk.screen == "MatchScreen" and desk.guest.my_turn)
    return bo


def test_a_game_against_bots_is_two_keys_from_the_title(desk):
    desk.app.show(Title(desk.app))
    desk.press("enter", "enter")
    assert desk.screen in ("Connecting", "MatchScreen")
    plan = desk.app.screen._plan if desk.screen == "Connecting" else desk.app.visit.plan
    assert plan.private and plan.opening[0].game == "kurve" and requests.AddBot() in plan.opening


@pytest.mark.parametrize("name", NAMES)
def test_quick_play_goes_straight_into_each_game(desk, name):
    game = load(name)
    desk.join(private=True, opening=private_plan(game, {}, game.usual_players - 1).opening)
    assert desk.screen == "MatchScreen" and len(desk.guest.room.seats) == game.usual_players
    desk.press("f1")
    desk.run()
    assert f"How to play {game.title}" in desk.texts and desk.guest.room.paused
    desk.press("escape")
    desk.run()
    assert not desk.guest.room.paused


def test_a_listed_party_is_one_key_away(desk, server, servers_found):
    servers_found.append(Found("The attic", "127.0.0.1", server._server.port, 3, False, 1))
    desk.app.show(Title(desk.app))
    desk.run(0.3)
    assert "The attic" in desk.texts
    desk.press("1")
    desk.wait(lambda: desk.screen == "Lobby")


def test_an_empty_list_says_what_to_check(desk):
    desk.app.show(Title(desk.app))
    desk.run(2.5)
    assert "firewall" in desk.texts


def test_a_bad_address_is_explained_and_kept_for_mending(desk, server):
    desk.app.show(Title(desk.app))
    desk.press("j")
    desk.type(f" {server.address}x")
    desk.press("enter")
    assert "1 to 65535" in desk.texts
    desk.press("backspace", "enter")
    desk.wait(lambda: desk.screen == "Lobby")


def test_a_wrong_password_is_asked_for_again():
    with testing.Server(password="sesame") as server:
        desk = Desk(server).join()
        desk.type("guess")
        assert "guess" not in desk.texts
        desk.press("enter")
        desk.wait(lambda: desk.app.dialog)
        assert "not the server's password" in desk.texts
        desk.type("sesame")
        desk.press("enter")
        desk.wait(lambda: desk.screen == "Lobby")


def test_a_second_window_with_the_same_settings_gets_a_name_of_its_own(desk, server):
    desk.join()
    second = Desk(server, settings=desk.app.settings).join()
    desk.run(0.5)
    assert (desk.guest.name, second.guest.name) == ("Ann", "Ann2") and desk.guest.link.online


def test_a_killed_window_gets_its_seat_back_from_its_stored_code(desk, server):
    start_duel(desk, server)
    desk.press("5", "enter")
    desk.guest.link.close(log_out=False)
    again = Desk(server, settings=desk.app.settings).join()
    assert again.screen == "MatchScreen" and again.guest.name == "Ann"
    assert again.guest.table.view["board"][4] == "X" and again.guest.table.view["seat"] == 0


def test_a_banner_shows_while_the_window_rejoins(desk):
    desk.join()
    desk.guest.link.cut(3)
    desk.run(1)
    assert "Reconnecting" in desk.texts
    desk.run(3)
    assert "Reconnecting" not in desk.texts and desk.guest.link.reconnects == 1


def test_a_stopped_server_is_waited_for_and_escape_leads_to_the_title(desk, server):
    desk.join()
    server._server.party.farewell()
    desk.run(0.2)
    assert desk.screen == "Lobby" and "has been stopped" in desk.texts
    desk.press("escape")
    assert desk.screen == "Title"


def test_chat_takes_the_letters_that_are_shortcuts(desk, server):
    bo = server.client("Bo")
    desk.join()
    desk.press("t", "n", "m", "t", "enter")
    assert [(u.name, u.text) for u in bo.poll() if type(u).__name__ == "Said"] == [("Ann", "nmt")]
    assert desk.screen == "Lobby" and desk.app.settings.muted


def test_a_room_is_set_up_by_mouse_alone(desk):
    desk.join()
    for text in ("New game", "Tron", "Classic", "Add a bot…", "Hard", "Share keyboard…", "Add", "Start"):
        desk.click(text)
    assert desk.screen == "MatchScreen"
    assert [(seat.owner, seat.bot) for seat in desk.guest.room.seats] == [("Ann", ""), ("", "hard"), ("Ann", "")]


def test_six_people_steer_from_one_keyboard(desk):
    start_arena(desk, seats=6)
    for key in ("left", "d", "v", "l", "z", "p"):
        desk.down(key)
    assert steers(desk) == [-1, 1, -1, 1, -1, 1]
    desk.down("right")
    desk.up("v")
    assert steers(desk) == [0, 1, 0, 1, -1, 1]


def test_keys_are_bound_by_place_and_not_by_letter(desk):
    start_arena(desk, seats=2)
    # Where a US keyboard has A, an AZERTY one has Q.
    desk.app.handle(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_q, scancode=pygame.KSCAN_A, mod=0))
    assert steers(desk) == [0, -1]


def test_four_keys_steer_tron_by_compass_and_two_by_turns(desk):
    start_arena(desk, "tron", seats=3)
    before = [desk.guest.arena.heads[seat].heading for seat in desk.guest.seats]
    key, wanted = ("up", 270) if before[0] in (0, 180) else ("left", 180)
    desk.press(key, "b")
    after = [desk.guest.arena.heads[seat].heading for seat in desk.guest.seats]
    assert after == [wanted, before[1], (before[2] + 90) % 360]


def test_the_host_pauses_an_arena(desk):
    start_arena(desk)
    desk.press("space")
    tick = desk.guest.arena.tick
    desk.run(1)
    assert desk.guest.arena.tick == tick and "Paused" in desk.texts
    desk.press("space")
    desk.run(2.5)
    assert desk.guest.arena.tick > tick


def test_an_arena_match_ends_in_slow_motion_and_then_the_result(desk):
    start_arena(desk, speed=240)
    desk.wait(lambda: desk.guest.finished, step=0.1)
    assert "↺ Ann crashed into" in desk.texts
    desk.run(4.2)
    assert "seconds survived" in desk.texts and "↺" not in desk.texts
    desk.run(0.7)
    desk.press("enter")
    assert desk.guest.room.state == "playing" and not desk.guest.finished


def test_escape_asks_before_leaving_a_match(desk, server):
    bo = start_duel(desk, server)
    desk.press("escape", "enter")
    assert desk.screen == "MatchScreen" and not bo.finished
    desk.app.handle(pygame.event.Event(pygame.QUIT))
    assert desk.app.running and "Leave the match?" in desk.texts
    desk.press("escape", "escape", "up", "enter", "left", "enter")
    bo.wait(lambda: bo.finished)
    assert desk.screen == "Lobby" and bo.winners == ["Bo"]


def test_a_duel_by_digits_arrows_and_mouse_then_another_with_seats_swapped(desk, server):
    bo = start_duel(desk, server)
    desk.press("1", "enter")
    bo.play("4")
    desk.run()
    desk.press("4", "enter")
    assert "already taken" in desk.texts
    desk.press("left", "up", "enter")
    bo.play("5")
    desk.run()
    desk.app.handle(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=(630, 240), button=pygame.BUTTON_LEFT))
    desk.click("End turn")
    assert "You win!" in desk.texts and desk.guest.table.view["line"] == [1, 2, 3]
    desk.run(1)
    desk.press("enter")
    bo.ready()
    desk.run()
    assert desk.guest.table.names == ["Bo", "Ann"]


def test_a_key_takes_the_seat_back_from_a_bot(desk, server):
    desk.join()
    desk.app.visit.send(requests.Create("plump", {"turn_seconds": 1, "pace": 0.1}), requests.AddBot(), requests.Start())
    desk.wait(lambda: desk.guest.room and any(seat.away == "idle" for seat in desk.guest.room.seats), step=0.2)
    assert "A bot is playing for you" in desk.texts
    desk.press("left")
    assert not any(seat.away for seat in desk.guest.room.seats)


def test_guess_is_played_by_typing_numbers(desk):
    desk.join()
    desk.app.visit.send(requests.Create("guess"))
    desk.wait(lambda: desk.screen == "MatchScreen")
    while (view := desk.guest.table.view)["secret"] is None:
        desk.press(*str((view["low"] + view["high"]) // 2), "enter")
        assert desk.guest.table.view["tries"] == view["tries"] + 1
    assert "That is the number!" in desk.texts


def test_rebinding_catches_a_clash_and_is_remembered(server, tmp_path):
    desk = Desk(server, settings=Settings.load(tmp_path / "settings.json"))
    desk.app.show(Title(desk.app))
    desk.click("Settings")
    desk.press("right", "enter", "d")
    assert "already used for player 2's right" in desk.texts
    desk.press("q")
    assert Settings.load(tmp_path / "settings.json").keys[0]["left"] == pygame.KSCAN_Q


def test_the_owner_starts_a_new_party_and_removes_a_guest(desk, server):
    bo = start_duel(desk, server)
    bo.leave()
    desk.run(1)
    desk.press("escape")
    desk.click("Standings")
    assert "1/0/0" in desk.texts
    desk.click("I run this server…")
    desk.type(server.owner_key)
    desk.press("enter")
    for text in ("Start a new party…", "Start anew", "Back", "Bo", "Remove from the party…", "Remove"):
        desk.click(text)
    assert desk.guest.standings == [] and bo._link.ended.reason == "removed"


def test_the_projector_follows_the_liveliest_room_and_shows_no_hand(desk, server):
    desk.join(projector=True)
    assert desk.app.visit.address in desk.texts
    ann, bo, cy = map(server.client, ("Ann", "Bo", "Cy"))
    ann.create("plump")
    ann.add_bot()
    ann.start()
    desk.wait(lambda: desk.guest.table)
    assert desk.guest.seats == [] and desk.guest.table.view["seat"] is None and not desk.guest.table.view["hand"]
    bo.create("tron", {"target": 100})
    cy.join("tron")
    bo.start()
    desk.wait(lambda: desk.guest.room.game == "tron", 12, 0.5)
    for client in (ann, bo, cy):
        client.close()
    desk.wait(lambda: "Party ranking" in desk.texts, 15, 0.5)


def test_text_from_an_input_method_reaches_the_chat(desk, server):
    bo = server.client("Bo")
    desk.join()
    desk.press("t")
    desk.app.handle(pygame.event.Event(pygame.TEXTINPUT, text="Åsa"))
    desk.press("enter")
    assert [update.text for update in bo.poll() if type(update).__name__ == "Said"] == ["Åsa"]


@pytest.mark.parametrize(("moved", "teams"), [(["Bo"], [1, 1, 1, 2]), (["Bo", "Di"], [1, 2, 1, 2])])
def test_chosen_teams_hold_at_the_start_unless_one_is_empty(desk, server, moved, teams):
    desk.join(opening=[requests.Create("tron", {"teams": 2})])
    desk.run()
    bo, *_ = others = [server.client(name) for name in ("Bo", "Cy", "Di")]
    for other in others:
        other.join("tron")
    for seat, team, title in ((0, 2, "Not your seat"), (1, 3, "No such team")):
        with pytest.raises(Refused, match=title):
            bo.set_team(seat, team)
    desk.run()
    for name in moved:
        desk.click(name)
        desk.click("Move to team A")
    desk.click("Start")
    assert desk.screen == "MatchScreen" and [seat.team for seat in desk.guest.room.seats] == teams


@pytest.mark.parametrize("bots", [1, 31])
def test_chat_is_shown_once_however_full_the_scoreboard_is(desk, server, bots):
    desk.join(opening=[requests.Create("kurve"), *[requests.AddBot()] * bots, requests.Start()])
    desk.wait(lambda: desk.screen == "MatchScreen")
    desk.run()
    desk.app.visit.send(requests.Say("Pizza"))
    desk.run()
    assert desk.texts.count("Ann: Pizza") == 1


def test_crashes_leave_the_log_with_their_match_and_chat_stays(desk):
    start_arena(desk)
    desk.app.visit.send(requests.Say("Pizza"))
    desk.wait(lambda: "Ann crashed into the wall." in desk.texts, step=0.5)
    desk.wait(lambda: "Play again" in desk.texts, step=0.5)
    desk.press("escape")
    desk.wait(lambda: desk.screen == "Lobby")
    assert "Ann: Pizza" in desk.texts and "crashed into the wall" not in desk.texts


def test_the_scoreboard_says_why_a_match_goes_on_past_its_target(desk):
    start_arena(desk, seats=2, target=1)
    assert "first to 1" in desk.texts
    desk.wait(lambda: desk.guest.scoreboard.round == 2, step=0.5)
    assert "win by 2" in desk.texts and "first to" not in desk.texts


def test_an_options_arrow_stays_under_the_mouse_while_its_value_changes(desk):
    desk.join()
    desk.app.visit.send(requests.Create("kurve", {"target": 5}))
    desk.wait(lambda: desk.screen == "RoomScreen")
    assert "Points to win" in desk.texts
    narrow = next(one.box for one in desk.app.ui.written if one.text == "5")
    desk.app.visit.send(requests.SetOptions({"target": 0}))
    desk.wait(lambda: "10 per rival" in desk.texts)
    assert narrow == next(one.box for one in desk.app.ui.written if one.text == "10 per rival")
