"""Rounds played by bots, as the snapshots that a server would send, and frames drawn from them."""

import random
from functools import cache

import pygame

from netgame import games
from netgame.client.window.boards.state import MatchState
from netgame.client.window.match import make_presenter
from netgame.client.window.match.presenter import split
from netgame.client.window.ui import Ui, chrome
from netgame.games.arena.keys import Keys
from netgame.games.arena.match import ArenaMatch
from netgame.games.arena.view import Arena
from netgame.protocol.datagrams import Key
from netgame.protocol.rows import Score, SeatInfo
from netgame.protocol.snapshots import Snapshot
from netgame.protocol.updates import Room, Scoreboard
from tests.client.window.looks import NAMES


@cache
def played(name, players, ticks, seed=1, level="normal", **options):
    """The snapshots of one round, up to that tick or its end."""
    game = games.load(name)
    match = ArenaMatch(game, game.configure(options), seed)
    teams = options.get("teams")
    keys = {seat: Keys() for seat in range(players)}
    match.begin_round(keys, {seat: seat % teams + 1 if teams else seat for seat in keys})
    rng, arena, snapshots = random.Random(seed), Arena(), []
    bots = {seat: game.bot(level, rng.getrandbits(32)) for seat in keys}
    while match.round.tick < ticks and not match.shown:
        snapshots.append(Snapshot(Key(1, 1, seed, match.round.epoch), len(snapshots) + 1, match.round.pages))
        arena.show(*snapshots[-1][::2])
        for seat, bot in bots.items():
            if (held := bot.keys(arena, seat)) is not None:
                keys[seat].waiting.append(held)
        match.step()
    return snapshots


class Viewer:
    """One client's arena, board and window."""

    def __init__(self, name, players, size=(640, 360), names=NAMES, teams=0):
        seats = [SeatInfo(seat, names[seat], "", seat, teams and seat % teams + 1) for seat in range(players)]
        scores = Scoreboard(1, [Score(seat.seat, seat.name, 40 - (seat.team or seat.seat), 3) for seat in seats], 7, 70)
        self.state = MatchState(Room(1, "room", name, "playing", "", {}, seats), scores, Arena())
        self.presenter, self.ui = make_presenter(name), Ui(pygame.Surface(size, 0, 32))
        self.board = self.presenter.board

    def draw(self, snapshot):
        ui = self.ui
        self.state.arena.show(snapshot.key, snapshot.pages)
        self.state.describe()
        ui.lay_ground()
        side, box = split(chrome.body(ui))
        self.presenter.draw_side(ui, side, self.state)
        self.presenter.draw(ui, box, self.state)
        if ui.underlay.is_missing:
            ui.underlay.forget()
            return self.draw(snapshot)
        return ui.surface
