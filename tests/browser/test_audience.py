"""A phone that is not playing picks a winner, cheers, and reads the calls."""

import pytest

from tests.browser.test_layout import longest, look, playing, seat_everyone  # noqa: F401

pytestmark = pytest.mark.slow


def project(party, host):
    wall = party.client("Wall", watch=True)
    wall.join(host.room.name, watch=True)
    return wall


@pytest.mark.parametrize("game", ["plump", "millebornes"])
def test_a_phone_picks_and_cheers_from_the_lobby_and_from_beside_a_table(party, look, game):  # noqa: F811
    phone, host, other = party.phone("Ann"), party.client(longest(1)), party.client(longest(2))
    host.create(game, {"turn_seconds": 0, "pace": 0})
    other.join(host.room.name)
    wall = project(party, host)
    host.start()
    phone.see(".lobby .audience")
    look(phone, "audience-lobby")
    phone.answer("Watch", "Watch")
    phone.see(".match .audience")
    phone.tap("Pick a winner…")
    look(phone, "audience-pick")
    phone.tap(other.name)
    phone.see(f".call:text-is('You picked {other.name}')")
    look(phone, f"audience-{game}")
    phone.tap(f"Cheer for {other.name}")
    wall.wait(lambda: wall._guest.cheers)
    assert [(cheer.by, cheer.name) for _, cheer in wall._guest.cheers] == [("Ann", other.name)]


@pytest.mark.racing
def test_whoever_has_crashed_may_pick_until_they_must_steer_again_and_a_watcher_reads_the_calls(party, look):  # noqa: F811
    phone = party.phone("Ann")
    host, *_ = others = seat_everyone(party, phone, "kurve", {"speed": 60, "gaps": False}, 3)
    watcher = party.phone("Cy")
    project(party, host)
    watcher.tap("People")
    watcher.touch(f".shown .row:has-text('{host.name}') .button")
    watcher.tap("Watch their room")
    host.wait(lambda: "Cy" in host.room.watchers)
    host.start()
    phone.see("canvas")
    assert not phone.has(".audience")
    phone.thumbs("left")
    phone.play_until(".audience", playing(others))
    phone.thumbs()
    host.pause()
    watcher.see(".call:has-text('The last two')")
    look(phone, "audience-crashed")
    look(watcher, "audience-arena")
    phone.tap("Pick a winner…")
    phone.see(".sheet")
    for other in others:
        other.steer("left")
    host.pause(False)
    phone.see("#page:not(:has(.sheet, .audience)) .title:has-text('Round 2')", 60)
