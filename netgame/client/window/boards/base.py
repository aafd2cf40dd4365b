"""What a board must offer."""

from abc import ABC, abstractmethod
from typing import Generic

from netgame.client.window.boards.state import TableState
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.canvas import Canvas
from netgame.client.window.ui import Ui
from netgame.games.table import V


class Board(ABC):
    """One is made for each match. It keeps what the player has picked, and takes the rest from the state."""

    @abstractmethod
    def picture(self, canvas: Canvas, box: Box) -> None:
        """The picture on the game's tile. The box is about twice as wide as high, from 60 to 170 points high."""

    def illustrate(self, canvas: Canvas, box: Box, name: str) -> None:
        """The picture that a step of the game's rules, or a cell of their chart, names."""
        self.picture(canvas, box)


class TableBoard(Board, Generic[V]):
    """V is its game's view type."""

    @abstractmethod
    def draw(self, ui: Ui, box: Box, table: TableState[V]) -> None:
        """Draw the table in at least 940 × 610 points, and take the keys and clicks that make a move.

        The screen round it has the status line, the log, the chat and the result.
        It keeps Esc, F1, F11, H, M, T and X for itself, and Enter once the match is over.
        """

    def sound(self, table: TableState[V]) -> str:
        """The sound for the move that has just been shown."""
        return "card"
