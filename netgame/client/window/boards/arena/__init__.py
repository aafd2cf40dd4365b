"""The board that Kurve and Tron share. A frame follows from one snapshot, the seats and the scoreboard."""

import math
from abc import ABC

from netgame.client.window import theme
from netgame.client.window.boards.arena.field import Field
from netgame.client.window.boards.arena.layer import TrailLayer
from netgame.client.window.boards.base import Board
from netgame.client.window.box import Box
from netgame.client.window.stage import Stage
from netgame.client.window.theme import BODY, HUGE, LARGE, MUTED, TEXT
from netgame.client.window.ui import Ui
from netgame.games.arena.line import RATE
from netgame.games.arena.scene import Scene
from netgame.protocol.updates import SeatInfo

_VERDICT_TICKS = 20
"""The last crash is seen before the round's winner covers it."""


def banner(ui: Ui, field: Box, title: str, colour: theme.Colour, below: str) -> None:
    size = HUGE if ui.measure(title, HUGE, True) < field.w - 80 else LARGE
    width = min(max(ui.measure(title, size, True), ui.measure(below)) + 64, field.w)
    box = field.middle(width, size * 1.3 + 66)
    ui.cover(box, theme.GROUND)
    under, over = box.inset(16).cut_bottom(30, 0)
    ui.text(title, over, size, colour, "centre", True)
    ui.text(below, under, BODY, MUTED, "centre")


class ArenaBoard(Board, ABC):
    def __init__(self) -> None:
        self._layer = TrailLayer()

    def draw(self, ui: Ui, box: Box, stage: Stage, banners: bool = True) -> None:
        scene = stage.scene
        if scene is None:
            ui.panel(box, theme.FIELD)
            if stage.room.state == "playing":
                ui.text("Waiting for the first picture from the server…", box, BODY, MUTED, "centre")
            return
        field = box.inset(2).fit(scene.status.width / scene.status.height)
        # A snapshot can be ahead of the room message that names its seats.
        numbers = {*scene.lines, *(crash.seat for crash in scene.status.crashes)}
        seats = {number: SeatInfo(number, "", "", number) for number in numbers - stage.seats.keys()} | stage.seats
        colours = {number: theme.PLAYERS[seats[number].colour] for number in scene.lines}
        rect = ui.rect(field)
        changed = self._layer.update(scene, rect.size, colours)
        ui.underlay.lay(ui.surface, self._layer.surface, rect, changed)
        if scene.tick < 0:
            ui.glyph(str(math.ceil(-scene.tick / RATE)), field.centre, HUGE * 3, theme.EDGE, bold=True)
        on_pixels = Box(*(edge / ui.scale for edge in rect))
        Field(ui, on_pixels, scene, seats).draw(stage.mine)
        if not banners:
            return
        if stage.room.paused:
            here = any(seat.owner and not seat.away for seat in stage.room.seats)
            banner(ui, field, "Paused", TEXT, f"It goes on when {'the host says so' if here else 'a player is back'}.")
        else:
            self._verdict(ui, field, stage, scene)

    def _verdict(self, ui: Ui, field: Box, stage: Stage, scene: Scene) -> None:
        board, ended = stage.scoreboard, scene.status.ended
        if board is None or ended is None or scene.tick < ended + _VERDICT_TICKS:
            return
        winner = next((seat for seat in stage.room.seats if seat.name in board.winners), None)
        what = "the match" if board.final else f"round {board.round}"
        if len(board.rows) == 1:
            banner(ui, field, f"{board.rows[0].points} seconds", theme.GOLD, "survived")
        elif winner is None or (len(board.winners) > 1 and not winner.team):
            banner(ui, field, "A draw", TEXT, f"Nobody wins {what} alone")
        else:
            who = f"Team {theme.TEAMS[winner.team]}" if winner.team else f"{theme.SYMBOLS[winner.colour]} {winner.name}"
            banner(ui, field, who, theme.PLAYERS[winner.colour], f"wins {what}")
