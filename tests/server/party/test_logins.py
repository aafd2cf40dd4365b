import pytest

from netgame.protocol import VERSION, frames, updates
from netgame.protocol import requests as r
from netgame.server.party import limits
from tests.server.party.harness import QUICK


def login(name="", **fields):
    return r.Login(VERSION, name, **fields)


@pytest.mark.parametrize("name", ["", " ", "a" * 21, "Ann Lee", "\x1b[31m", "Ann\u00a0Lee"])
def test_an_invalid_name_is_refused_with_the_limit_and_another_may_be_tried(lan, name):
    person = lan.connect()
    assert person.refused(login(name)) == "Invalid name"
    assert "20" in person.inbox[-1].message
    assert person.do(login("a" * 20)).name == "a" * 20


@pytest.mark.parametrize(
    ("first", "second"), [("Ann", "aNN"), ("Ann", "Ａｎｎ"), ("Straße", "STRASSE"), ("Å", "A\u030a")]
)
def test_two_guests_never_get_the_same_name(lan, first, second):
    lan.login(first)
    assert lan.connect().refused(login(second)) == "Name taken"


def test_a_version_mismatch_names_both_versions(lan):
    person = lan.connect()
    assert person.refused(r.Login(77, "Ann")) == "Wrong version"
    assert "77" in person.inbox[-1].message
    assert f"version {VERSION}" in person.inbox[-1].message


def test_the_welcome_has_the_address_that_guests_must_type_and_a_safe_server_name(make_lan):
    lan = make_lan(addresses=["192.168.1.20"], name="\x1b[2J\udc80" + "x" * 500)
    (welcome,) = lan.login("Ann").all(updates.Welcome)
    assert (welcome.addresses, welcome.server) == (["192.168.1.20"], "x" * 256)


def test_a_login_ends_with_the_room_list_unless_lists_are_declined(lan):
    assert [type(u) for u in lan.login("Ann").inbox] == [
        updates.Welcome,
        updates.Standings,
        updates.Players,
        updates.Rooms,
    ]
    bo = lan.login("Bo", lists=False)
    lan.room("plump", "Cy", start=False)
    lan.wait(1)
    assert not bo.all(updates.Rooms)


def test_the_code_takes_over_at_once_from_an_old_connection(lan):
    ann, bo = lan.room("tictactoe", "Ann", "Bo", **QUICK)
    again = lan.login("", code=f" {ann.code.upper()} ")
    assert (ann.goodbye, again.name, again.table.view) == ("replaced", "Ann", ann.table.view)
    ann.drop()
    again.play("5")
    assert bo.table.step == 1
    assert not bo.notices("dropped")


def test_a_second_window_with_the_same_code_does_not_unseat_the_first(lan):
    ann = lan.login("Ann")
    assert lan.connect().refused(login("Ann", code=ann.code, take_over=False)) == "Name taken"


def test_a_projector_with_a_dropped_players_code_does_not_get_their_hand(lan):
    ann, _ = lan.room("plump", "Ann", "Bo")
    ann.drop()
    assert lan.connect().refused(login("Ann", code=ann.code, watch=True)) == "Name taken"


def test_a_name_that_holds_a_seat_needs_its_code(lan):
    ann, _ = lan.room("plump", "Ann", "Bo")
    ann.drop()
    assert lan.connect().refused(login("ann")) == "Name taken"
    assert lan.connect().refused(login("ann", code="wrong")) == "Name taken"
    assert ann.rejoin().table.view == ann.table.view


def test_a_name_that_has_logged_out_is_free_and_its_old_code_is_dead(lan):
    ann = lan.login("Ann", "10.0.0.2").do(r.Logout())
    assert lan.login("ANN").code != ann.code
    assert lan.connect().refused(login(code=ann.code)) == "Unknown code"


def test_wrong_passwords_are_slowed_for_that_address_alone(make_lan):
    lan = make_lan(password="sesame")
    guesser = lan.connect("10.0.0.2")
    titles = [guesser.refused(login("Eve", password=str(n))) for n in range(6)]
    assert titles == ["Wrong password"] * 5 + ["Too many tries"]
    assert lan.connect("10.0.0.2").refused(login("Eve", password="sesame")) == "Too many tries"
    lan.login("Ann", "10.0.0.3", password="sesame")
    lan.wait(2.1)
    assert guesser.do(login("Eve", password="sesame")).name == "Eve"


def test_nothing_but_a_ping_works_before_the_login(lan):
    person = lan.connect()
    for request in (r.Create("kurve"), r.Say("hi"), r.Move(1, "5"), r.Keys(0, 1), r.Show("rooms"), r.Own("x")):
        assert person.refused(request) == "Not logged in"
    assert person.do(r.Ping(7)).inbox[-1] == updates.Pong(7)
    assert person.do(login("Ann")).refused(login("Bo")) == "Logged in already"


def test_an_unknown_request_is_refused_and_the_connection_lives(lan):
    ann = lan.login("Ann")
    refusal = ann.send(frames.Unknown("dance\x1b[2J"))
    assert (refusal.origin, refusal.title, ann.closed) == ("dance", "Unknown request", False)


def test_pinging_does_not_extend_the_time_to_log_in(lan):
    person = lan.connect()
    lan.wait(9.8)
    assert not person.do(r.Ping()).closed
    lan.wait(0.4)
    assert person.goodbye == "no-login"


def test_a_silent_connection_counts_as_dropped_and_keeps_its_seat(lan):
    (ann,) = lan.room("plump", "Ann", start=False)
    bo = lan.login("Bo", silence_seconds=5).do(r.Join("plump"))
    lan.wait(4.8)
    assert not bo.closed
    lan.wait(0.4)
    assert (bo.goodbye, ann.seat("Bo").away) == ("silent", "dropped")
    assert ann.notices("dropped") == ["Bo lost the connection."]
    bo.rejoin()
    assert (ann.seat("Bo").away, ann.notices("returned")) == ("", ["Bo is back."])


def test_a_seat_held_between_matches_expires_but_not_within_two_minutes(lan):
    ann, bo = lan.room("plump", "Ann", "Bo", start=False)
    bo.drop()
    lan.wait(140)
    assert len(ann.room.seats) == 2
    lan.wait(11)
    assert len(ann.room.seats) == 1
    assert lan.login("Bo").room is None


def test_a_terminal_that_sat_still_for_long_can_still_rejoin(lan):
    ann = lan.login("Ann", silence_seconds=None).do(r.Create("plump"))
    lan.wait(600)
    lan.party.disconnect(ann.id, lan.now)
    lan.wait(100)
    assert lan.login("", code=ann.code).room.name == "plump"


def test_only_so_many_absent_players_are_remembered(lan, monkeypatch):
    monkeypatch.setattr(limits, "ABSENT_PLAYERS", 3)
    for number in range(10):
        lan.login(f"p{number}").drop()
        lan.tick(0.2)
    assert list(lan.players) == ["p7", "p8", "p9"]


def test_a_flood_gets_errors_and_is_closed_if_it_goes_on(lan):
    ann = lan.login("Ann")
    lan.wait(1)
    refusals = [ann.send(r.Ping()) for _ in range(201)]
    assert not any(refusals[:200])
    assert (refusals[200].title, ann.closed) == ("Too many messages", False)
    for _ in range(300):
        ann.send(r.Ping())
    assert ann.goodbye == "flood"


def test_two_hundred_messages_a_second_go_through_for_good(lan):
    ann = lan.login("Ann")
    for _ in range(30):
        lan.tick(0.1)
        ann.do(*[r.Ping()] * 20)
    assert len(ann.all(updates.Pong)) == 600


def test_chat_has_bursts_of_five_then_two_a_second_and_300_characters(lan):
    ann = lan.login("Ann")
    assert ann.refused(r.Say("x" * 301)) == ann.refused(r.Say("\x07")) == "Cannot say that"
    assert "300" in ann.inbox[-1].message
    assert ann.do(*[r.Say("x" * 300)] * 5).refused(r.Say("more")) == "Too much chat"
    lan.wait(1.01)
    assert ann.do(r.Say("a"), r.Say("b")).refused(r.Say("c")) == "Too much chat"


def test_chat_reaches_ones_room_or_else_the_lobby_without_control_characters(lan):
    ann, bo = lan.room("plump", "Ann", "Bo", start=False)
    cy, di = lan.login("Cy"), lan.login("Di")
    ann.do(r.Say("\x1b[31mred\x07\u202e"))
    cy.do(r.Say("hello"))
    assert bo.all(updates.Said) == [updates.Said("Ann", "red")]
    assert di.all(updates.Said) == [updates.Said("Cy", "hello")]


def test_a_connection_past_the_limit_is_told_that_the_server_is_full(lan):
    people = [lan.connect() for _ in range(limits.CONNECTIONS + 1)]
    assert [person.goodbye for person in people[-2:]] == [None, "full"]
    people[0].drop()
    assert not lan.connect().closed


def test_room_201_is_refused_as_full(lan):
    for number in range(200):
        lan.login(f"p{number}", lists=False).do(r.Create("plump"))
    assert lan.login("Ann").refused(r.Create("plump")) == "The server is full"


def test_a_stopping_server_tells_everyone_and_keeps_the_matches(lan):
    ann, _ = lan.room("plump", "Ann", "Bo")
    lan.party.farewell()
    lan.settle()
    assert (ann.goodbye, len(lan.store.load().running)) == ("shutdown", 1)


def test_the_owners_powers_need_the_key_and_guesses_are_slowed(lan):
    ann, _ = lan.login("Ann"), lan.login("Bo")
    assert ann.refused(r.NewParty()) == ann.refused(r.RemoveGuest("Bo")) == "Only the owner"
    assert [ann.refused(r.Own("")) for _ in range(6)] == ["Wrong key"] * 5 + ["Too many tries"]
    assert ann.refused(r.NewParty()) == "Only the owner"


def test_a_removed_guest_stays_out_for_a_day_and_loses_nothing(lan):
    (ann,) = lan.room("tictactoe", "Ann", start=False)
    eve = lan.login("Eve", "10.0.0.9").do(r.Join("tictactoe"))
    ann.do(r.Start(), r.Own(lan.party.owner_key), r.RemoveGuest("eve"))
    assert (eve.goodbye, lan.standings) == ("removed", {"Ann": (0, 0, 0, 1)})
    assert lan.connect("10.0.0.9").refused(login("Other")) == "Removed"
    assert lan.connect("10.0.0.8").refused(login("Eve", code=eve.code)) == "Removed"
    assert ann.refused(r.RemoveGuest("Ann")) == "Cannot remove"
    lan.wait(23 * 3600)
    assert lan.connect("10.0.0.9").refused(login("Eve")) == "Removed"
    lan.wait(3601)
    assert lan.login("Eve", "10.0.0.9").name == "Eve"
