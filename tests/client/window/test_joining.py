"""A gamepad or a pair of keys joins by a press, in a guest's window and on the TV."""

import signal

import pytest
from msgspec import structs

from netgame.client.window.launch import open_app
from netgame.client.window.screens.title import Title
from netgame.client.window.settings import Settings
from netgame.present import going_home
from netgame.protocol import requests, updates
from tests.client.window.cups import own, start_cup, tell
from tests.client.window.test_layout import check
from tests.client.window.test_qr import scan
from tests.client.window.test_screens import start_arena, steers

A, B, LEFT = 0, 1, -30000


def on_a_lan(desk, *addresses):
    desk.guest.welcome = structs.replace(desk.guest.welcome, web=True, addresses=list(addresses or ["192.168.77.20"]))
    return desk


def squeeze(desk, *keys):
    for act in (desk.down, desk.up):
        for key in keys:
            act(key)
    desk.run(0.2)


def names(desk):
    return [player.name for player in desk.guest.players]


@pytest.fixture
def tv(desk):
    return own(on_a_lan(desk.join(name="TV", projector=True, tv=True)))


def test_a_pad_and_a_pair_of_keys_join_in_the_lobby_and_keep_their_devices(desk, plug_in):
    pad = plug_in()
    desk.join().press("tab")
    pad.tap("Button", A)
    squeeze(desk, "l", "k")
    assert names(desk) == ["Ann", "Otter", "Gecko"] and (desk.screen, desk.app.dialog) == ("Lobby", None)
    desk.app.visit.send(requests.Create("kurve"))
    desk.run(0.2)
    assert "Pad 1" in desk.texts and "K L" in desk.texts
    desk.app.visit.send(requests.Start())
    desk.wait(lambda: desk.guest.arena and desk.guest.arena.tick > 0)
    pad.set("Axis", 0, LEFT)
    desk.down("l")
    assert steers(desk) == [0, -1, 1]


def test_a_pair_joins_in_mid_match_without_doing_what_its_keys_do_alone(desk):
    desk.join().app.visit.send(requests.Create("kurve"))
    desk.run(0.2)
    squeeze(desk, "b", "v")
    assert [seat.name for seat in desk.guest.room.seats] == ["Ann", "Puffin"]
    desk.press("b")
    assert desk.guest.room.seats[-1].bot
    desk.app.visit.send(requests.Start())
    desk.run(0.2)
    squeeze(desk, "z", "x")
    assert desk.guest.room.queue == ["Moose"] or desk.guest.room.seats[-1].name == "Moose"


@pytest.mark.parametrize("by_pad", [True, False])
def test_someone_alone_gets_no_twin_from_their_own_pad_or_their_second_keys(desk, plug_in, by_pad):
    pad = plug_in()
    start_arena(desk)
    desk.press("tab")
    if by_pad:
        pad.tap("Axis", 0, LEFT)
        pad.tap("Button", A)
    else:
        squeeze(desk, "a", "d")
    assert names(desk) == ["Ann"]


def test_on_the_tv_any_press_joins_b_leaves_and_no_pad_works_the_owners_keys(tv, plug_in):
    pad = plug_in()
    pad.tap("Axis", 0, LEFT)
    squeeze(tv, "left", "right")
    assert names(tv) == ["Otter", "Newt"] and "Otter" in tv.texts
    for _ in range(2):
        pad.tap("Button", B)
    tv.run(0.2)
    assert names(tv) == ["Newt"] and (tv.screen, tv.app.dialog) == ("Tv", None)
    pad.tap("Button", A)
    tv.run(0.2)
    assert names(tv) == ["Newt", "Otter"]
    check(tv, "tv-lobby")


def test_a_tv_that_is_started_again_gives_each_pad_its_player(tv, plug_in):
    pads = [plug_in(), plug_in()]
    for pad in reversed(pads):
        pad.tap("Button", A)
    before = dict(tv.app.controllers.pads)
    tv.app.controllers.pads.clear()
    for pad in pads:
        pad.tap("Button", A)
    assert tv.app.controllers.pads == before and names(tv) == ["Fox", "Otter"]


def test_the_tv_takes_its_pads_to_a_guests_arena(tv, plug_in, server):
    pad, bo = plug_in(), server.client("Bo")
    pad.tap("Button", A)
    bo.create("kurve")
    tv.wait(lambda: tv.guest.seats, 3)
    assert "Next: Kurve, when Bo starts it" in tv.texts
    bo.start()
    tv.wait(lambda: tv.guest.arena and tv.guest.arena.tick > 0)
    pad.set("Axis", 0, LEFT)
    assert steers(tv) == [-1]
    check(tv, "tv-arena")


@pytest.mark.parametrize("on_tv", [True, False])
def test_at_a_table_game_a_pads_player_is_shown_the_code_for_their_cards(desk, plug_in, server, on_tv):
    pad = plug_in()
    own(on_a_lan(desk.join(name="TV", projector=on_tv, tv=on_tv)))
    desk.press(*([] if on_tv else ["tab"]))
    pad.tap("Button", A)
    server.client("Bo")
    start_cup(desk, "plump")
    desk.run(0.3)
    check(desk, f"cards-{on_tv}")
    desk.resize((1280, 720))
    (link,) = [text for text in scan(desk) if "name=Otter" in text]
    server.client("Otter", code=link.partition("code=")[2])
    desk.run(1)
    assert "Cards need a phone" not in desk.texts and "Otter" in desk.guest.cup.tables[0].names


def test_the_keyboard_reaches_the_desk_from_the_tv_which_comes_back_for_the_cup(tv, server):
    server.client("Bo")
    tv.press("f2")
    assert tv.screen == "DeskScreen"
    tv.press("enter")
    tv.run(0.3)
    assert tv.screen == "Tv" and tv.guest.cup and not tv.guest.seats


def test_a_briefing_asks_for_a_press_and_names_the_port_as_the_match_does(tv, plug_in, server):
    (pad := plug_in()).tap("Button", A)
    bo = server.client("Bo")
    start_cup(tv, "kurve")
    tv.run(0.3)
    assert "Join at 192.168.77.20:2709" in tv.texts and "A when ready" in tv.texts
    pad.tap("Button", A)
    bo.ready()
    tv.wait(lambda: tv.guest.arena)
    assert "192.168.77.20:2709" in tv.texts


def test_the_tv_names_the_port_offers_its_other_addresses_and_has_no_code_without_a_network(tv):
    on_a_lan(tv, "192.168.77.20", "10.0.0.5").resize((1280, 720))
    assert "192.168.77.20:2709" in tv.texts and "10.0.0.5:2709" in tv.texts
    tv.press("f3")
    assert scan(tv)[0].startswith("http://10.0.0.5:2709/")
    tell(tv, updates.Addresses(["127.0.0.1"]))
    assert "no network" in tv.texts and "127.0.0.1" not in tv.texts and not scan(tv)


@pytest.mark.parametrize("in_room", [False, True])
def test_a_face_is_picked_from_those_that_nobody_at_the_party_wears(desk, server, in_room):
    desk.join()
    server.client("Bo")
    if in_room:
        desk.app.visit.send(requests.Create("kurve"))
    desk.run(1)
    if in_room:
        desk.click("Ann")
    desk.click("Colour…")
    assert "Orange disc" in desk.texts and "Sky-blue triangle" not in desk.texts
    check(desk, "faces")
    desk.press("right", "enter")
    desk.run(1)
    assert [player.colour for player in desk.guest.players] == [2, 1] and desk.app.settings.colour == 2


def test_t_on_the_title_screen_hosts_a_party_in_which_the_window_is_no_player(desk, monkeypatch):
    plans = []
    desk.app.go.title()
    monkeypatch.setattr(desk.app.go, "connect", plans.append)
    desk.press("t")
    assert [(plan.tv, plan.projector, bool(plan.server)) for plan in plans] == [(True, True, True)]


@pytest.mark.parametrize("projector", [True, False])
def test_a_projector_leaves_the_gamepads_to_the_window_that_plays(monkeypatch, projector):
    monkeypatch.setenv("SDL_WINDOW_NO_ACTIVATION_WHEN_SHOWN", "0")  # So that it is put back.
    app, started = open_app(Title, Settings(muted=True), "hidden", projector), []
    monkeypatch.setattr(app.devices.pads, "start", lambda: started.append(True))
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    app.quit()
    app.run()
    assert bool(started) != projector


def test_a_tv_asks_before_it_closes_a_party_of_none_but_its_own_players(tv):
    assert going_home.before_leaving(tv.guest, runs_server=True) is None
    squeeze(tv, "a", "d")
    squeeze(tv, "k", "l")
    assert going_home.before_leaving(tv.guest, runs_server=True).text.startswith("2 guests will be disconnected")
