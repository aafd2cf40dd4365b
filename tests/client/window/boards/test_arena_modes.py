"""The board where the crashed come back."""

from dataclasses import replace

import pygame
import pytest

from netgame.client.forecast import Sent
from netgame.client.tick_clock import Moment
from netgame.client.window.boards.arena import heads, scenery
from netgame.client.window.boards.arena.layer import TrailLayer
from netgame.client.window.draw import theme
from netgame.games.arena.keys import BOTH
from netgame.games.arena.view import Arena
from tests.client.window.looks import pixels
from tests.client.window.rounds import Viewer, played

PLAYERS = 8
EVERYTHING = {"boost": True, "shields": True, "powerups": True, "power_seconds": 1, "speed": 240}
ROUNDS = [
    ("kurve", "brawl", "fort"),
    ("tron", "hill", "pillars"),
    ("kurve", "gems", "bays"),
    ("tron", "classic", "cross"),
]


def round_of(name, mode, map):
    return played(name, PLAYERS, 620 if mode == "hill" else 330, level="easy", mode=mode, map=map, **EVERYTHING)


def first(snapshots, wanted):
    """The first snapshot whose arena is as wanted."""
    arena = Arena()
    for snapshot in snapshots[180:]:
        arena.show(snapshot.key, snapshot.pages)
        if wanted(arena):
            return snapshot, arena
    raise LookupError


def count(surface, colour):
    return pygame.mask.from_threshold(surface, colour, (2, 2, 2)).count()


@pytest.mark.parametrize(("name", "mode", "map"), ROUNDS)
def test_a_frame_equals_a_cold_redraw_in_every_mode(name, mode, map):
    viewer, lives, compared = Viewer(name, PLAYERS), set(), set()
    for number, snapshot in enumerate(round_of(name, mode, map)[176::3]):
        tick = snapshot.serial - 181
        own = {"mine": {0: "A D"}, "moment": Moment(tick + 7.5, 7), "sent": {0: Sent(0, [(tick + 2, BOTH)])}}
        vars(viewer.state).update(own)
        frame = viewer.draw(snapshot)
        lives |= {(seat, line.born) for seat, line in viewer.state.arena.lines.items()}
        if number % 7 == 0:
            fresh = Viewer(name, PLAYERS)
            vars(fresh.state).update(own)
            assert pixels(frame) == pixels(fresh.draw(snapshot))
            compared.add(pixels(frame))
    assert len(compared) > 8 and (mode == "classic" or len(lives) > PLAYERS + 3)


@pytest.mark.parametrize(("name", "mode", "map"), ROUNDS[1:3])
def test_obstacles_hills_and_gems_are_drawn_where_they_count(name, mode, map):
    _, arena = first(round_of(name, mode, map), lambda arena: True)
    status, layer = arena.status, TrailLayer()
    layer.update(arena, (status.width, status.height), dict(enumerate(theme.PLAYERS)))

    def at(x, y):
        return layer.surface.get_at((x, y))[:3]

    for left, top, right, bottom in status.obstacles:
        assert at(left, top) == at(right - 1, bottom - 1) == scenery.BORDER
        assert left == 0 or max(at(left - 1, top)) < 60
    for x, y, radius, *_ in status.hills:
        assert at(x + radius - 6, y + 1) == scenery.HILL and at(x + radius + 3, y + 1) == theme.FIELD
    assert all(min(at(gem.x, gem.y)) > 90 for gem in status.gems)
    assert status.obstacles and (status.hills or status.gems)


def test_the_ground_tells_the_goal_the_time_left_the_next_hill_and_that_points_count_double():
    _, arena = first(round_of(*ROUNDS[1]), lambda arena: len(arena.status.hills) == 2)
    status, size = arena.status, (400, 400)
    shown = scenery.decals(status, arena.tick, size)
    assert len(shown) > len(scenery.decals(replace(status, hills=status.hills[:1]), arena.tick, size)) + 20
    bare = replace(status, hills=())

    def clock(status, tick):
        return pygame.image.tobytes(scenery.decals(status, tick, size)[0].picture, "RGBA")

    assert clock(bare, -100) != clock(bare, 0) == clock(bare, 59) != clock(bare, 60)
    assert clock(replace(bare, rush=0), status.rush) != clock(bare, status.rush)


def colour_at_return(mine, ticks_before):
    """How many pixels near a place of return have that seat's colour."""
    snapshot, arena = first(round_of(*ROUNDS[0]), lambda a: any(r.tick - a.tick == 12 for r in a.status.returns))
    back = next(r for r in arena.status.returns if r.tick - arena.tick == 12)
    viewer = Viewer("kurve", PLAYERS, (1280, 720))
    viewer.state.mine = {seat: "A D" for seat in range(PLAYERS) if (seat == back.seat) == mine}
    viewer.state.moment = Moment(back.tick - ticks_before, 12 - ticks_before)
    frame, field = viewer.draw(snapshot), viewer.ui.underlay.rect
    near = pygame.Rect(0, 0, 120, 120)
    near.center = pygame.Vector2(back.x, back.y) * field.w / arena.status.width + field.topleft
    return count(frame.subsurface(near.clip(field)), theme.PLAYERS[back.seat])


@pytest.mark.parametrize("ticks_before", [10, -5])
def test_your_own_return_stands_out_before_and_after_even_if_no_snapshot_has_it_yet(ticks_before):
    assert colour_at_return(True, ticks_before) > 5 * colour_at_return(False, ticks_before) > 0


def test_a_ghost_and_a_shield_show_on_a_head():
    kinds = [(ghost, shield) for ghost in (False, True) for shield in (False, True)]
    assert len({pixels(heads.bead(3.0, theme.PLAYERS[0], 1.0, *kind)) for kind in kinds}) == 4


def test_your_own_head_shows_its_meter():
    snapshot, arena = first(round_of(*ROUNDS[0]), lambda arena: arena.tick == 20)
    viewer, filled = Viewer("kurve", PLAYERS, (1280, 720)), []
    viewer.state.mine, viewer.state.arena, arena.show = {0: "A D"}, arena, lambda *_: None
    for charged in (0, 80, 200):
        arena.upcoming.dashes[0] = (0, 0, charged)
        field = viewer.draw(snapshot).subsurface(viewer.ui.underlay.rect)
        filled.append([count(field, colour) for colour in (theme.ACCENT, theme.MUTED)])
    assert filled[0][0] > filled[1][1] > filled[2][1] > filled[1][0] == 0


def test_a_player_hears_their_own_crashes_once_each_and_a_return_is_no_pickup():
    snapshots = played("kurve", PLAYERS, 330, level="easy", mode="hill", speed=240)
    crash = first(snapshots, lambda arena: arena.status.crashes)[1].status.crashes[0]
    viewer, heard, crashes, gains = Viewer("kurve", PLAYERS), [], set(), set()
    state, viewer.state.mine = viewer.state, {crash.seat: "A D"}
    for snapshot in snapshots:
        state.arena.show(snapshot.key, snapshot.pages)
        heard += viewer.presenter.sounds(state)
        crashes |= set(state.arena.status.crashes)
        gains |= {gain for gain in state.arena.status.gains if gain.seat == crash.seat}
    assert heard[:4] == ["tick", "tick", "tick", "go"]
    assert heard.count("crash") == sum(each.seat == crash.seat for each in crashes) < len(crashes)
    assert heard.count("pickup") == len(gains)
