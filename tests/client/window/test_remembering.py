"""What the party remembers, as the window shows it: the evening's page, records, replays and saved cups."""

import os

import pygame
import pytest

from netgame import testing
from netgame.client.window import downloads
from netgame.protocol import requests
from tests.client.window.cups import own
from tests.client.window.desk import Desk
from tests.client.window.looks import NAMES, layout_faults

TITLE = "Fredag & <b>"


def look(desk, name):
    """Return the texts, which must all fit. NETGAME_PICTURES names a folder for a picture."""
    texts = desk.texts
    if folder := os.environ.get("NETGAME_PICTURES"):
        pygame.image.save(pygame.display.get_surface(), f"{folder}/remembering-{name}.png")
    assert layout_faults(desk.app.ui) == [], name
    return texts


def hold_cup(server, names):
    """Play a cup up to its ceremony, and return its champion."""
    owner, *_ = guests = [server.client(name) for name in names]
    owner.own(server.owner_key)
    owner.start_cup("tictactoe pace=0, final tictactoe pace=0")
    while owner.cup.phase != "ceremony":
        if owner.cup.phase != "playing":
            owner.go_on()
        for guest in guests:
            guest.poll(0.1)
            if guest.my_turn:
                guest.play(guest.view["legal"][0])
    return owner.cup.champion[0]


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads.platformdirs, "user_downloads_path", lambda: tmp_path / "Downloads")
    return lambda: sorted((tmp_path / "Downloads").iterdir())


def test_the_evening_is_saved_at_the_ceremony_and_afterwards_and_never_over_another_file(server, saved, tmp_path):
    champion, desk = hold_cup(server, ["Åsa", "Bo"]), Desk(server).join()
    (tmp_path / "Downloads").write_text("in the way")
    desk.press("s")
    desk.wait(lambda: "cannot be saved" in desk.texts, 2)
    (tmp_path / "Downloads").unlink()
    desk.press("s")
    desk.wait(lambda: "Saved as" in desk.texts, 2)
    look(desk, "saved")
    (first,) = saved()
    assert f"{champion} is the champion" in (page := first.read_text("utf-8"))
    first.write_text("mine")
    desk.press("escape")
    desk.wait(lambda: "Saved as" not in desk.texts, step=3)
    desk.click("Standings")
    for _ in range(2):
        desk.click("Save the evening")
        desk.run(0.3)
    assert sorted(path.read_text("utf-8") for path in saved()) == [page, "mine"]


def test_the_next_party_crowns_the_champion_and_has_the_records_and_the_replays_by_event(tmp_path):
    with testing.Server(data_dir=tmp_path) as server:
        champion = hold_cup(server, NAMES[:2])
        server._links[0].send(requests.GoOn())
        server._links[0].send(requests.NewParty())
        server.advance(0.5)
    with testing.Server(data_dir=tmp_path) as server:
        other = next(name for name in NAMES[:2] if name != champion)
        server.client(champion)
        desk = Desk(server, other).join()
        desk.wait(lambda: "reigning champion" in desk.texts, 2)
        look(desk, "lobby")
        assert [row.name for row in desk.app.visit.sight.screen.people.rows if row.crowned] == [champion]
        desk.click("Standings")
        look(desk, "standings")
        desk.click("Records")
        desk.wait(lambda: "Most titles" in desk.texts, 2)
        assert champion in look(desk, "records")
        (rival,) = desk.guest.records.rivals
        desk.click(f"{rival.won}/0/{rival.lost}")
        desk.wait(lambda: desk.guest.records.name == champion, 2)
        assert f"{rival.lost}/0/{rival.won}" in look(desk, "theirs") and rival.won + rival.lost == 2
        desk.press("escape")
        desk.click("Replays")
        desk.wait(lambda: "Watch" in desk.texts, 2)
        texts = look(desk, "replays")
        assert texts.index("♛ The final") < texts.index("Event 1")


def test_a_cup_is_named_and_after_a_restart_started_with_a_few_presses(tmp_path):
    with testing.Server(data_dir=tmp_path) as server:
        desk = own(Desk(server).join())
        desk.press("f2", "e")
        made = desk.app.visit.evening.draft
        desk.click("Save as…")
        desk.type(TITLE)
        look(desk, "save-as")
        desk.press("enter")
        desk.wait(lambda: "is saved" in desk.texts, 2)
        look(desk, "cup-saved")
    with testing.Server(data_dir=tmp_path) as server:
        desk = own(Desk(server).join())
        server.client("Bo")
        desk.press("f2")
        look(desk, "desk")
        desk.click("Saved cups…")
        look(desk, "saved-cups")
        desk.press("enter")
        look(desk, "saved-cup")
        desk.press("enter")
        desk.wait(lambda: desk.guest.cup, 2)
        events = [(event.game.name, event.options) for event in (*made.events, made.final)]
        assert [(event.game, event.options) for event in desk.guest.cup.events] == events
