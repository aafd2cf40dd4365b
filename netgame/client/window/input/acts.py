"""What a person does with a keyboard, a mouse or a gamepad."""

from typing import NamedTuple

from netgame.client.window.ui import Input


class Press(NamedTuple):
    """A key by its scancode, or a gamepad's direction, going down or up."""

    down: bool
    scancode: int = 0
    pad: int = 0
    """The pad's number, from 0. It keeps it when others come and go."""
    direction: str = ""


class Act(NamedTuple):
    """One act, read both as a press and as an input. The input counts only if the press does not steer."""

    press: Press | None = None
    input: Input | None = None
