"""An outage stops the cup, and one absentee does not."""

from netgame.protocol import requests as r
from netgame.protocol import updates
from netgame.protocol.codes import Phase
from tests.server.party.cup.evening import DUEL, cup, event, gather, own_screen, parts, reach, share_keyboard, tables
from tests.server.party.cup.twins import ARENA


def awaited(owner):
    return {one.name: one.why for one in owner.all(updates.Desk)[-1].awaited}


def test_a_router_that_restarts_stops_everything_and_says_for_whom(evening):
    night = evening([event("plump"), DUEL, DUEL])
    night.reach(Phase.PLAYING)
    night.cut_off = {"P1", "P2", "P3"}
    night.run(4)
    step = night.owner.table.step
    night.run(600)
    room = night.owner.room
    assert (night.cup.number, night.owner.table.step, night.cup.seconds) == (1, step, None)
    assert (room.stopped, room.paused) == ("outage", True)
    assert room.awaited == night.cup.missing == ["P1", "P2", "P3"]
    assert awaited(night.owner) == dict.fromkeys(room.awaited, "dropped")
    assert night.owner.refused(r.Move(night.owner.table.turn, "bid 0")) == "Paused"


def test_the_owner_goes_on_without_them_and_each_plays_again_once_back(evening):
    night = evening([DUEL] * 3)
    night.reach(Phase.STANDINGS)
    night.cut_off = {"P2", "P3"}
    night.run(60)
    night.owner.do(r.GoOn())
    assert (night.cup.phase, night.cup.missing) == (Phase.STANDINGS, [])
    night.reach(Phase.PLAYING, 2)
    assert sorted(*tables(night.owner)) == ["P0", "P1"]
    night.outage(0, ["P2", "P3"])
    night.reach(Phase.PLAYING, 3)
    assert len(tables(night.owner)) == 2


def test_the_last_to_come_back_is_waited_for_a_minute(evening):
    night = evening([DUEL] * 2)
    night.reach(Phase.STANDINGS)
    night.cut_off = {"P1", "P2", "P3"}
    night.run(200)
    night.cut_off = {"P3"}
    night.come("P1"), night.come("P2")
    night.run(50)
    assert night.cup.missing == ["P3"] and night.cup.seconds <= 60
    night.run(11)
    assert not night.cup.missing


def test_one_absentee_stops_nothing(evening):
    night = evening([event("plump"), DUEL])
    night.reach(Phase.PLAYING)
    night.cut_off = {"P3"}
    assert night.outcome().points["P3"] == 0
    assert not any(update.missing for update in night.owner.all(updates.Cup))


def test_a_final_whose_players_all_drop_waits_while_the_owner_watches(evening):
    def watched():
        night = evening([ARENA], ARENA, guests=5)
        night.owner.do(r.SitOut())
        night.reach(Phase.PLAYING, 2)
        return night

    twin = watched()
    twin.reach_tick(5)
    twin.outage(75)
    assert twin.outcome() == watched().outcome()


def test_the_leaders_seat_in_the_final_waits_for_her(evening):
    night = evening([ARENA], ARENA, guests=6, seed=1)
    night.reach(Phase.STANDINGS)
    leader = night.cup.standings[0].name
    night.cut_off = {leader}
    night.run(400)
    assert (night.cup.phase, night.cup.missing) == (Phase.BRIEFING, [leader])
    night.outage(0, [leader])
    night.reach(Phase.PLAYING)
    assert leader in tables(night.owner)[0]


def test_with_no_owner_there_to_go_on_it_waits_five_minutes(evening):
    night = evening([ARENA], ARENA)
    night.people["P0"] = night.lan.login("P0", silence_seconds=5, code=night.owner.code)
    night.reach(Phase.STANDINGS)
    night.cut_off = {"P3"}
    night.run(290)
    assert night.cup.missing == ["P3"]
    night.run(30)
    assert not night.cup.missing and parts(night.owner)["P3"] == "away"


def test_a_finalist_who_pulls_their_own_plug_does_not_undo_a_crash(evening):
    calm, twin = evening([DUEL], ARENA, seed=2), evening([DUEL], ARENA, seed=2)
    twin.reach(Phase.PLAYING, 2)
    twin.reach_tick(36)
    (room,), worst = twin.lan.rooms.values(), twin.order(1)[0]
    round = room.match._match.round
    twin.outage(10, [worst])
    assert room.match._match.round is round and twin.outcome() == calm.outcome()


def test_a_round_with_a_time_limit_goes_on_from_the_points_before_the_outage(evening):
    night = evening([event("tron", mode="brawl", speed=240)])
    night.reach(Phase.PLAYING)
    night.reach_tick(1200)
    before = {row.name: row.points for row in night.owner.scoreboard.rows}
    night.cut_off = {"P1", "P2", "P3"}
    night.run(10)
    (room,) = night.lan.rooms.values()
    assert {row.name: row.points for row in night.owner.scoreboard.rows} == before
    assert abs(room.match._match.round.status.limit - 2400) < 30


def test_the_networks_failure_stops_a_cup_in_which_most_play_on_the_servers_machine(evening):
    def sofa():
        night = evening([ARENA, ARENA], guests=5, late=["P1", "P2"])
        night.owner.do(r.AddSeat("P1"), r.AddSeat("P2"))
        night.reach(Phase.PLAYING)
        return night

    twin = sofa()
    twin.reach_tick(5)
    twin.cut_off = {"P3", "P4"}
    twin.run(150)
    assert (twin.cup.number, twin.cup.missing) == (1, ["P3", "P4"])
    twin.outage(0, ["P3", "P4"])
    assert twin.outcome() == sofa().outcome()


def test_those_at_a_keyboard_are_waited_for_when_the_phones_with_their_cards_drop(lan):
    (owner,) = gather(lan, 1)
    share_keyboard(owner, "Kim"), share_keyboard(owner, "Lou")
    phones = [own_screen(lan, owner, name) for name in ("Kim", "Lou")]
    owner.do(r.StartCup([event("plump"), event("tron")]), r.GoOn())
    for phone in phones:
        phone.drop()
    lan.wait(600)
    assert (cup(owner).missing, owner.room.stopped) == (["Kim", "Lou"], "outage")
    owner.do(r.GoOn())
    lan.wait(1)
    assert not cup(owner).missing
    reach(lan, [owner], Phase.PLAYING, 2)
    assert (sorted(*tables(owner)), cup(owner).missing) == (["Kim", "Lou", "P00"], [])
