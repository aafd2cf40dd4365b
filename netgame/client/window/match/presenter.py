"""What an arena and a table each put on the screen, for players, the projector and replays alike."""

from abc import ABC, abstractmethod

from netgame.client.window.boards.state import MatchState
from netgame.client.window.draw.box import Box
from netgame.client.window.ui import Ui

_SIDE = 290


def split(box: Box) -> tuple[Box, Box]:
    """The side panel, and the room for the board."""
    return box.cut_right(_SIDE, 12)


class Presenter(ABC):
    """One is made for each match, round its game's board."""

    @abstractmethod
    def draw(self, ui: Ui, box: Box, state: MatchState, banners: bool = True) -> None: ...

    def draw_side(self, ui: Ui, side: Box, state: MatchState, keep: float = 0) -> Box:
        """Draws what heads the side panel. Returns the room left below it, which is at least `keep` high."""
        return side

    @abstractmethod
    def toast_area(self, ui: Ui) -> Box:
        """Return where a short message hides the least."""

    @abstractmethod
    def sounds(self, state: MatchState) -> list[str]:
        """Return the sounds for what has happened since the last call."""
