"""The one large picture of a frame, the trail layer.

Copying it whole is most of what a frame costs. While it stays in its place, it is enough to copy the parts
that have changed, and those that the last frame drew over.
"""

import pygame


class Underlay:
    def __init__(self) -> None:
        self.rect: pygame.Rect | None = None
        """Where this frame has laid it."""
        self._picture: pygame.Surface | None = None
        self._last_rect: pygame.Rect | None = None
        self._soiled: list[pygame.Rect] = []

    def forget(self) -> None:
        """The window's pixels are no longer the last frame's."""
        self.rect = None

    def next_frame(self) -> pygame.Rect | None:
        """Returns the part of the window that must be left as it is."""
        self._last_rect, self.rect = self.rect, None
        return self._last_rect

    @property
    def is_missing(self) -> bool:
        """Whether a part was left for it that it has not covered."""
        return self._last_rect is not None and self._last_rect != self.rect

    def lay(self, to: pygame.Surface, picture: pygame.Surface, rect: pygame.Rect, changed: list[pygame.Rect]) -> None:
        """`changed` has the parts of the picture that differ from when it was last laid."""
        if picture is self._picture and rect == self._last_rect and self.rect is None:
            parts = [part.move(rect.topleft) for part in changed] + self._soiled
        else:
            parts = [rect]
        for part in parts:
            inside = part.clip(rect)
            to.blit(picture, inside, inside.move(-rect.x, -rect.y))
        self.rect, self._picture, self._soiled = rect, picture, []

    def soil(self, rect: pygame.Rect) -> None:
        """Everything that draws on the window says where."""
        if self.rect and self.rect.colliderect(rect):
            self._soiled.append(rect)
