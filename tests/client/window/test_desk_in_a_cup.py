"""What the desk tells the owner during a cup, and what they can do about it."""

import pytest

from tests.client.window.cups import own, start_cup


@pytest.fixture
def owner(desk):
    return own(desk.join())


def test_the_desk_names_whom_the_party_waits_for_and_stays_open_while_the_owner_works(owner, server):
    for name in ("Bo", "Cy", "Di"):
        server.client(name)
    start_cup(owner, "plump, tron, kurve")
    owner.press("f2", "down")
    owner.run(0.3)
    assert owner.texts.count("not ready") == 3  # Beside each guest.
    assert owner.app.visit.sight.opened.status.text.endswith("and 2 more (not ready)")
    for name in ("Bo", "Cy"):
        owner.click(name)
        owner.click("Sit them out")
    owner.run(9)
    owner.click("Plump")
    owner.click("Skip it")
    owner.run(1)
    assert owner.screen == "DeskScreen" and owner.texts.count("sat out") == 2 and owner.guest.cup.number == 2
    owner.run(15)
    assert owner.screen == "CupScreen"


def test_thirty_events_with_all_their_options_are_within_the_owners_limit(owner):
    start_cup(owner, ", ".join(["plump", "kurve"] * 15), "tron")
    assert len(owner.guest.cup.events) == 31 and not owner.guest.link.reconnects
