import gc
import weakref

import pytest

from netgame import games
from netgame.protocol import requests as r


@pytest.mark.parametrize("game", games.NAMES)
def test_a_closed_room_is_freed_without_the_collector(lan, game):
    """The server's long-lived objects make full collections rare."""
    ann = lan.login("Ann").do(r.Create(game))
    for _ in range(min(games.load(game).max_players - 1, 2)):
        ann.do(r.AddBot("easy"))
    (room,) = lan.rooms.values()
    if not room.playing:
        ann.do(r.Start())
    lan.wait(4, ticks=240)
    watched = [weakref.ref(room), weakref.ref(room.match)]
    del room
    gc.disable()
    try:
        ann.do(r.Leave())
        lan.wait(1)
        assert [each() for each in watched] == [None, None]
    finally:
        gc.enable()
