import json

import msgpack
import pytest
from websockets.frames import CloseCode, Opcode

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
    assert len(tab.table["view"]["hand"]) == 10
    assert tab.screen["status"]["text"] and tab.shown["table"]["log"][0]["text"]
    everything = json.dumps(tab.all())
    assert [card for card in host.view["hand"] if f'"{card}"' in everything] == []


@pytest.mark.parametrize("game", [name for name in games.NAMES if hasattr(games.load(name), "picture")])
def test_every_table_game_is_put_into_words_for_a_player_and_a_watcher(rig, game):
    tab, watcher = Tab(rig, "Bo"), Tab(rig, "Cy")
    tab.send("create", game=game, options={"pace": 0})
    watcher.send("join", room=tab.shown["room"], watch=True)
    for _ in range(games.load(game).min_players - 1):
        tab.send("add_bot", level="easy")
    tab.send("start")
    for _ in range(12):
        table = tab.table
        assert tab.screen["status"]["text"] and watcher.screen["status"]["text"]
        for move in table["view"]["legal"][:1]:
            tab.send("move", turn=table["turn"], move=move)
    assert table["step"] > 1 and tab.shown["table"]["log"]


def test_a_room_says_what_each_option_would_become(rig):
    tab = Tab(rig, "Bo")
    tab.send("create", game="plump")
    assert tab.screen["status"]["text"].startswith("Needs 1 more")
    largest = {"key": "cards", "label": "Largest hand", "shown": "10", "down": 9, "up": 10, "members": {}}
    assert tab.screen["settings"][0] == largest


def test_each_sealed_page_is_sent_once(rig, monkeypatch):
    monkeypatch.setattr("netgame.games.arena.pages.PAGE_BYTES", 200)
    _, tab = sit_down(rig, "kurve", bots=6)
    keep_alive(rig, tab, 7)
    unpacker = msgpack.Unpacker()
    unpacker.feed(b"".join(tab.snapshots))
    sealed = [tuple(datagram[:5]) for datagram in unpacker if datagram[5] == 0]
    assert sealed and len(sealed) == len(set(sealed))


def test_a_controller_gets_a_few_snapshots_a_second_until_it_draws_the_arena_again(rig):
    _, tab = sit_down(rig, "tron")

    def snapshots_a_second(controller):
        tab.send("controller", on=controller)
        before = len(tab.snapshots)
        rig.run(1)
        return len(tab.snapshots) - before

    assert 7 <= snapshots_a_second(True) <= 8 and snapshots_a_second(False) >= 59


def test_only_what_has_changed_is_sent_and_a_pong_changes_nothing(rig):
    tab = Tab(rig, "Bo")
    rig.run(2)
    before = len(tab.all("showing"))
    tab.send("ping")
    assert len(tab.all("showing")) == before
    rig.client("Ann")
    keep_alive(rig, tab, 2)
    change = tab.last("showing")
    assert set(change["fields"]) == {"sight.screen.people.aside", "sight.screen.people.rows", "sight.menu"}
    assert [action["id"] for action in change["fields"]["sight.menu"]] == ["colour"]  # A face has been taken.
    assert [row["name"] for row in change["fields"]["sight.screen.people.rows"]] == ["Ann"]


def test_a_look_is_the_guests_own_and_words_the_rules_for_their_hands(rig):
    tab, other = Tab(rig, "Bo"), Tab(rig, "Cy")
    tab.send("create", game="kurve")
    tab.send("look", look={"opened": "standings", "controls": {"kind": "touch"}})
    sight = tab.shown["sight"]
    assert sight["opened"]["kind"] == "standings" and other.shown["sight"]["opened"] is None
    assert "left or right half" in sight["stage"]["rules"][0][0][2]


def test_someone_who_comes_back_to_an_arena_is_sent_its_screen_and_then_all_its_pages(rig, monkeypatch):
    monkeypatch.setattr("netgame.games.arena.pages.PAGE_BYTES", 200)
    host, _ = sit_down(rig, "kurve", {"play_out": True}, bots=6)
    tab = Tab(rig, "Cy")
    keep_alive(rig, tab, 6)
    for _ in range(2):
        before = len(tab.read())
        tab.send("join", room=host.room.name, watch=True)
        first, *later = tab.read()[before:]
        unpacker = msgpack.Unpacker()
        unpacker.feed(next(frame.data for frame in later if frame.opcode is Opcode.BINARY))
        assert first.opcode is Opcode.TEXT and len(list(unpacker)) > 1
        tab.send("leave")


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
    assert tab.news[-1] == "<b>é</b>"


@pytest.mark.parametrize(
    "text",
    [
        b"{",
        b"[]",
        b'"\xff"',
        b"[" * 4000,
        b'{"type": "say", "text": 5}',
        b'{"type": "say", "text": "\\ud800"}',
        b'{"type": "look", "look": {"opened": 5}}',
    ],
    ids=range(7),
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
    code, hand = tab.last("welcome")["code"], tab.table["view"]["hand"]
    tab.wire.send_close(CloseCode.GOING_AWAY)
    tab.flush()
    host.poll(0)
    assert [seat.away for seat in host.room.seats] == ["", "dropped"]
    assert Tab(rig, "Bo", code=code).table["view"]["hand"] == hand
