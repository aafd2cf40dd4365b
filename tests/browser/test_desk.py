"""A phone as the owner's desk."""

import pytest

from tests.browser.phones import UPRIGHT
from tests.browser.test_layout import longest, look  # noqa: F401

pytestmark = pytest.mark.slow


def test_the_hosts_code_opens_the_desk_and_a_cup_is_put_together_there(party, look):  # noqa: F811
    guests = [party.client(longest(number)) for number in range(1, 7)]
    phone, guest = party.phone("Ann", party.desk_link), guests[0]
    phone.open_desk()
    assert "#" not in phone.page.url
    look(phone, "desk")
    phone.tap("Your own cup…")
    for title in ("Plump", "Guess", "Tron"):
        phone.tap("Add a game…")
        phone.pick_game(title)
    phone.tap("Add a final…")
    phone.pick_game("Kurve")
    phone.touch(".row:has-text('2. Guess')")
    phone.tap("Remove")
    phone.touch(".row:has-text('2. Tron')")
    phone.tap("Play it earlier")
    phone.touch(".row:has-text('2. Plump')")
    phone.tap("Options…")
    phone.step("Duty to trump: more")
    look(phone, "desk-options")
    phone.tap("Done")
    phone.see(".planner .row:has-text('Duty to trump: off')")
    look(phone, "desk-planner")
    phone.tap("Start the cup")
    guest.wait(lambda: guest.cup)
    assert [(event.game, event.final) for event in guest.cup.events] == [("tron", 0), ("plump", 0), ("kurve", 1)]
    assert guest.cup.events[1].options["must_trump"] is False

    phone.see(".briefing")
    phone.page.reload()  # A new connection takes a new key.
    phone.see(".briefing")
    phone.open_desk()
    look(phone, "desk-cup")
    phone.answer("The party", "Take a break")
    phone.see(".break")
    phone.tap("Announce…")
    phone.page.fill("[name=text]", "Pizza!")
    phone.tap("Announce")
    phone.see(".notice:has-text('Pizza!')")
    look(phone, "desk-party", [UPRIGHT])
    phone.tap("Guests")
    look(phone, "desk-guests", [UPRIGHT])
    phone.answer("The cup", "Add an event…")
    phone.pick_game("TicTacToe")
    phone.tap("Add an event")
    guest.wait(lambda: len(guest.cup.events) == 4)
    phone.answer("End the cup…", "End the cup")
    guest.wait(lambda: not guest.cup or guest.cup.phase == "ceremony")


def test_the_desk_opens_by_a_typed_key_and_asks_before_an_order_ends_matches(party):
    guest, phone = party.client("Bo"), party.phone("Ann")
    guest.create("tictactoe")
    guest.add_bot("easy")
    guest.start()
    phone.answer("Menu", "The owner's desk", "I run this server…")
    phone.page.fill("[name=text][type=password]", party.owner_key)
    phone.answer("OK", "Take everyone to one game…")
    phone.pick_game("Tron")
    phone.answer("Take everyone to one game", "Go ahead")
    phone.see(".briefing")
    guest.wait(lambda: guest.room and guest.room.game == "tron")


def test_a_rooms_host_calls_off_a_countdown(party):
    phone, guest = party.phone("Ann"), party.client("Bo")
    phone.open_room("Kurve")
    guest.join("kurve")
    guest.ready()
    phone.tap("Not yet")
    phone.see(".awaited:has-text('Start when')")


def test_a_guest_who_has_lost_their_code_is_let_in_from_the_desk(make_party):
    party = make_party(password="sesame")
    owner = party.phone(None, f"{party.desk_link}&ticket=sesame").join("Ann")
    assert "sesame" not in owner.page.evaluate("JSON.stringify(localStorage)")
    first = party.phone(None, f"http://{party.address}/#ticket=sesame").join("Bo")
    first.tap("Menu")
    code = first.text(".code").split()[-1].rstrip(".")
    first.page.goto("about:blank")
    owner.open_desk()
    owner.tap("Guests")
    owner.see(".panel:has-text('Nobody else')")

    second = party.phone(None, f"http://{party.address}/#ticket=sesame")
    second.page.fill("[name=name]", "Bo")
    second.tap("Join the party")
    second.page.fill("[name=code]", code)
    second.tap("Join the party")
    second.see(".lobby")
    second.page.goto("about:blank")
    owner.see(".panel:has-text('Nobody else')")

    third = party.phone(None, f"http://{party.address}/#ticket=sesame")
    third.page.fill("[name=name]", "Bo")
    third.tap("Join the party")
    owner.tap("Let them in")
    third.see(".lobby:has-text('You are Bo')")


def test_the_next_guest_on_a_phone_finds_nothing_of_the_last_ones_chat(party):
    phone, other = party.phone("Ann"), party.client("Bo")
    other.say("a secret for Ann")
    phone.tap("Chat")
    phone.see(".said:has-text('a secret for Ann')")
    phone.page.fill("[name=text]", "a secret draft")
    phone.page.keyboard.press("Escape")
    phone.tap("Menu")
    phone.tap("Log out")
    phone.join("Cy").tap("Chat")
    other.say("hello Cy")
    phone.see(".said:has-text('hello Cy')")
    assert "secret" not in phone.text("body") + phone.page.input_value("[name=text]")
    assert "secret" not in phone.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
