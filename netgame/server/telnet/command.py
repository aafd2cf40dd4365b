"""What a telnet command is made of."""

from collections.abc import Callable
from typing import NamedTuple

from netgame.protocol.requests import Request

Result = Request | list[str]
"""A request for the party, or lines that answer at once."""


class Command(NamedTuple):
    arguments: str
    """As `#help` shows them. They are needed unless they start with a bracket."""
    does: str
    run: Request | Callable[[str], Result]
