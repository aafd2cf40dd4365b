"""What an arena tells a bot."""

import io
import random

import msgpack
import numpy as np
import pygame
import pytest

from netgame import games
from netgame.games.arena.powerups import PowerUps
from netgame.games.arena.status import Pickup, Power, Status
from tests.games.arena.support import EAST, NORTH, SOUTH, WEST, Case, cold, driver, frames, offer, run, staged


def test_crashes_name_their_cause():
    round = run(staged((100, 500, EAST), (120, 400, SOUTH), (20, 900, WEST)), 60)
    assert cold(round.pages).crashes == {2: (9, 2, 900, None), 1: (47, 120, 494, 0)}


def test_pickups_effects_and_gaps_are_told_by_name_and_seat():
    round = staged((100, 500, EAST), (100, 100, EAST), (100, 900, EAST), twists=[PowerUps(random.Random(1))])
    offer(round, Power.OTHERS_SLOWER)
    round.note(pickups=(*round.status.pickups, Pickup(Power.GHOST, 700, 300, 0)))
    driver(round, 2).gap_until = 20
    arena = cold(run(round, 5).pages)
    assert (arena.pickups, arena.gaps) == ([("ghost", 700, 300)], {2})
    assert arena.effects == [("others_slower", (1, 2), round.status.effects[0].until)]


def test_the_status_of_a_first_release_server_is_read_with_no_round():
    status = Status.unpack(msgpack.packb([700, 700, 0, 180, None, b"", b"", b""]))
    assert status == Status(700, 700, fade=180, round=0, square=True)


@pytest.mark.parametrize("cell", [1, 7, 10, 100])
def test_the_grid_marks_just_the_cells_that_a_disc_touches_however_often_it_is_read(cell):
    arena, all_frames = cold(frames(Case("kurve", 8))[0].pages), frames(Case("kurve", 8))
    for frame in all_frames[:150:7]:
        arena.show("round", frame.pages)
        grid = arena.grid(cell, seat=3)
    ys, xs = (np.arange(count) * cell for count in grid.shape)
    touched = np.zeros_like(grid)
    for x, y, width in arena.discs(3):
        rows, columns = np.flatnonzero(abs(ys - y) < cell + width), np.flatnonzero(abs(xs - x) < cell + width)
        across, down = np.clip(x, xs[columns], xs[columns] + cell) - x, np.clip(y, ys[rows], ys[rows] + cell) - y
        touched[np.ix_(rows, columns)] |= np.hypot(across, down[:, None]) < width / 2
    assert touched.any() and (grid == touched).all() and (arena.grid(cell) >= grid).all()


def test_the_grid_has_the_closing_walls_and_no_faded_line():
    round = run(staged((500, 500, EAST), (500, 150, NORTH), square=True, fade=30, closes=0), 80)
    assert cold(round.pages).grid()[5:16, 50].any()
    arena = cold(run(round, 20).pages)
    grid = arena.grid()
    grid[49:51, 49:71] = False
    assert arena.bounds[0] == 27 and not grid[3:97, 3:97].any() and grid.sum() == 100**2 - 94**2
    assert arena.grid()[50, 60]


@pytest.mark.parametrize("cell", [0, 101, 2.5, "10"])
def test_a_cell_of_no_sensible_size_is_refused(cell):
    with pytest.raises(ValueError, match="from 1 to 100"):
        games.load("tron").start(2).arena.grid(cell)


@pytest.mark.parametrize(("name", "options"), [("kurve", {"gaps": False}), ("tron", {})])
@pytest.mark.parametrize("seed", range(4))
def test_a_path_is_where_those_keys_then_lead_up_to_the_crash(name, options, seed):
    match, rng = games.load(name).start(1, {"speed": 120 + 40 * seed, **options}, seed), random.Random(seed)
    while match.arena.tick < 40:
        match.step({0: "left" if match.arena.tick == 10 else None})
    words = [rng.choice(["left", "left", "right", "straight"]) if rng.random() < 0.06 else None for _ in range(2000)]
    foreseen, heads = match.arena.path(0, words), []
    for word in words:
        match.step({0: word})
        if match.arena.crashes:
            break
        heads.append(match.arena.heads[0])
    assert foreseen == heads and 0 < len(heads) < len(words)
    assert match.arena.path(0, words) == []


def test_the_picture_is_a_png_with_each_line_in_its_own_colour():
    arena = cold(run(staged((100, 200, EAST), (100, 800, EAST)), 100).pages)
    picture = pygame.image.load(io.BytesIO(arena.png()))
    assert picture.get_size() == (1000, 1000)
    assert len({tuple(picture.get_at((200, y))) for y in (200, 500, 800)}) == 3
    assert picture.get_at((300, 200))[:3] == (255, 255, 255)
