"""Whose a name is after a drop, after it has been taken, and after a restart."""

import pytest

from netgame.protocol import VERSION, updates
from netgame.protocol import requests as r
from netgame.protocol.identity import digest
from netgame.server.party import limits
from tests.server.party.harness import QUICK, win

HOME, ELSEWHERE = "10.0.0.2", "10.0.0.3"


def is_known(lan, code):
    """Asks without logging in."""
    return lan.party._parts.roster.holder(digest(code)) is not None


@pytest.mark.parametrize("restart", [False, True])
def test_a_dropped_name_is_held_against_other_machines_for_a_while(lan, restart):
    lan.login("Ann", HOME).drop()
    if restart:
        lan.restart()
    lan.wait(limits.ABSENT_SECONDS - 5)
    stranger = lan.connect(ELSEWHERE)
    assert stranger.refused(r.Login(VERSION, "ann")) == "Name taken"
    assert "kept for them" in stranger.inbox[-1].message
    lan.wait(6)
    assert stranger.do(r.Login(VERSION, "ann")).name == "ann"


def test_a_program_logs_in_again_under_its_name_with_no_code(lan):
    for _ in range(3 * limits.CODES_A_NAME):
        lan.login("Bot", HOME, program=True).drop()
    assert len(lan.store.load().players) == limits.CODES_A_NAME


@pytest.mark.parametrize(("address", "seconds"), [(HOME, 0.5), (ELSEWHERE, 3600)])
@pytest.mark.parametrize("restart", [False, True])
def test_the_holders_code_wins_the_name_back_for_good(lan, address, seconds, restart):
    ann = lan.login("Ann", HOME)
    ann.drop()
    lan.wait(seconds)
    stranger = lan.login("Ann", address)
    if restart:
        lan.restart()
        stranger = stranger.rejoin()
    back = lan.login("", "10.0.0.4", code=ann.code, take_over=False)
    assert (back.name, back.code, stranger.goodbye) == ("Ann", ann.code, "replaced")
    assert lan.connect(address).refused(r.Login(VERSION, "Ann", stranger.code)) == "Name taken"


def test_a_name_that_is_won_back_in_a_match_is_charged_no_loss(lan):
    ann = lan.login("Ann")
    ann.drop()
    stranger, bo = lan.room("tictactoe", "Ann", "Bo", **QUICK)
    assert (ann.rejoin().table.view, bo.finished, lan.standings) == (stranger.table.view, False, {})
    lan.restart()
    assert ann.rejoin().table.view == stranger.table.view
    assert not is_known(lan, stranger.code)


def test_a_projector_that_took_the_name_gives_way_and_its_holder_is_no_projector(lan):
    ann = lan.login("Ann")
    ann.drop()
    projector = lan.login("Ann", watch=True)
    assert ann.rejoin().do(r.Create("plump")).room.seats[0].name == "Ann"
    assert projector.goodbye == "replaced"


def test_code_name_and_record_outlast_a_restart_with_no_match_on(make_lan):
    lan = make_lan(password="sesame")
    ann, bo = (lan.login(name, password="sesame") for name in ("Ann", "Bo"))
    screen = lan.login("Screen", password="sesame", watch=True)
    ann.do(r.Create("tictactoe", QUICK))
    bo.do(r.Join("tictactoe"))
    ann.do(r.Start())
    win(*sorted((ann, bo), key=lambda person: not person.legal))
    lan.wait(5)
    records = ann.ask("players")
    lan.restart()
    lan.wait(3600)
    ann, bo, screen = (lan.login("", ELSEWHERE, code=person.code) for person in (ann, bo, screen))
    assert [(p.name, p.won, p.lost) for p in ann.ask("players")] == [(p.name, p.won, p.lost) for p in records]
    assert sum(player.won for player in records) == 1
    assert screen.refused(r.Invite("Ann")) == "You are watching"


def test_a_code_ends_with_a_logout_a_removal_a_new_party_or_a_day(lan):
    owner, leaver, removed, gone = people = [lan.login(name) for name in ("Owner", "Leaver", "Removed", "Gone")]
    leaver.do(r.Logout())
    owner.do(r.Own(lan.party.owner_key), r.RemoveGuest("Removed"))
    gone.drop()
    lan.wait(200)
    assert [is_known(lan, person.code) for person in people] == [True, False, False, True]
    owner.do(r.NewParty())
    assert [known.name for known in lan.store.load().players] == ["Owner"]
    late = lan.login("Late")
    late.drop()
    lan.wait(25 * 3600)
    assert (is_known(lan, late.code), is_known(lan, owner.code), removed.goodbye) == (False, True, "removed")


def test_a_machine_that_logs_in_under_ever_new_names_pushes_out_nobody_else(lan, monkeypatch):
    monkeypatch.setattr(limits, "CODES", 10)
    monkeypatch.setattr(limits, "ABSENT_PLAYERS", 3)
    ann = lan.login("Ann", HOME)
    ann.drop()
    for number in range(30):
        lan.tick(1)
        lan.login(f"p{number}", ELSEWHERE).drop()
    assert is_known(lan, ann.code) and len(lan.store.load().players) == 10


def test_a_new_address_reaches_those_who_are_here_and_those_who_come(make_lan):
    lan = make_lan(addresses=["127.0.0.1"])
    ann = lan.login("Ann")
    lan.party.show_addresses(["10.0.0.1"])
    assert lan.login("Bo").all(updates.Welcome)[0].addresses == ann.all(updates.Addresses)[0].addresses == ["10.0.0.1"]
