"""The rules, hints and second chances of someone who has never seen the game."""

import pytest

from tests.browser.phones import UPRIGHT
from tests.browser.test_layout import look, playing, seat_everyone  # noqa: F401

pytestmark = pytest.mark.slow


@pytest.fixture
def see_rules(look):  # noqa: F811
    def see_rules(phone, game, *pages):
        for page in pages:
            phone.tap(page)
            phone.page.wait_for_function("() => [...document.images].every((image) => image.naturalWidth)")
            look(phone, f"rules-{game}-{page.split()[-1].lower()}", [UPRIGHT])

    return see_rules


def test_the_rules_follow_the_options_and_a_start_waits_for_their_reader(party, see_rules):
    phone = party.phone("Ann")
    (host,) = seat_everyone(party, phone, "plump", {"cards": 3, "pace": 0}, 2)
    phone.tap("Rules")
    see_rules(phone, "plump", "In short", "Details")
    assert "from 3 cards" in phone.text(".sheet")
    host.start()
    phone.see(".starting:has-text('waits')")
    assert host.room.readers == ["Ann"]
    phone.tap("Close")
    host.wait(lambda: not host.room.paused, 5)
    phone.play_until(".bids", playing([host]))
    phone.tap("Hint")
    phone.see(".advice:has-text('Bid')")


def test_the_host_ticks_the_power_ups_and_the_rules_list_only_those(party, see_rules, look):  # noqa: F811
    phone = party.phone("Ann")
    phone.open_room("Kurve")
    phone.tap("Power-ups: more")
    phone.tap("Which power-ups")
    phone.tap("ghost")
    phone.see("[aria-label=ghost][aria-pressed=false]")
    look(phone, "power-ups")
    phone.tap("Close")
    phone.tap("Rules")
    see_rules(phone, "kurve", "In short", "Power-ups")
    assert phone.page.locator(".cell img").count() == 10 and "Pass through" not in phone.text(".sheet")


def test_a_hit_stays_and_a_safety_takes_two_discards(party, see_rules, look):  # noqa: F811
    phone = party.phone("Ann")
    others = seat_everyone(party, phone, "millebornes", {"pace": 0, "turn_seconds": 300, "target": 100_000}, 2)
    phone.tap("Rules")
    see_rules(phone, "millebornes", "In short", "The cards")
    phone.tap("Close")
    others[0].start()
    step = playing(others)
    phone.play_until(".question.hit", step)
    phone.see(".question.hit .button:text-is('OK')")
    look(phone, "millebornes-missed")
    phone.tap("OK")
    phone.play_until(".millebornes:has(.status.lit) .held .safety", step)
    phone.tap("Hint")
    phone.touch(".advice")
    phone.touch(".held:has(.safety)")
    phone.tap("Discard")
    assert "Discard again" in phone.text(".controls .hint") and phone.has(".status.lit")
    look(phone, "millebornes-safety")
    phone.tap("Discard")
    phone.see(".millebornes:not(:has(.status.lit))")
