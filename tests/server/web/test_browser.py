import json

import msgpack
import pytest
from websockets.frames import CloseCode

from netgame import games
from netgame.protocol.frames import REQUEST_BYTES
from netgame.server.party.limits import MESSAGES_A_SECOND
from tests.server.web.browsers import Tab


@pytest.fixture
def rig(make_rig):
    return make_rig(web=True)


def sit_down(rig, game, options=None, bots=0):
    host, tab = rig.client("Ann"), Tab(rig, "Bo")
    host.create(game, options)
    tab.send("join", room=host.room.name)
    for _ in range(bots):
        host.add_bot("easy")
    host.start()
    rig.run(0.1)
    return host, tab


def keep_alive(rig, tab, seconds):
    for _ in range(seconds):
        tab.send("ping")
        rig.run(0.95)


def test_a_phone_gets_its_own_hand_and_nothing_of_anothers(rig):
    host, tab = sit_down(rig, "plump", {"trump": "none"})
    host.poll(0)
    table = tab.last("table")
    assert len(table["view"]["hand"]) == 10 and table["status"] and table["log"][0]["text"]
    everything = json.dumps(tab.all())
    assert [card for card in host.view["hand"] if f'"{card}"' in everything] == []


@pytest.mark.parametrize("game", [name for name in games.NAMES if hasattr(games.load(name), "picture")])
def test_every_table_game_is_put_into_words_for_a_player_and_a_watcher(rig, game):
    tab, watcher = Tab(rig, "Bo"), Tab(rig, "Cy")
    tab.send("create", game=game, options={"pace": 0})
    watcher.send("join", room=tab.last("room")["name"], watch=True)
    for _ in range(games.load(game).min_players - 1):
        tab.send("add_bot", level="easy")
    tab.send("start")
    for _ in range(12):
        table = tab.last("table")
        assert table["status"] and watcher.last("table")["status"]
        for move in table["view"]["legal"][:1]:
            tab.send("move", turn=table["turn"], move=move)
    assert table["step"] > 1 and table["log"]


def test_a_room_says_what_each_option_would_become(rig):
    tab = Tab(rig, "Bo")
    tab.send("create", game="plump")
    room = tab.last("room")
    assert room["missing"] == 1
    assert room["settings"][0] == {"key": "cards", "label": "Largest hand", "shown": "10", "down": 9, "up": 10}


def test_each_sealed_page_is_sent_once(rig, monkeypatch):
    monkeypatch.setattr("netgame.games.arena.pages.PAGE_BYTES", 200)
    _, tab = sit_down(rig, "kurve", bots=6)
    keep_alive(rig, tab, 7)
    unpacker = msgpack.Unpacker()
    unpacker.feed(b"".join(tab.snapshots))
    sealed = [tuple(datagram[:5]) for datagram in unpacker if datagram[5] == 0]
    assert sealed and len(sealed) == len(set(sealed))


def test_a_controller_gets_no_snapshots_until_it_asks_again(rig):
    _, tab = sit_down(rig, "tron")
    tab.send("snapshots", wanted=False)
    before = len(tab.snapshots)
    rig.run(1)
    assert len(tab.snapshots) == before
    tab.send("snapshots", wanted=True)
    assert len(tab.snapshots) > before


def test_a_phone_that_reads_nothing_holds_up_nobody_and_skips_snapshots(rig):
    host, tab = sit_down(rig, "kurve", bots=30)
    rig.raws.remove(tab.raw)
    keep_alive(rig, tab, 10)
    host.poll(0)
    assert host.arena.tick > 400 or host.arena.round > 1
    (stuck,) = [one for one in rig._server._connections._connections.values() if one.behind]
    assert len(stuck.unsent) < 50_000


def test_a_message_may_come_in_fragments(rig):
    tab = Tab(rig, "Bo")
    tab.wire.send_text(b'{"type": "say", ', fin=False)
    tab.wire.send_ping(b"")
    tab.wire.send_continuation('"text": "<b>é</b>"}'.encode(), fin=True)
    tab.flush()
    assert tab.last("said")["text"] == "<b>é</b>"


@pytest.mark.parametrize(
    "text",
    [b"{", b"[]", b'"\xff"', b"[" * 4000, b'{"type": "say", "text": 5}', b'{"type": "say", "text": "\\ud800"}'],
    ids=range(6),
)
def test_a_malformed_message_ends_the_connection_with_its_reason(rig, text):
    tab = Tab(rig, "Bo")
    tab.wire.send_text(text)
    tab.flush()
    assert tab.last("goodbye")["reason"] == "malformed" and tab.raw.closed


def test_a_message_over_the_limit_is_refused_on_its_first_bytes(rig):
    tab = Tab(rig, "Bo")
    tab.wire.send_text(b" " * (REQUEST_BYTES + 1))
    tab.raw.send(tab.wire.data_to_send()[0][:8])
    rig.until(lambda: tab.raw.closed, 0.1)
    tab.read()
    assert tab.wire.close_rcvd.code == CloseCode.MESSAGE_TOO_BIG


@pytest.mark.parametrize("frame", ["ping", "pong", "text"])
def test_a_flood_of_frames_that_say_nothing_is_still_a_flood(rig, frame):
    tab = Tab(rig, "Bo")
    for _ in range(3 * MESSAGES_A_SECOND):
        getattr(tab.wire, f"send_{frame}")(b"")
    tab.flush()
    assert tab.last("goodbye")["reason"] == "flood"


def test_a_closed_tab_keeps_its_seat(rig):
    host, tab = sit_down(rig, "plump")
    code, hand = tab.last("welcome")["code"], tab.last("table")["view"]["hand"]
    tab.wire.send_close(CloseCode.GOING_AWAY)
    tab.flush()
    host.poll(0)
    assert [seat.away for seat in host.room.seats] == ["", "dropped"]
    assert Tab(rig, "Bo", code=code).last("table")["view"]["hand"] == hand
