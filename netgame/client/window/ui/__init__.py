"""A canvas that also takes input. Each pass of drawing carries at most one input, which one widget uses up."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

import pygame

from netgame.client.window.draw.box import Box, Point
from netgame.client.window.draw.keeping import KeepingCanvas


class Input(NamedTuple):
    """Something that the user has done.

    `kind` is "key", with a name such as "enter", "left", "t" or "1"; "text"; "click"; or "wheel", "up" or "down".
    """

    kind: str
    name: str = ""


@dataclass
class Focus:
    """Which widget of a screen or a dialog has the keyboard, and how far its lists are scrolled."""

    id: Hashable = None
    typing: bool = False
    scroll: dict[Hashable, int] = field(default_factory=dict)


_DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def _gap(start: float, end: float, other_start: float, other_end: float) -> float:
    return max(other_start - end, start - other_end, 0)


def _nearest(boxes: dict[Hashable, Box], current: Hashable, dx: int, dy: int) -> Hashable:
    here, costs = boxes[current], {}
    for id, box in boxes.items():
        across, down = _gap(here.x, here.right, box.x, box.right), _gap(here.y, here.bottom, box.y, box.bottom)
        beyond = (box.x - here.right, here.x - box.right) if dx else (box.y - here.bottom, here.y - box.bottom)
        if beyond[dx + dy < 0] > -1:
            aside = abs(box.y - here.y) if dx else abs(box.x - here.x)
            costs[id] = (across + 8 * down if dx else down + 8 * across) + aside / 100
    return min(costs, key=costs.__getitem__, default=current)


class Ui(KeepingCanvas):
    def __init__(self, surface: pygame.Surface, sound: Callable[[str], None] = lambda name: None) -> None:
        super().__init__(surface)
        self.sound = sound
        self.now = 0.0
        self.less_motion = False
        self.mouse: Point = (-1, -1)
        self.input: Input | None = None
        self.focus = Focus()
        self.hints: list[tuple[str, str]] = []
        self.next_frame = float("inf")
        self._boxes: dict[Hashable, Box] = {}
        self._default: Hashable = None
        self._live = True
        self.refocused = False
        """Whether this pass was drawn before the focus had a place."""

    def begin(self, focus: Focus, given: Input | None = None, live: bool = True) -> None:
        """Start a screen or a dialog. One that is not `live` lies under another."""
        if given and given.kind == "key" and focus.typing and (len(given.name) == 1 or given.name == "space"):
            given = None  # Its text follows.
        self.focus, self.input, self._live = focus, given, live
        self.hints, self._boxes, self._default = [], {}, None
        focus.typing = self.refocused = False

    def end(self) -> None:
        """Move the focus, if no widget used the key."""
        boxes, focus = self._boxes, self.focus
        if focus.id not in boxes:
            first = self._default if self._default is not None else next(iter(boxes), None)
            focus.id, self.refocused = first, first != focus.id
            return
        before, order = focus.id, list(boxes)
        for key, step in (("tab", 1), ("backtab", -1)):
            if self.pressed(key):
                focus.id = order[(order.index(before) + step) % len(order)]
        for key, direction in _DIRECTIONS.items():
            if self.pressed(key):
                focus.id = _nearest(boxes, before, *direction)
        if focus.id != before:
            self.sound("move")

    def again(self, seconds: float = 0.0) -> None:
        """Ask to be drawn again that soon. Nothing is drawn while nothing changes."""
        self.next_frame = min(self.next_frame, self.now + seconds)

    def take(self, kind: str, *names: str) -> str | None:
        given = self.input
        if given is None or given.kind != kind or (names and given.name not in names):
            return None
        self.input = None
        return given.name

    def pressed(self, *keys: str) -> bool:
        return self.take("key", *keys) is not None

    def hint(self, keys: str, label: str) -> None:
        """Name keys at the foot of the screen. A click on a single key's hint presses it.

        Whatever is drawn first has a key first, so the first hint for a key stands.
        """
        if all(keys != known for known, _ in self.hints):
            self.hints.append((keys, label))

    def shortcut(self, key: str, label: str) -> bool:
        self.hint(key, label)
        return self.pressed(key)

    def hovering(self, box: Box) -> bool:
        return self._live and box.holds(self.mouse)

    def clicked(self, box: Box) -> bool:
        return self.hovering(box) and self.take("click") is not None

    def wheel(self, box: Box) -> int:
        turned = self.take("wheel") if self.hovering(box) else None
        return (turned == "down") - (turned == "up")

    def focusable(self, id: Hashable, box: Box, default: bool = False) -> bool:
        """Let the keyboard reach a widget. Returns whether it has the focus."""
        self._boxes[id] = box
        if default:
            self._default = id
        if self.hovering(box) and self.input and self.input.kind == "click":
            self.focus.id = id
        return self._live and self.focus.id == id
