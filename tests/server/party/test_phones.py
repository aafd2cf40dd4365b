"""A phone's life: it locks between turns, and holds the cards of someone who shares a keyboard."""

from netgame.protocol import requests as r
from netgame.protocol.identity import companion_code, digest
from netgame.server.party import limits
from tests.server.party.cup import evening
from tests.server.party.harness import QUICK


def phone_to_move(lan, **options):
    phone, bo = lan.login("Ann", naps=True), lan.login("Bo")
    phone.do(r.Create("plump", QUICK | options))
    bo.do(r.Join("plump"))
    phone.do(r.Start())
    assert phone.legal
    return phone, bo


def test_a_locked_phone_keeps_its_turn_until_the_clock_runs_out(lan):
    phone, bo = phone_to_move(lan, turn_seconds=30)
    phone.drop()
    lan.wait(29, ticks=58)
    assert bo.table.step == 0
    lan.wait(2, ticks=4)
    assert bo.table.step == 1


def test_a_phone_that_sleeps_through_a_restart_still_keeps_its_turn(lan):
    _, bo = phone_to_move(lan, turn_seconds=120)
    lan.restart()
    bo = bo.rejoin()
    lan.wait(100, ticks=100)
    assert bo.table.step == 0


def test_with_no_clock_a_locked_phone_is_not_awaited_for_ever(lan):
    phone, bo = phone_to_move(lan, turn_seconds=0)
    phone.drop()
    lan.wait(limits.NAP_TURN_SECONDS - 1, ticks=60)
    assert bo.table.step == 0
    lan.wait(2, ticks=4)
    assert bo.table.step == 1


def test_a_locked_phone_keeps_its_place_between_matches_for_longer_than_a_laptop(lan):
    phone, laptop, cy = lan.login("Ann", naps=True), lan.login("Bo"), lan.login("Cy").do(r.Create("plump"))
    for guest in (phone, laptop):
        guest.do(r.Join("plump")).drop()
    lan.wait(limits.ABSENT_SECONDS + 1)
    assert [seat.name for seat in cy.room.seats] == ["Cy", "Ann"]
    lan.wait(limits.NAP_SECONDS)
    assert [seat.name for seat in cy.room.seats] == ["Cy"]


def test_a_cup_seats_a_phone_that_has_been_locked_since_before_it(lan):
    owner, _ = evening.gather(lan, 2)
    phone = lan.login("Ann", naps=True)
    phone.drop()
    lan.wait(300)
    owner.do(r.StartCup([evening.event("plump")]))
    assert "Ann" in evening.tables(owner)[0]
    assert phone.rejoin().room.game == "plump"


def sharing(lan, game="kurve"):
    ann = lan.login("Ann").do(r.Create(game), r.AddSeat("Kim"), r.AddSeat("Lu"))
    return ann, lan.connect("10.0.0.9").do(r.Login(1, "Kim", companion_code(digest(ann.code), "Kim"), naps=True))


def test_someone_who_shares_a_keyboard_holds_their_cards_on_their_phone(lan):
    ann, kim = sharing(lan)
    ann.do(r.Create("plump", evening.SHORT["plump"]))
    kim.do(r.Join("plump"))
    ann.do(r.Start())
    assert kim.table.view["hand"] != ann.table.view["hand"]
    evening.run(lan, [ann, kim], lambda: kim.finished)
    assert {row.name for row in ann.ask("standings")} == {"Ann", "Kim"}
    assert kim.rejoin().name == "Kim"


def test_only_their_own_code_lets_them_in(lan):
    ann, kim = sharing(lan)
    for code in ("", "0" * 16, companion_code(digest(kim.code), "Lu"), companion_code(digest(ann.code), "Mo")):
        assert lan.connect("10.0.0.8").refused(r.Login(1, "Lu", code)) == "Name taken"


def test_they_never_have_two_seats_in_one_arena(lan):
    ann, kim = sharing(lan)
    kim.do(r.Join("kurve"))
    assert ([seat.name for seat in ann.room.seats], ann.room.watchers) == (["Ann", "Kim", "Lu"], ["Kim"])
    kim.do(r.Create("tron"))
    ann.do(r.Join("tron"))
    assert [(seat.name, seat.owner) for seat in ann.room.seats] == [("Kim", "Kim"), ("Ann", "Ann"), ("Lu", "Ann")]


def test_a_cup_puts_them_at_the_keyboard_in_an_arena_and_on_the_phone_at_a_table(lan):
    ann, kim = sharing(lan)
    ann.do(r.Own(lan.party.owner_key), r.StartCup([evening.event("tron"), evening.event("plump")]))
    assert ann.seat("Kim").owner == "Ann"
    evening.reach(lan, [ann, kim], "briefing", 2)
    assert kim.seat().owner == "Kim"
    evening.reach(lan, [ann, kim], "ceremony")
    assert sorted(evening.points(ann)) == ["Ann", "Kim", "Lu"]
