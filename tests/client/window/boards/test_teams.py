"""Four teams of eight. With NETGAME_PICTURES=DIR their frames are saved there, also as the colour-blind see them."""

import os
from itertools import combinations

import numpy as np
import pygame
import pytest

from netgame.client.window.draw import theme
from tests.client.window.looks import layout_faults
from tests.client.window.rounds import Viewer, played

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
EYES = {
    "usual": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
PEOPLE = [
    f"{name}{number}" for number in range(4) for name in ("Ann", "Bo", "Cyril", "Dagny", "Eli", "Fay", "Gus", "Hanna")
]


def seen(colours, eye):
    return 255 * np.clip((np.asarray(colours) / 255) ** 2.2 @ np.transpose(EYES[eye]), 0, 1) ** (1 / 2.2)


@pytest.mark.parametrize("eye", EYES)
def test_the_teams_colours_are_far_apart_for_every_eye(eye):
    colours = seen([theme.FIELD, *theme.TEAM_COLOURS[1:]], eye)
    assert min(np.linalg.norm(one - other) for one, other in combinations(colours, 2)) > 90


@pytest.mark.parametrize(("moment", "at"), [("countdown", 60), ("round", -1)])
def test_each_team_has_one_colour_and_everyone_is_listed(moment, at):
    viewer = Viewer("kurve", 32, (1280, 720), PEOPLE, teams=4)
    viewer.state.mine, viewer.ui.written = {5: "← →"}, []
    frame = viewer.draw(played("kurve", 32, 200, teams=4)[at])
    if folder := os.environ.get("NETGAME_PICTURES"):
        for eye in EYES:
            picture = pygame.surfarray.make_surface(seen(pygame.surfarray.array3d(frame), eye))
            pygame.image.save(picture, f"{folder}/teams-{moment}-{eye}.png")
    assert layout_faults(viewer.ui) == []
    assert {*PEOPLE, "Team A", "Team B", "Team C", "Team D"} <= {one.text for one in viewer.ui.written}
    field = pygame.surfarray.array3d(frame.subsurface(viewer.ui.underlay.rect)).astype(int)
    shown = {c for c in (*theme.TEAM_COLOURS[1:], *theme.PLAYERS[:7]) if (abs(field - c).max(axis=2) <= 1).sum() > 30}
    assert shown == set(theme.TEAM_COLOURS[1:])
