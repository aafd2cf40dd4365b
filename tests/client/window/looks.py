"""Drawing without a window, and checking where the text went."""

from itertools import combinations

import pygame

from netgame import games
from netgame.client.window.boards import make_board
from netgame.client.window.boards.state import MatchState
from netgame.client.window.draw import theme
from netgame.client.window.match.table import draw_table, table_of
from netgame.client.window.ui import Focus, Input, Ui, chrome
from netgame.protocol.rows import Clock, SeatInfo
from netgame.protocol.updates import Room, Table

SIZES = [(960, 540), (1920, 1080), (3840, 2160)]
_STEMS = ["Åsa", "Jürgen", "Кирилл", "😀"]
NAMES = [f"{_STEMS[n % 4]}{n}".ljust(20, "W" if n % 2 else "m") for n in range(32)]


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def layout_faults(ui, may_shorten=NAMES):
    """Texts that leave their box or the window, overlap, or were shortened though they hold no long name."""
    faults = []
    window = ui.surface.get_rect()
    for one in ui.written:
        if one.rect and not (one.box.inflate(2, 2).contains(one.rect) and window.contains(one.rect)):
            faults.append(f"outside: {one.text}")
        if one.shortened and not any(name[:8] in one.text for name in may_shorten):
            faults.append(f"shortened: {one.text}")
    faults += [f"overlap: {a.text} / {b.text}" for a, b in combinations(ui.written, 2) if a.rect.colliderect(b.rect)]
    return faults


class TableRig:
    """A board on a match with no server. `moves` and `refusals` collect what the board asks for."""

    def __init__(self, name, match, seat, size=(1280, 720), names=NAMES):
        self.game, self.match, self.seat = games.load(name), match, seat
        self.names = list(names[: match.players])
        self.board = make_board(name)
        self.ui, self.focus = Ui(pygame.Surface(size)), Focus()
        self.moves, self.refusals = [], []

    def draw(self, given=None, hold=0.0, age=1e6):
        match, ui = self.match, self.ui
        seats = [SeatInfo(number, name, name, number) for number, name in enumerate(self.names)]
        view = match.view(self.seat)
        step = view["events"][-1]["n"] if view["events"] else 0
        table = Table(1, step, self.names, view, 1, hold, [Clock(seat, 21, 30) for seat in match.to_move])
        room = Room(1, "room", self.game.name, "playing", self.names[0], dict(match.options), seats, match=1)
        state = MatchState(room, table=table, age=age, elapsed=0, my_turn=bool(view["legal"]))
        state.play, state.refuse = self.moves.append, self.refusals.append
        state.describe()
        ui.written = []
        ui.surface.fill(theme.GROUND)
        ui.begin(self.focus, given)
        draw_table(ui, chrome.body(ui).cut_right(290, 12)[1], self.board, table_of(state))
        chrome.foot(ui)
        return ui.surface

    def press(self, *keys):
        for key in keys:
            self.draw(Input("key", key))

    def click(self, point):
        self.ui.mouse = point
        self.draw(Input("click"))
