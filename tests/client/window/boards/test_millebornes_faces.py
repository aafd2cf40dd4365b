import pygame
import pytest

from netgame.client.window.boards.millebornes.faces import back, car, face, icon
from netgame.games.millebornes.cards import CARDS


@pytest.mark.parametrize(("draw", "size"), [(face, (50, 70)), (face, (111, 155)), (icon, (20, 20))])
def test_all_19_cards_are_rounded_opaque_and_differ_without_colour(draw, size):
    pictures = [draw(card, size[0]) for card in CARDS]
    for picture in pictures:
        assert picture.get_size() == size
        assert picture.get_at((0, 0)).a == 0
        assert picture.get_at(picture.get_rect().center).a == 255
    shapes = {(pygame.surfarray.array3d(picture).mean(axis=2) > 160).tobytes() for picture in pictures}
    assert len(shapes) == 19


def test_the_back_has_the_size_of_a_face_and_a_car_has_its_colour():
    assert back(75).get_size() == face("go", 75).get_size()
    assert car((10, 200, 90), 100).get_at((50, 26)) == (10, 200, 90, 255)


def test_an_unknown_card_is_named():
    with pytest.raises(ValueError, match="no card 'joker'"):
        face("joker", 50)
