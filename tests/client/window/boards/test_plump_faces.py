import pygame
import pytest

from netgame.client.window.boards.plump.faces import RED, back, face
from netgame.client.window.draw import theme
from netgame.games.plump.cards import DECK


@pytest.mark.parametrize("width", [40, 97, 400])
def test_a_card_is_opaque_with_clear_rounded_corners(width):
    for card in (face("KH", width), back(width)):
        assert card.get_size() == (width, round(width * 1.4))
        assert card.get_at((0, 0)).a == 0
        assert card.get_at(card.get_rect().center).a == 255


def test_every_card_differs_in_the_corner_that_shows_in_a_fan():
    corners = {pygame.image.tobytes(face(card, 40).subsurface(0, 0, 10, 18), "RGBA") for card in DECK}
    assert len(corners) == 52


@pytest.mark.parametrize(("suit", "colour"), [("H", RED), ("S", theme.INK)])
def test_a_number_card_shows_that_many_pips(suit, colour):
    for count, rank in enumerate("23456789T", start=2):
        field = face(rank + suit, 100).subsurface(24, 0, 52, 140)
        ink = pygame.mask.from_threshold(field, colour, (60, 60, 60, 255))
        assert len(ink.connected_components(20)) == count
