"""What a listener, a namesake and a removed guest can do, and how the owner lets the right people in."""

import re

import pytest

from netgame.protocol import VERSION, updates
from netgame.protocol import requests as r
from netgame.protocol.identity import companion_code, digest
from netgame.server.party import limits
from tests.server.party.harness import QUICK, win

ROUTER, ELSEWHERE = "10.0.0.2", "10.0.0.3"


def login(name, device="", **fields):
    return r.Login(VERSION, name, naps=True, device=device, **fields)


def phone(lan, name, device="", address=ROUTER, **fields):
    return lan.browser(address).do(login(name, device, **fields))


def own(lan):
    return lan.login("Owner").do(r.Own(lan.party.owner_key))


def seated(lan):
    return phone(lan, "Ann", "anns").do(r.Create("plump", {"turn_seconds": 0}), r.AddBot(), r.Start())


def ask(person, request, title):
    """Is refused, and returns the number to tell the owner."""
    assert person.refused(request) == title
    return int(re.search(r"number (\d+)", person.inbox[-1].message)[1])


def applicants(owner):
    desks = owner.all(updates.Desk)
    return [(one.name, one.obstacle) for one in desks[-1].applicants] if desks else []


# What a listener repeats


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("address", [ROUTER, ELSEWHERE])
def test_a_code_that_was_on_the_air_unseats_nobody_who_is_connected(lan, address, restart):
    ann = seated(lan)
    if restart:
        lan.restart()
        ann = lan.login("", ROUTER, code=ann.code, can_host=True)  # Nor once its holder has moved to a window.
    for listener in (lan.browser(address), lan.connect(address), lan.connect(address, None)):
        for request in (login("Ann", "anns", code=ann.code), r.Login(VERSION, code=ann.code)):
            assert listener.refused(request) == "Still connected"
    assert not ann.closed


def test_nor_does_the_code_of_someone_who_holds_their_cards_on_a_phone(lan):
    keyboard = lan.login("Ann").do(r.Create("kurve"), r.AddSeat("Kim"))
    code = companion_code(digest(keyboard.code), "Kim")
    phone(lan, "Kim", code=code)
    for take_over in (True, False):
        assert lan.browser().refused(login("Kim", code=code, take_over=take_over)) == "Still connected"


def test_a_phone_gets_past_its_own_dead_connection_once_that_is_quiet(lan):
    ann = lan.browser(ROUTER, silence_seconds=5).do(login("Ann"))
    lan.wait(2.6)
    assert (phone(lan, "Ann", code=ann.code).name, ann.goodbye) == ("Ann", "replaced")


def test_a_windows_code_moves_its_seat_to_a_phone_at_once(lan):
    window = lan.login("Ann", ROUTER, can_host=True)
    assert (phone(lan, "", code=window.code).name, window.goodbye) == ("Ann", "replaced")


@pytest.mark.parametrize("place", [0, 1, limits.SPARE_KEYS])
def test_an_owner_key_that_was_on_the_air_works_once(lan, place):
    keys = lan.party.owner_keys
    phone(lan, "Ann").do(r.Own(keys[place]), r.TakeBreak())
    assert phone(lan, "Eve").refused(r.Own(keys[place])) == lan.login("Eva").refused(r.Own(keys[place])) == "Wrong key"
    assert [old == new for old, new in zip(keys, lan.party.owner_keys, strict=True)].count(False) == 1


def test_it_is_spent_by_a_try_that_is_refused_but_not_by_a_private_one(lan):
    key = lan.party.owner_key
    own(lan)
    assert lan.party.owner_key == key
    assert lan.browser().refused(r.Own(key)) == "Not logged in"
    assert lan.party.owner_key != key


def test_the_desk_does_not_come_back_with_a_rejoin_code(lan):
    ann = phone(lan, "Ann").do(r.Own(lan.party.owner_key))
    ann.drop()
    assert phone(lan, "Ann", code=ann.code).refused(r.TakeBreak()) == "Only the owner"


def test_a_ticket_stands_for_the_password_and_is_all_that_a_phone_is_told(make_lan):
    lan = make_lan(password="sesame", ticket="0123abcd")
    ann = phone(lan, "Ann", password="0123abcd")
    assert ann.all(updates.Welcome)[0].ticket == "0123abcd" and "sesame" not in repr(ann.inbox)
    assert lan.browser().refused(login("Eve")) == "Wrong password"


@pytest.mark.parametrize("line", ["#owner {key}", " #OWNER  {key} ", "/owner {key}", "# owner: {key}"])
def test_the_owners_command_in_a_chat_opens_the_desk_and_is_shown_to_nobody(lan, line):
    ann, bo = lan.login("Ann"), lan.login("Bo")
    ann.do(r.Say(line.format(key=lan.party.owner_key)), r.TakeBreak())
    assert ann.refused(r.Say(line.format(key=lan.party.owner_key[:-1]))) == "Wrong key"
    assert not bo.all(updates.Said)


def test_no_line_that_holds_a_secret_is_shown(lan):
    owner, key = own(lan), lan.party.owner_key
    for request in (r.Say(f"is it {key.upper()}?"), r.Announce(f"owner{key}"), r.Say(f"#rejoin {owner.code}")):
        assert owner.refused(request) == "Cannot say that"


# A name is not a key


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("seconds", [1, limits.NAP_SECONDS + 60, 20 * 3600])
def test_nobody_behind_the_same_router_gets_a_locked_phones_points_by_its_name(lan, seconds, restart):
    ann, bo = phone(lan, "Ann", "anns").do(r.Create("tictactoe", QUICK)), lan.login("Bo").do(r.Join("tictactoe"))
    ann.do(r.Start())
    win(*sorted((ann, bo), key=lambda person: not person.legal))
    ann.drop()
    if restart:
        lan.restart()
    lan.wait(seconds)
    lan.party.show_addresses(["10.0.0.77"])
    for other in (lan.browser(ROUTER), lan.connect(ROUTER), lan.connect(ROUTER, None)):
        assert other.refused(r.Login(VERSION, "ann")) == "Name taken"
    assert phone(lan, "", code=ann.code).name == "Ann"


def test_a_terminal_with_nothing_to_lose_comes_back_by_name(lan):
    lan.login("Ann", ROUTER, None).drop()
    assert lan.login("Ann", ROUTER, None).name == "Ann"


def test_the_owner_lets_a_phone_that_lost_its_code_back_in_and_not_its_namesake(lan):
    owner, ann = own(lan), seated(lan)
    ann.drop()
    namesake, again = lan.browser(ROUTER), lan.browser(ROUTER)
    wrong, right = ask(namesake, login("ann", "x"), "Name taken"), ask(again, login("ann", "y"), "Name taken")
    lan.wait(60)
    assert applicants(owner) == [("Ann", "no-code")] * 2 and f"Number {right} " in owner.notices("warning")[-1]
    assert again.refused(r.Admit(right)) == "Not logged in"
    owner.do(r.Admit(right))
    assert (again.name, again.table.view["hand"], namesake.name) == ("Ann", ann.table.view["hand"], "")
    lan.wait(1)
    assert not applicants(owner) and owner.refused(r.Admit(wrong)) == "Nobody of that name"
    lan.restart()
    assert lan.browser().refused(r.Login(VERSION, code=ann.code)) == "Unknown code"
    assert phone(lan, "", code=again.code).table.view["hand"] == ann.table.view["hand"]


def test_an_admission_waits_for_a_phone_that_has_locked_meanwhile(lan):
    owner = own(lan)
    seated(lan).drop()
    number = ask(first := lan.browser(ROUTER), login("Ann", "new"), "Name taken")
    first.drop()
    lan.wait(5)
    owner.do(r.Admit(number))
    assert lan.browser(ROUTER).refused(login("Ann", "other")) == "Name taken"
    assert phone(lan, "Ann", "new").table


def test_the_owner_gives_back_a_seat_that_a_listener_took_while_its_phone_was_locked(lan):
    owner, ann = own(lan), seated(lan)
    ann.drop()
    listener, again = phone(lan, "", address=ELSEWHERE, code=ann.code), lan.browser(ROUTER)
    number = ask(again, login("Ann", "anns", code=ann.code), "Still connected")
    lan.wait(5)
    assert not applicants(owner)
    lan.wait(2)
    owner.do(r.Admit(number))
    assert (listener.goodbye, again.name, again.code != ann.code) == ("replaced", "Ann", True)


def test_the_desk_shows_nobody_who_took_another_name_and_a_flood_pushes_out_only_its_own(lan):
    owner = own(lan)
    seated(lan).drop()
    window = lan.connect(ROUTER)
    ask(window, r.Login(VERSION, "Ann", can_host=True), "Name taken")
    window.do(r.Login(VERSION, "Ann2", can_host=True))
    number = ask(lan.browser(ROUTER), login("Ann", "new"), "Name taken")
    flood = lan.browser(ELSEWHERE)
    for device in range(100):
        flood.send(login("Ann", str(device)))
    lan.wait(2)
    assert len(applicants(owner)) == limits.APPLICANTS and len(owner.notices("warning")) == 5
    assert owner.all(updates.Desk)[-1].applicants[0].number == number
    lan.wait(limits.APPLICANT_SECONDS)
    assert not applicants(owner)


# Removed means removed


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("locked", [False, True])
def test_a_removed_guest_stays_out_by_name_by_device_and_by_address(lan, locked, restart):
    owner, eve = own(lan), phone(lan, "Eve", "eves")
    if locked:
        eve.drop()
    owner.do(r.RemoveGuest("Eve"))
    if restart:
        lan.restart()
    for address, request in [(ELSEWHERE, login("EVE")), (ELSEWHERE, login("New", "eves")), (ROUTER, login("New"))]:
        assert lan.browser(address).refused(request) == "Removed"
    owner.rejoin().do(r.Own(lan.party.owner_key), r.Readmit("eve"))
    lan.restart()
    assert phone(lan, "Eve", "eves").name == "Eve"


@pytest.mark.parametrize("address", [ROUTER, "127.0.0.1"])
def test_a_second_tab_goes_with_the_first_and_others_behind_the_router_stay(lan, address):
    owner = own(lan)
    eve, tab, hidden = (phone(lan, name, "eves", address) for name in ("Eve", "Tab", "Hidden"))
    bo = phone(lan, "Bo", "bos", address)
    hidden.drop()
    bo.drop()
    owner.do(r.RemoveGuest("Eve"))
    assert (eve.goodbye, tab.goodbye) == ("removed", "removed") and "Tab and Hidden" in owner.notices("info")[-1]
    lan.restart()
    assert lan.browser(address).refused(login("Hidden", code=hidden.code)) == "Removed"
    assert phone(lan, "Bo", "bos", address, code=bo.code).name == "Bo"


def test_a_second_code_from_a_client_that_names_no_device_is_kept_out(lan):
    owner, _, second = own(lan), lan.login("Eve", ROUTER), lan.login("Second", ROUTER)
    second.drop()
    owner.do(r.RemoveGuest("Eve"))
    assert lan.connect(ROUTER).refused(r.Login(VERSION, "Second", second.code)) == "Removed"


def test_the_owner_lets_in_a_newcomer_behind_a_removed_guests_router_for_good(lan):
    owner, _, cy = own(lan), phone(lan, "Eve", "eves"), lan.browser(ROUTER)
    owner.do(r.RemoveGuest("Eve"))
    owner.do(r.Admit(ask(cy, login("Cy", "cys"), "Removed")))
    lan.restart()
    assert phone(lan, "Cy", "cys", code=cy.code).name == "Cy"
    assert lan.browser(ROUTER).refused(login("Eva", "new")) == "Removed"
