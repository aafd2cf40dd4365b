"""The projector as it is seen from a sofa."""

import os
import re

import numpy as np
import pygame
import pytest

from netgame import testing
from netgame.client.window.close_up import SECONDS
from netgame.client.window.cup.ceremony import CROWNED, podium_age
from netgame.client.window.draw import lettering, theme
from netgame.client.window.projector.director import Calls, next_match
from netgame.present.model import Ceremony, Match
from netgame.protocol import requests
from netgame.protocol.rows import Highlight, RoomInfo
from netgame.protocol.updates import Cheered
from tests.client.window.desk import Desk
from tests.client.window.looks import NAMES, layout_faults
from tests.client.window.sofa import ANIMALS, Sofa

CUPS = {
    3: "kurve rounds=2 speed=240 powerups=true, plump cards=2 deals=down pace=0.4, tictactoe pace=0.4, guess pace=0.2",
    12: "tron rounds=1 speed=240 teams=3, millebornes target=0 trip=700 pace=0.2",
    32: "kurve rounds=1 speed=240, plump cards=2 deals=down pace=0.4",
}


def scene_of(sofa):
    """Name what the projector shows, so that each new thing is looked at once."""
    screen, live, now = sofa.screen, sofa.wall.app.screen.live, sofa.server._clock()
    name = f"{type(screen).__name__}-{sofa.wall.guest.cup.number if sofa.wall.guest.cup else 0}"
    if isinstance(screen, Ceremony):
        age = podium_age(screen, now)
        return f"{name}-{'end' if age > CROWNED + 2 else int(age // 3)}"
    if live and live.state.arena:
        arena = live.state.arena
        if live.looking_again:
            return f"{name}-close-up-{now > live._looking[1] + SECONDS}"
        stage = min(max(arena.tick // 120, -1), 1)
        return f"{name}-{stage}-{bool(sofa.wall.guest.highlights)}-{bool(live.state.room.stakes)}"
    if live and live.state.table:
        return f"{name}-{live.state.table.step.bit_length()}-{len(sofa.wall.guest.highlights)}"
    return f"{name}-{getattr(screen, 'phase', '')}-{now - sofa.wall.app.visit.evening.since > 4}"


@pytest.mark.slow
@pytest.mark.timeout(600)
@pytest.mark.parametrize("count", CUPS)
def test_through_a_whole_cup_no_text_is_under_24_pixels_or_leaves_its_box(monkeypatch, count):
    """NETGAME_PICTURES names a folder for a picture of each scene, and of every fourth at 4K too."""
    small, render, scenes = set(), lettering.render, []

    def watched(text, pixels, *rest):
        if text and pixels < 24:
            small.add(text)
        return render(text, pixels, *rest)

    def look(scene):
        folder = os.environ.get("NETGAME_PICTURES")
        for size in [(3840, 2160)] * bool(folder and len(scenes) % 4 == 0) + [(1280, 720)]:
            if size != pygame.display.get_surface().get_size():
                wall.resize(size)
            texts = wall.texts
            if folder:
                name = f"{folder}/sofa-{count}-{len(scenes):02}-{scene}-{size[1]}.png"
                pygame.image.save(pygame.display.get_surface(), name)
        assert texts and not small and layout_faults(wall.app.ui) == [], scene
        assert not any(word in texts for word in (" ms", "Esc", "F11", "joined")), scene
        scenes.append(scene)

    with testing.Server(seed=2) as server:
        sofa = Sofa(server, ANIMALS[:count])
        wall, owner = sofa.wall, sofa.guests[0].link
        monkeypatch.setattr(lettering, "render", watched)
        monkeypatch.setattr(type(wall.app.visit), "address", "192.168.178.20:2709")
        monkeypatch.setattr(type(wall.app.visit), "phones", "http://192.168.178.20:2709/")
        sofa.until(lambda: len(wall.guest.players) == count)
        look("arrivals")
        sofa.start_cup(f"{CUPS[count]}, final kurve rounds=2 speed=240")
        while "Ceremony" not in scenes[-1] or not scenes[-1].endswith("end"):
            sofa.step(1 / 20 if isinstance(sofa.screen, Match) and not wall.guest.table else 0.2)
            for guest in sofa.guests[-2:]:
                if guest.audience.names:
                    guest.link.send(requests.Pick(guest.audience.names[0]))
                    guest.link.send(requests.Cheer())
            if (scene := scene_of(sofa)) not in scenes:
                look(scene)
                if scene == "Cup-1-standings-True":
                    owner.send(requests.TakeBreak())
                    sofa.until(lambda: wall.guest.desk.on_break)
                    sofa.step(2)
                    look("break")
                    owner.send(requests.TakeBreak(False))
        assert count < 32 or "1 to 11 of 32" in wall.texts
        assert sofa.screen.champions[0] in wall.texts and any("close-up" in scene for scene in scenes)
        owner.send(requests.GoOn())
        sofa.until(lambda: not wall.guest.cup)
        look("afterwards")


def arena(server, game, count, **options):
    """Start a match under a projector. Nobody steers, so rounds are short."""
    sofa = Sofa(server, ANIMALS[:count])
    sofa.steering = False
    host, *others = (guest.link for guest in sofa.guests)
    host.send(requests.Create(game, {"speed": 240, **options}))
    sofa.step()
    for link in others:
        link.send(requests.Join(game))
    sofa.step()
    host.send(requests.Start())
    sofa.until(lambda: sofa.wall.guest.arena)
    return sofa, sofa.wall.app.screen.live


def pixels(desk):
    desk.app.draw()
    return pygame.surfarray.array3d(pygame.display.get_surface())


@pytest.mark.parametrize(("game", "options"), [("kurve", {}), ("tron", {"map": "pillars"})])
def test_the_close_up_holds_the_rounds_best_crash_and_ends_within_the_rest(server, game, options):
    sofa, live = arena(server, game, 6, **options)
    wall = sofa.wall
    for number in (1, 2):
        sofa.until(lambda: live.looking_again)
        crashes, (close_up, began) = wall.guest.arena.crashes, live._looking
        heard = [each for _, each in wall.guest.highlights if each.seat is not None]
        assert close_up.highlight.weight == max(each.weight for each in heard)
        crash, seat = crashes[close_up.highlight.seat], live.state.seats[close_up.highlight.seat]
        assert close_up.highlight.text in wall.texts and crash.tick == close_up.highlight.tick
        assert close_up._arena.heads[seat.seat]
        sofa.step(began + SECONDS + 0.02 - server._clock())
        assert wall.guest.scoreboard.round == number and live.looking_again
        picture, (x, y) = pixels(wall), wall.app.ui.underlay.rect.center
        assert close_up._arena.crashes[seat.seat] == crash
        # The marker is in the middle, and under it lies the end of the line, at least twice as thick as on the field.
        assert tuple(picture[x, y]) == theme.TEXT
        trail = pygame.surfarray.array3d(close_up._layer).astype(int)
        near = trail[trail.shape[0] // 2 - 30 :, trail.shape[1] // 2 - 30 :][:60, :60]
        assert (np.abs(near - theme.colour_of(seat)).max(axis=2) < 90).sum() > 150
        sofa.until(lambda: not live.looking_again)


def test_kept_pixels_equal_a_cold_redraw_through_crashes_cheers_and_the_close_up_and_no_cheer_is_on_the_field(server):
    sofa, live = arena(server, "kurve", 4)
    fan, wall = server.client("Fan")._guest.link, sofa.wall
    wall.app.ui.written = None
    sofa.until(lambda: wall.guest.arena.tick > 40)
    pixels(wall)
    field = wall.app.ui.underlay.rect
    plain = pixels(wall)
    wall.guest.cheers.extend((server._clock() - age / 4, Cheered("Fan")) for age in range(10))
    xs, _, _ = np.nonzero(pixels(wall) != plain)
    assert xs.min() > field.right
    while wall.guest.scoreboard.round < 2:
        fan.send(requests.Cheer())
        sofa.step(0.15)
        kept = pixels(wall)
        wall.app.ui.underlay.forget()
        wall.app.ui._kept.clear()
        assert np.array_equal(kept, pixels(wall)), (wall.guest.arena.tick, live.looking_again)


def test_a_crash_flashes_and_the_last_one_shakes_unless_less_motion_is_set(server):
    sofa, _ = arena(server, "kurve", 3)
    wall, changed = sofa.wall, []
    for count in (1, 2):
        while len(wall.guest.arena.crashes) < count:
            sofa.step(1 / 60)
        wall.app.settings.less_motion = True
        still = pixels(wall)
        wall.app.settings.less_motion = False
        xs, ys, _ = np.nonzero(pixels(wall) != still)
        changed.append(max(np.ptp(xs), np.ptp(ys)))
    assert 20 < changed[0] < 250 and changed[1] > 900


def test_a_call_keeps_its_verb_and_both_long_names_beside_eight_leaders(server):
    sofa, _ = arena(server, "kurve", 9)
    text = f"{NAMES[1]} trapped {NAMES[3]}"
    sofa.wall.guest.highlights.append((server._clock(), Highlight("trap", "Trapped", text, weight=5)))
    assert re.search("Trapped Jürgen1W+… trapped 😀3W+…", sofa.wall.texts) and layout_faults(sofa.wall.app.ui) == []


def room(name, people=2, stakes=""):
    return RoomInfo(1, name, "plump", "playing", "", people, 0, 0, False, stakes=stakes)


def test_the_projector_goes_to_a_table_that_is_about_to_be_decided_and_stays_there():
    calm, tense, also = room("a", 5), room("b", stakes="Last tricks"), room("c", 5, "Last tricks")
    for in_turn in (True, False):
        assert next_match([calm, tense], "a", 1, in_turn) is None
        assert next_match([calm, tense], "a", 4, in_turn) is tense
        assert next_match([calm, tense, also], "b", 100, in_turn) is None


def test_one_call_is_shown_at_a_time_and_a_stale_one_never():
    calls, (trap, lead, wall) = (
        Calls(),
        (Highlight(kind, "", "", weight=n) for kind, n in zip("tlw", (5, 3, 1), strict=True)),
    )
    heard = [(0.0, wall), (0.0, trap)]
    assert calls.at(0.0, heard) is trap
    heard.append((0.5, lead))
    assert [calls.at(now, heard) for now in (0.6, 1.6, 5.0, 6.2)] == [trap, lead, lead, None]
    assert Calls().at(10.0, heard) is None


def test_a_break_shows_the_standings_the_way_in_and_its_length_even_to_a_projector_that_comes_late(server):
    sofa = Sofa(server, ANIMALS[:2])
    sofa.start_cup("tictactoe, tictactoe")
    sofa.until(lambda: sofa.wall.guest.cup and sofa.wall.guest.cup.phase == "standings", step=0.5)
    sofa.guests[0].link.send(requests.TakeBreak())
    for _ in range(25):
        sofa.step(5)
    late = Desk(server).join(projector=True, name="Late")
    for wall in (sofa.wall, late):
        assert all(text in wall.texts for text in ("for 2 min so far", "Cup points", "Lynx", wall.app.visit.address))


def test_a_crashed_player_picks_and_cheers_by_key_and_the_question_is_gone_before_the_next_round(server):
    sofa = Sofa(server, ANIMALS[:3], "normal")
    desk = Desk(server).join(opening=[requests.Create("kurve", {"speed": 240})])
    desk.wait(lambda: desk.guest.room)
    for guest in sofa.guests:
        guest.link.send(requests.Join("kurve"))
    desk.run()
    desk.app.visit.send(requests.Start())

    def until(condition):
        sofa.until(lambda: desk.app.visit.read() or desk.app.screen.update() or condition())

    until(lambda: desk.guest.audience.names)
    desk.press("f")
    assert "Who will win?" in desk.texts
    sofa.steering = False
    until(lambda: desk.guest.scoreboard.winners)
    desk.run(0.3)
    assert desk.app.dialog is None
    sofa.steering = True
    until(lambda: desk.guest.scoreboard.round == 2 and desk.guest.audience.names)
    desk.press("f")
    desk.click(name := desk.guest.audience.names[0])
    desk.press("c")
    sofa.step(0.2)
    assert f"Ann ♥ {name}" in sofa.wall.texts
