"""A phone stays in the game: through a drop, a slip of the thumb, and a screen that changes under it."""

import time

import pytest

from netgame.games.arena.keys import LEFT, RIGHT
from netgame.games.arena.line import CIRCLE, QUARTER
from netgame.protocol import requests
from tests.browser.phones import LAPTOP
from tests.browser.test_layout import look, playing, seat_everyone  # noqa: F401
from tests.browser.test_playing import watch_a_solo

pytestmark = pytest.mark.slow

SPY = """() => {
  window.sent = [], window.notes = 0;
  const { send } = WebSocket.prototype, { start } = OscillatorNode.prototype;
  WebSocket.prototype.send = function (text) { if (text) sent.push(JSON.parse(text)); send.call(this, text); };
  OscillatorNode.prototype.start = function (at) { notes += 1; start.call(this, at); };
}"""


def sent(phone, kind):
    """The requests of a kind since `SPY` was run."""
    return phone.page.evaluate("kind => sent.filter(({ type }) => type === kind)", kind)


def chat_of(client):
    return [update.text for update in client.poll(0.3) if type(update).__name__ == "Said"]


def test_a_chat_line_that_is_sent_in_a_drop_arrives_once(party):
    wifi, other = party.wifi(), party.client("Bo")
    phone = party.phone("Ann", wifi.url)
    phone.tap("Chat")
    for way, line in (("up", "Lost on its way"), ("down", "Its echo is lost")):
        phone.page.fill("[name=text]", line)
        setattr(wifi, way, False)
        phone.page.keyboard.press("Enter")
        phone.see(".unsent")
        setattr(wifi, way, True)
        phone.see(f".said:has-text('{line}')")
        assert chat_of(other) == [line] and phone.text(".chat").count(line) == 1


def test_a_long_outage_is_waited_out_with_plain_requests_and_a_blocked_socket_is_named(party, look):  # noqa: F811
    wifi = party.wifi()
    phone = party.phone("Ann", wifi.url)
    wifi.refusing = True
    phone.see(".offline")
    phone.page.wait_for_timeout(2000)
    assert wifi.sockets_tried == 1, "Chrome would hold back the next socket after many had failed."
    look(phone, "offline")
    wifi.refusing, wifi.blocks_sockets = False, True
    phone.see(".offline .blocked")
    look(phone, "offline-blocked")
    phone.page.reload()
    phone.see(".door .blocked a[href*='.local:'][href*='code=']")
    look(phone, "door-blocked")
    wifi.blocks_sockets = False
    phone.see(".lobby")


def test_a_thumb_steers_after_a_drop_and_by_sliding(party):
    wifi = party.wifi()
    phone, host = party.phone("Ann", wifi.url), party.client("Bo")
    host.create("kurve", {"speed": 60})
    phone.tap("Join")
    host.wait(lambda: len(host.room.seats) == 2)
    host.start()
    phone.see("canvas")
    phone.thumbs("left")
    wifi.refusing = True
    host.wait(lambda: host.room.seats[1].away)
    phone.page.evaluate(SPY)
    wifi.refusing = False
    phone.page.wait_for_function("() => sent.some(({ type }) => type === 'keys')")
    phone.fingers("touchMove", (0, 300, 600))
    phone.page.wait_for_function("() => sent.filter(({ type }) => type === 'keys').length > 1")
    assert [keys["held"] for keys in sent(phone, "keys")] == [LEFT, RIGHT]
    host.wait(lambda: host.arena and getattr(host.arena.upcoming.held.get(1), "held", 0) == RIGHT)


@pytest.mark.racing
def test_in_tron_each_finger_turns_once_as_it_lands_and_a_controller_is_told_its_fate(party):
    phone = party.phone("Ann")
    phone.page.evaluate("import('/session.js').then((session) => session.setController(true))")
    witness = watch_a_solo(party, phone, "Tron")
    phone.see(".fate:has-text('Get ready')")
    witness.wait(lambda: witness.arena and witness.arena.tick > 0)
    heading, first, second = witness.arena.lines[0].heading, (0, 30, 600), (1, 90, 600)
    for event in (("touchStart", first), ("touchStart", first, second), ("touchEnd", second), ("touchEnd",)):
        phone.fingers(*event)
        time.sleep(0.15)
    witness.poll(0.3)
    assert witness.arena.lines[0].heading == (heading - 2 * QUARTER) % CIRCLE
    phone.see(".fate:text-is('You crashed into the wall')")


def test_a_controller_names_the_rival_whose_line_it_has_hit(party):
    phone = party.phone("Ann")
    phone.page.evaluate("import('/session.js').then((session) => session.setController(true))")
    (host,) = seat_everyone(party, phone, "tron", {"speed": 60}, 2)
    host.start()
    phone.see(".fate:has-text('Get ready')")
    # No steering is sure to end in a rival's line, so the page's snapshots are made to say so.
    phone.page.evaluate("""async () => {
      const { arena } = await import("/arena/round.js");
      Object.getPrototypeOf(arena).crashOf = (seat) => (seat === 1 ? { cause: 0 } : undefined);
    }""")
    phone.see(f'.fate:text-is("You crashed into {host.name}\'s line")')


def test_the_pads_speak_of_swapped_keys_only_while_they_are(party):
    phone = party.phone()
    words = phone.page.evaluate("""async () => {
      const [{ powerWords }, { POWER }] = await Promise.all([import("/arena/screen.js"), import("/arena/ahead.js")]);
      return [1, 2, 3].map((count) => powerWords(Array(count).fill(POWER.reversed)));
    }""")
    assert words == ["swap keys", "", "swap keys"]


def test_an_arena_shows_the_rank_the_time_left_and_the_end_of_a_pause(party):
    phone = party.phone("Ann")
    (host,) = seat_everyone(party, phone, "tron", {"minutes": 5, "speed": 240}, 2)
    host.add_bot("hard")
    host.start()
    phone.see(".rank:has-text('of 3')")
    phone.see(".title small:text-matches('[45]:[0-9]{2} left')")
    host.pause()
    phone.see(".title .halt:has-text('Paused')")
    host.pause(False)
    phone.see(".resuming:has-text('Goes on in')")


@pytest.mark.racing
def test_a_tap_that_was_meant_for_the_last_screen_does_nothing(party):
    phone, owner = party.phone("Ann"), party.client("Bo")
    phone.open_room("Kurve")
    phone.tap("Add a bot…")
    phone.page.wait_for_timeout(500)
    under = phone.middle(".sheet-body > :last-child")
    phone.page.evaluate(SPY)
    for _ in range(2):
        phone.page.touchscreen.tap(*under)
    assert (
        not phone.has(".sheet")
        and phone.page.evaluate("([x, y]) => document.elementsFromPoint(x, y)[1].innerText", under) == "Start"
    )
    assert not sent(phone, "start")

    phone.tap("Start")
    phone.see("canvas")
    owner.own(party.owner_key)
    owner._link.send(requests.NextGame("tron", confirm=True))
    phone.see(".briefing")
    places = [phone.middle(f"footer .button:has-text('{label}')") for label in ("Sit out", "ready")]
    for place in places * 4:  # For longer than a screen is guarded at first.
        phone.page.touchscreen.tap(*place)
        time.sleep(0.15)
    assert not phone.has(".sheet") and not sent(phone, "ready")
    phone.tap("I'm ready")
    phone.see(".button:text-is('Not ready')")


def test_back_closes_what_is_open_and_asks_before_it_leaves(party):
    phone = party.phone("Ann")
    phone.answer("Menu", "Standings", "Chat")
    for gone in (".sheet", "main.standings"):
        phone.see(gone)
        phone.page.go_back()
        phone.see(f"#page:not(:has({gone}))")
    phone.page.go_back()
    phone.tap("Stay")
    phone.page.go_back()
    phone.tap("Leave")
    phone.page.wait_for_url("about:blank")


def test_a_turn_chimes_unless_muted_and_a_half_typed_line_outlasts_a_start(party):
    phone = party.phone("Ann")
    (host,) = seat_everyone(party, phone, "tictactoe", {"pace": 0}, 2)
    phone.page.evaluate(SPY)
    phone.tap("Chat")
    phone.page.fill("[name=text]", "Good lu")
    host.start()
    step = playing([host])
    phone.play_until(".status.lit", step)
    assert phone.page.evaluate("notes") == 2
    phone.tap("Chat")
    assert phone.page.input_value("[name=text]") == "Good lu"
    phone.answer("Close", "Hint")
    number = next(word for word in phone.text(".advice").replace(".", " ").split() if word.isdigit())
    assert phone.has(f".square small:text-is('{number}')")
    phone.touch(".advice")
    phone.answer("Menu", "Turn the sound off")
    phone.move()
    phone.play_until(".tictactoe:has(.status.lit):has([aria-label$=X]):has([aria-label$=O])", step)
    assert phone.page.evaluate("notes") == 2


def test_open_rules_make_way_for_a_question_with_a_short_clock(party):
    phone = party.phone("Ann")
    (host,) = seat_everyone(party, phone, "millebornes", {"pace": 0, "turn_seconds": 0, "target": 100_000}, 2)
    host.start()

    def hazards():
        host.poll(0)
        return [move for move in host.view["legal"] if move[-1].isdigit() and " " in move and "discard" not in move]

    step = playing([host])
    for _ in range(2000):
        if host.view and host.my_turn and hazards():
            break
        if host.view and host.my_turn:
            step()
        elif not phone.move():
            host.poll(0.02)
    phone.answer("Menu", "Rules")
    phone.see(".sheet .lesson")
    host.play(hazards()[0])
    phone.see("#page:not(:has(.sheet)) .question", 3)


def test_guess_takes_a_number_by_tab_and_enter_and_by_typing(party):
    laptop = party.phone("Ann", size=LAPTOP, touch=False)
    laptop.open_room("Guess")
    laptop.see(".status.lit")
    laptop.page.evaluate(SPY)
    for label in ("2", "3", "Guess"):
        laptop.page.get_by_role("button", name=label, exact=True).press("Enter")
    laptop.page.keyboard.type("71")  # Before the answer has come.
    laptop.see(".guess:has(.status.lit) .try")
    laptop.page.keyboard.press("Enter")
    assert [move["move"] for move in sent(laptop, "move")] == ["23", "71"]
