"""What stays on the window from frame to frame while it shows an arena.

Moving pixels is most of what a frame would cost. Something opaque that is the same as in the last frame, and in the
same place, need only be mended where other things have been drawn since.
"""

import pygame

_Place = tuple[int, ...]


class Underlay:
    def __init__(self) -> None:
        self.rect: pygame.Rect | None = None
        """Where this frame has laid the trail layer. Other screens start from an empty window."""
        self._claims: dict[_Place, object] = {}
        self._unclaimed: dict[_Place, object] = {}
        """The last frame's claims that this one has yet to repeat."""
        self._drawn: list[pygame.Rect] = []
        """By this frame, and not to stay."""
        self._stale: list[pygame.Rect] = []
        """What the last frame drew, and what this frame's claims have changed."""
        self._fresh: list[pygame.Rect] = []
        """The claims that are new in this frame."""

    def forget(self) -> None:
        """Forget the last frame, since the window no longer has its pixels."""
        self.rect = None
        self.next_frame()

    def next_frame(self) -> list[pygame.Rect] | None:
        """Returns the parts of the window that need their ground again, or None for all of it."""
        goes_on, self.rect = self.rect is not None, None
        self._unclaimed, self._stale = (self._claims, self._drawn) if goes_on else ({}, [])
        self._claims, self._drawn, self._fresh = {}, [], []
        if not goes_on:
            return None
        bare = self._stale
        for claimed in sorted(map(pygame.Rect, self._unclaimed), key=lambda rect: -rect.w * rect.h):
            bare = [rect for rect in bare if not claimed.contains(rect)]
        return bare

    @property
    def is_missing(self) -> bool:
        """Whether something of the last frame still shows, so that this one must be drawn again from nothing."""
        return not all(any(rect.contains(place) for rect in self._fresh) for place in self._unclaimed)

    def claim(self, rect: pygame.Rect, what: object) -> list[pygame.Rect]:
        """Returns the parts of the rect that the caller must cover. While `what` stays equal, so must its pixels."""
        place = tuple(rect)
        self._claims[place] = what
        if self._unclaimed.pop(place, None) != what:
            self._fresh.append(rect)
            self._stale.append(rect)
            return [rect]
        soiled = self._stale + self._drawn
        return [rect.clip(soiled[index]) for index in rect.collidelistall(soiled)]

    def changed(self, *rects: pygame.Rect) -> None:
        """Note that the pixels in these parts of a claim have changed."""
        self._stale += rects

    def mark_dirty(self, *rects: pygame.Rect) -> None:
        """Everything else that draws on the window says where."""
        self._drawn += rects
