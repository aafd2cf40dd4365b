"""A player's cards, for any card game: showing them, and picking one by key or by mouse."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache

import pygame

from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import UNIT
from netgame.client.window.ui import Ui

Face = Callable[[str, int], pygame.Surface]
"""A card's picture, from its name and its width in pixels. Asked for in every frame, so it should be cached."""

LIFT = 22
"""How far the picked card is raised."""
_PLAYABLE_LIFT = 8


@lru_cache(maxsize=64)
def dimmed(picture: pygame.Surface) -> pygame.Surface:
    """A card in the shade, and still readable."""
    darker = picture.copy()
    darker.fill((156, 170, 182, 255), special_flags=pygame.BLEND_RGBA_MULT)
    return darker


class Hand:
    """Call `take_input` and then `draw`, with the same box and cards. Cards may repeat.

    `playable` is None while no card is asked for: then none stands out, and none is dimmed.
    """

    def __init__(self, face: Face, aspect: float) -> None:
        """`aspect` is a card's height over its width."""
        self._face, self._aspect = face, aspect
        # A name and which of its copies, so that the pick stays on its card while others come and go.
        self._pick: tuple[str, int] | None = None
        self._left: tuple[str, Box] | None = None

    def picked(self, cards: Sequence[str]) -> str | None:
        index = self._index(cards)
        return None if index is None else cards[index]

    def pick(self, card: str | None) -> None:
        self._pick = None if card is None else (card, 0)

    def places(self, box: Box, count: int) -> list[Box]:
        """Return where that many cards rest: as high as the box less `LIFT`, centred, overlapping if they must."""
        height = box.h - LIFT
        width = height / self._aspect
        step = min(width + UNIT, (box.w - width) / max(count - 1, 1))
        left = box.centre[0] - (width + step * (count - 1)) / 2
        return [Box(left + step * index, box.y + LIFT, width, height) for index in range(count)]

    def left_from(self, card: str) -> Box | None:
        """Return where the card lay, if it is the one that was confirmed last: it slides from there."""
        return self._left[1] if self._left and self._left[0] == card else None

    def take_input(self, ui: Ui, box: Box, cards: Sequence[str], playable: Collection[str] | None) -> str | None:
        """← and → pick, as does a click. Returns the card that Enter or a second click confirms, playable or not.

        It stays picked: call `pick(None)` once it is played. With nothing picked, Enter picks a playable card.
        """
        if not cards:
            return None
        before = at = self._index(cards)
        boxes = self._boxes(box, cards, playable)
        inviting = [index for index, card in enumerate(cards) if card in (playable or ())] or range(len(cards))
        confirmed = False
        if step := ui.pressed("right") - ui.pressed("left"):
            at = inviting[0 if step > 0 else -1] if at is None else (at + step) % len(cards)
        elif ui.pressed("enter"):
            at, confirmed = inviting[0] if at is None else at, at is not None
        elif (under := self._under_mouse(ui, box, boxes)) is not None and ui.take("click") is not None:
            at, confirmed = under, under == at
        if at is None:
            return None
        self._pick = cards[at], cards[:at].count(cards[at])
        if at != before:
            ui.sound("move")
        if not confirmed:
            return None
        self._left = cards[at], boxes[at]
        return cards[at]

    def draw(self, ui: Ui, box: Box, cards: Sequence[str], playable: Collection[str] | None) -> None:
        boxes, picked = self._boxes(box, cards, playable), self._index(cards)
        under = self._under_mouse(ui, box, boxes)
        for index, (card, place) in enumerate(zip(cards, boxes, strict=True)):
            picture, barred = self._face(card, ui.px(place.w)), playable is not None and card not in playable
            if index in (picked, under):
                colour = theme.MUTED if barred or playable is None else theme.ACCENT
                ui.panel(place.inset(-4 if index == picked else -2), colour, place.w * 0.08 + 3)
            ui.image(dimmed(picture) if barred else picture, place.centre)

    def _index(self, cards: Sequence[str]) -> int | None:
        if self._pick is None:
            return None
        name, copy = self._pick
        copies = [index for index, card in enumerate(cards) if card == name]
        return copies[min(copy, len(copies) - 1)] if copies else None

    def _boxes(self, box: Box, cards: Sequence[str], playable: Collection[str] | None) -> list[Box]:
        picked = self._index(cards)
        return [
            place.moved(0, -LIFT if index == picked else -_PLAYABLE_LIFT * (cards[index] in (playable or ())))
            for index, place in enumerate(self.places(box, len(cards)))
        ]

    @staticmethod
    def _under_mouse(ui: Ui, box: Box, boxes: Sequence[Box]) -> int | None:
        # Down to the foot of the box, or a raised card would slip from under the second click.
        hits = (at for at, place in enumerate(boxes) if ui.hovering(place._replace(h=box.bottom - place.y)))
        return max(hits, default=None)
