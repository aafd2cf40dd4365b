import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netgame import games
from netgame.protocol import VERSION, requests
from netgame.server.party.party import Preset
from netgame.server.telnet import Telnet
from tests.server.telnet.terminals import Lan

COMMANDS = re.findall(r"^#\w+", b"".join(Telnet(float).read(b"#help\n")).decode(), re.MULTILINE)


@pytest.fixture
def lan():
    return Lan()


def rejoin_code(terminal):
    return re.search(r"rejoin code is (\w+)", terminal.text())[1]


def test_before_the_login_other_commands_say_how_to_log_in(lan):
    guest = lan.connect()
    assert "#name NAME" in guest.text()
    for line in ("#who", "#ask Bo", "#5", "hello", "name Ann"):
        assert guest.type(line).lines() == ["You are not logged in. Type #name NAME first, or #help."]
    assert "#allein" in guest.type("#help").text()
    assert guest.type("#quit").lines() == ["Goodbye."]
    assert guest.closed


def test_a_taken_or_invalid_name_is_refused_and_another_may_be_tried(lan):
    lan.log_in("Ann")
    guest = lan.connect()
    assert "is taken" in guest.type("#name ANN").text()
    assert "no spaces" in guest.type("#name Ann Other").text()
    assert "20 characters" in guest.type("#name " + "x" * 21).text()
    assert "#name NAME" in guest.type("#name").text()
    assert "Hello Jörg" in guest.type(b"  #NaMe\tJ\xc3\xb6rg ").text()
    assert "You are Jörg" in guest.type("#name Bo").text()


def test_the_password_is_remembered_for_the_login():
    guest = Lan(password="Open Sesame").connect()
    assert "#password WORD" in guest.type("#name Ann").text()
    assert "not the server's password" in guest.type("#password open sesame").type("#name Ann").text()
    assert "Hello Ann" in guest.type("#password Open Sesame").type("#name Ann").text()


def test_the_rejoin_code_brings_back_the_seat_and_the_board(lan):
    ann, (bo,) = lan.connect().type("#name Ann"), lan.log_in("Bo")
    code = rejoin_code(ann)
    ann.type("#ask Bo")
    bo.type("#yes")
    ann.type("5").drop()
    assert "Ann lost the connection." in bo.lines()
    bo.type("1")
    back = lan.connect()
    assert "No player here has that rejoin code" in back.type("#rejoin wrong").text()
    assert back.type(f"#rejoin {code}").lines()[-4:-1] == ["O - -", "- X -", "- - -"]
    assert "- - X" in back.type("9").lines()


def test_someone_who_rejoins_into_an_arena_is_told_to_use_the_window_or_leave(lan):
    window = lan.connect()
    lan.party._sessions[window.id].terminal = False
    code = rejoin_code(window.type("#name Ann"))
    window.type("#new kurve").type("#start")
    lan.party.disconnect(window.id, lan.now)
    terminal = lan.connect().type(f"#rejoin {code}")
    assert "Kurve, which needs the window. Type #reset" in terminal.text()
    assert terminal.type("#reset").lines() == ["You left the room."]


def test_who_lists_everyone_and_ww_only_the_others_who_are_free(lan):
    ann, bo, cy, di = lan.log_in("Ann", "Bo", "Cy", "Di")
    di.type("#allein")
    assert ann.type("#ww").lines() == ["Bo (0/0/0)", "Cy (0/0/0)", "Di (0/0/0)"]
    bo.type("#ask Cy")
    assert ann.type("#ww").lines() == ["Di (0/0/0)"]
    cy.type("#yes")
    di.type("#quit")
    assert ann.type("#ww").lines() == ["Nobody else is free to play."]
    assert ann.type("#who").lines() == ["Ann (0/0/0)", "Bo (0/0/0)", "Cy (0/0/0)"]


def test_an_invitation_is_refused_with_the_reason(lan):
    ann, bo, cy = lan.log_in("Ann", "Bo", "Cy")
    assert "yourself" in ann.type("#ask ann").text()
    assert "Nobody called 'Di'" in ann.type("#ask Di").text()
    assert "no game called 'chess'" in ann.type("#ask Bo chess").text()
    bo.type("#ask Cy")
    assert "already invited" in ann.type("#ask Cy").text()
    cy.type("#yes")
    assert "Cy is playing" in ann.type("#ask Cy").text()


@pytest.mark.parametrize(
    "who, line, told",
    [
        (1, "#no", ("Bo declined", "You declined")),
        (0, "#reset", ("You withdrew", "Ann withdrew")),
        (0, "", ("lapsed", "lapsed")),
    ],
)
def test_both_sides_hear_how_an_invitation_ended(lan, who, line, told):
    both = ann, bo = lan.log_in("Ann", "Bo")
    assert "You invited Bo to Plump" in ann.type("#ask BO plump").text()
    assert bo.lines() == ["Ann invites you to Plump. Type #yes or #no within 60 s."]
    both[who].type(line)
    lan.wait(60)
    assert told[0] in ann.text()
    assert told[1] in bo.text()
    assert "Nobody has invited you" in bo.type("#yes").text()


def test_a_room_is_made_listed_joined_changed_and_started(lan):
    ann, bo, cy = lan.log_in("Ann", "Bo", "Cy")
    assert "no rooms" in bo.type("#rooms").text()
    assert re.search("Room plump: Plump.*cards=3 .*#start", ann.type("#new Plump cards=3").text())
    assert "plump plump 1 0 open" in bo.type("#rooms").text()
    assert "Type #ready" in bo.type("#join PLUMP").text()
    assert ann.lines() == ["Bo joined.", "Players: Ann (you, host), Bo.", "Start when everyone is here."]
    assert "Only the room's host" in bo.type("#bot").text()
    assert ann.type("#bot hard").lines()[-1] == "Players: Ann (you, host), Bo, Comet-bot (hard)."
    assert ann.type("#remove comet-bot").lines()[-1] == "Players: Ann (you, host), Bo."
    assert "cards=3 Largest hand: a whole number from 2 to 10" in ann.type("#set").text()
    ann.type("#set cards=2 hook=off")
    assert re.search("cards=2 .*hook=false", bo.text())
    assert "Starts in 30 s" in bo.type("#ready").text()
    assert "Your hand: " in ann.type("#start").text()
    assert "join its next" in cy.type("#rooms").text()
    watched = cy.type("#watch plump").text()
    assert "Waiting for Ann" in watched
    assert "Your hand" not in watched


def test_a_server_with_a_game_seats_a_terminal_and_says_when_it_starts():
    game = games.load("plump")
    lan = Lan(preset=Preset(game, game.configure(), 2, 120))
    ann = lan.connect().type("#name Ann")
    assert "Starts in 120 s, or when 2 sit." in ann.lines()
    assert "Your hand" in lan.connect().type("#name Bo").text()
    assert "Your turn" in ann.text()


@pytest.mark.parametrize(
    "line, told",
    [
        ("#new plump cards", "KEY=VALUE"),
        ("#new plump cards=11", "from 2 to 10"),
        ("#new", "#new GAME"),
        ("#join nowhere", "#rooms"),
        ("#quit now", "Write it as #quit"),
        ("#show", "in the lobby"),
        ("#5", "in the lobby"),
        ("#dance", "#help"),
        ("#", "#help"),
        ("who", "#help"),
        ("#help chess", "no game called"),
        ("#say " + "x" * 301, "300 characters"),
        ("#say " + "x" * 600, "512 bytes"),
    ],
    ids=lambda text: text[:20],
)
def test_a_wrong_line_says_what_to_do_and_the_connection_lives_on(lan, line, told):
    (ann,) = lan.log_in("Ann")
    assert told in ann.type(line).text()
    assert ann.type("#who").lines() == ["Ann (0/0/0)"]


@pytest.mark.parametrize("line", ["#new tron", "#ask Bo kurve", "#join kurve", "#watch kurve", "#help tron", "#rooms"])
def test_an_arena_game_needs_the_window(lan, line):
    ann, _ = lan.log_in("Ann", "Bo")
    window = lan.connect()
    lan.party._sessions[window.id].terminal = False
    for request in (requests.Login(VERSION, "Cy"), requests.Create("kurve")):
        lan.party.receive(window.id, request, lan.now)
    lan.deliver()
    assert "needs the window" in ann.type(line).text()


def test_chat_reaches_the_room_or_the_lobby_without_its_escape_codes(lan):
    ann, bo, cy = lan.log_in("\x1b[31mAnn\x07", "Bo", "Cy")
    cy.type("#new plump").lines()
    ann.type(b"#say \x1b[2Jhej \xc3\xbf")
    assert (bo.lines(), cy.lines()) == (["<Ann> hej ÿ"], [])
    assert "not UTF-8" in ann.type(b"#say J\x94rg").text() and bo.lines() == []
    assert cy.type("#say Anyone?").lines() == ["<Cy> Anyone?"]
    assert bo.lines() == []


def test_help_explains_the_game_at_hand_or_the_one_named(lan):
    (ann,) = lan.log_in("Ann")
    assert "#1 to #9" in ann.type("#help").text()
    assert re.search("How to play Plump.*cards=10", ann.type("#help PLUMP").text())
    assert "How to play Guess" in ann.type("#solo").type("#help").text()


def test_a_new_room_takes_a_game_by_its_title(lan):
    (ann,) = lan.log_in("Ann")
    assert re.search("Mille Bornes, about.*trip=700", ann.type("#new Mille Bornes trip=700").text())


def test_the_manual_lists_every_command(pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "telnet.md").read_text(encoding="utf-8")
    assert set(re.findall(r"`(#[a-z]+)", manual)) == {*COMMANDS, "#solo"}


def test_only_the_owner_starts_a_new_party_and_removes_guests(lan):
    ann, bo = lan.log_in("Ann", "Bo")
    assert "#owner KEY" in ann.type("#ban Bo").text()
    assert "not the owner key" in ann.type("#owner wrong").text()
    assert "You run this server" in ann.type(f"#owner {lan.party.owner_key}").text()
    assert "new party" in ann.type("#newparty").text()
    ann.type("#ban bo")
    assert "has removed you" in bo.text()
    assert bo.closed


WORDS = st.sampled_from(["", "Ann", "Bo", "plump", "tictactoe", "millebornes", "pace=0", "1", "5"]) | st.text(
    max_size=6
)
LINES = st.tuples(st.sampled_from([*COMMANDS, "", "#yes", "#start", "#bot"]), WORDS).map(" ".join)


@settings(max_examples=30)
@given(
    st.sampled_from(["", "#ask Bo", "#new plump"]), st.lists(st.tuples(st.booleans(), LINES), min_size=10, max_size=25)
)
def test_nothing_that_two_people_type_disturbs_a_third(opening, typed):
    lan = Lan()
    ann, bo, cy = lan.log_in("Ann", "Bo", "Cy")
    cy.type("#allein")
    ann.type(opening)
    bo.type("#yes").type("#join plump")
    for who, line in typed:
        (ann, bo)[who].type(line)
        lan.wait(1)
    assert "1 try" in cy.type("50").text()
