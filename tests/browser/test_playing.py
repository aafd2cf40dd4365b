"""A phone against the other doors' guests, and through all that happens to a phone."""

from urllib.parse import urlencode

import pygame
import pytest

from netgame.games.arena.line import CIRCLE, QUARTER
from netgame.protocol.identity import companion_code, digest
from netgame.system.assets import PAGE
from tests.browser.phones import LAPTOP
from tests.browser.test_layout import playing, seat_everyone

pytestmark = pytest.mark.slow

MARKUP = "<img/src=x>"


def watch_a_solo(party, phone, title):
    """Returns a client that watches the phone's round."""
    phone.open_room(title)
    witness = party.client("Witness")
    witness.wait(lambda: witness.rooms)
    witness.join(witness.rooms[0].name, watch=True)
    witness.wait(lambda: witness.room)
    phone.tap("Start")
    return witness


@pytest.mark.racing
def test_two_thumbs_steer_and_each_key_names_its_tick(party):
    phone = party.phone("Ann")
    witness = watch_a_solo(party, phone, "Kurve")
    phone.see("canvas")
    for thumbs, steer in ((["left"], -1), (["left", "right"], 0), ([], 0), (["right"], 1)):
        phone.thumbs(*thumbs)
        held = len({"left"} & {*thumbs}) + 2 * len({"right"} & {*thumbs})
        witness.wait(
            lambda held=held: witness.arena and getattr(witness.arena.upcoming.held.get(0), "held", -1) == held
        )
        witness.wait(lambda steer=steer: witness.arena.tick > 0 and witness.arena.lines[0].steer == steer)
    assert phone.page.evaluate("visualViewport.scale") == 1


@pytest.mark.racing
def test_a_laptop_steers_tron_by_compass_and_a_controller_by_thumb(party):
    laptop = party.phone("Ann", size=LAPTOP, touch=False)
    witness = watch_a_solo(party, laptop, "Tron")
    witness.wait(lambda: witness.arena and witness.arena.tick > 0)
    facing = witness.arena.lines[0].heading // QUARTER
    laptop.page.keyboard.press(("ArrowDown", "ArrowLeft", "ArrowUp", "ArrowRight")[facing])
    witness.wait(lambda: witness.arena.lines[0].heading == (facing + 1) % 4 * QUARTER, 3)
    laptop.see(".results")
    laptop.tap("Menu")
    laptop.tap("Controller only")
    laptop.tap("Play again")
    witness.wait(lambda: not witness.finished and witness.arena and witness.arena.tick > 0)
    heading = witness.arena.lines[0].heading
    laptop.touch(".pad + .pad")
    witness.wait(lambda: witness.arena.lines[0].heading == (heading + QUARTER) % CIRCLE, 3)
    assert not laptop.has("canvas")


def test_names_and_chat_stay_text(party):
    phone, other = party.phone("Ann"), party.client(MARKUP)
    other.say("<script>document.title = 'taken'</script>")
    other.invite("Ann")
    phone.tap("Accept")
    phone.see(".tictactoe")
    phone.tap("Chat")
    phone.page.fill("[name=text]", "<b>hello</b>")
    phone.tap("Send")
    phone.see(".sheet .said >> nth=1")
    assert MARKUP in phone.text(".plates") and "<script>" in phone.text(".sheet") and "<b>" in phone.text(".sheet")
    assert not phone.has("#page img, #page script")


def test_a_table_game_with_no_page_of_its_own_is_played_from_its_text(party):
    phone = party.phone(None)
    without_board = (PAGE / "tables/screen.js").read_text(encoding="utf-8").replace("tictactoe, ", "")
    phone.page.route(
        "**/tables/screen.js", lambda route: route.fulfill(body=without_board, content_type="text/javascript")
    )
    phone.page.reload()
    phone.join("Ann").open_room("TicTacToe")
    phone.tap("Add a bot…")
    phone.tap("Easy")
    phone.tap("Start")
    phone.see(".plain")
    assert "- - -" in phone.text("pre")
    assert phone.play_until(".results") >= 3


def test_a_second_tab_takes_over_and_the_first_says_so(party):
    phone = party.phone("Ann")
    second = phone.context.new_page()
    second.goto(phone.page.url)
    second.wait_for_selector(".lobby")
    phone.see(".door .trouble")
    assert "another tab" in phone.text()


def test_a_code_in_the_link_lets_a_keyboards_companion_in_and_leaves_the_address_bar(party):
    ann = party.client("Ann")
    ann.create("kurve")
    ann.add_seat("Zoë&Co")
    phone = party.phone()
    phone.page.goto(
        f"{phone.page.url}#{urlencode({'name': 'Zoë&Co', 'code': companion_code(digest(ann.code), 'Zoë&Co')})}"
    )
    phone.see(".lobby:has-text('You are Zoë&Co')")
    assert "#" not in phone.page.url


def test_only_the_newest_host_stays_in_the_log(party):
    phone = party.phone("Ann")
    first, second, third = map(party.client, ("Bo", "Cy", "Di"))
    first.create("kurve")
    for other in (second, third):
        other.join(first.room.name)
    phone.tap("Join")
    phone.see(".awaited")
    phone.tap("Chat")
    for leaver, heir in ((first, "Cy"), (second, "Di")):
        leaver.leave()
        phone.see(f".chat p:has-text('{heir} is the host')")
    assert phone.text(".chat").count("is the host") == 1


def test_cards_slide_unless_the_phone_asks_for_less_motion(party):
    phone = party.phone("Ann")
    others = seat_everyone(party, phone, "millebornes", {"pace": 0, "turn_seconds": 300}, 2)
    others[0].start()
    phone.play_until(".millebornes:has(.status.lit) .laid", playing(others))
    moving = """() => [...document.querySelectorAll("#page *")].filter((element) => {
      const style = getComputedStyle(element);
      return parseFloat(style.animationDuration) || parseFloat(style.transitionDuration);
    }).map((element) => element.classList[0])"""
    assert "laid" in phone.page.evaluate(moving)
    phone.page.emulate_media(reduced_motion="reduce")
    assert phone.page.evaluate(moving) == []


def test_no_power_ups_word_covers_another_or_a_badge_or_leaves_the_canvas(party):
    words = party.phone().page.evaluate("""async () => {
      const { pickups } = await import("/arena/markers.js");
      const pen = document.createElement("canvas").getContext("2d"), words = [];
      const width = (word) => pen.measureText(word).width;
      pen.fillText = (word, x, y) => words.push([x - width(word) / 2, y - 7, width(word)]);
      const places = [[12, 140], [150, 70], [165, 74], [150, 88], [290, 10]];
      pickups(pen, places.map((at, n) => ({ power: n + 4, at })), 6, [300, 150]);
      return words;
    }""")
    boxes = [pygame.Rect(*word, 14) for word in words]
    badges = [pygame.Rect(x - 6, y - 6, 12, 12) for x, y in ((150, 70), (165, 74), (150, 88))]
    assert len(boxes) == 5 and all(map(pygame.Rect(0, 0, 300, 150).contains, boxes))
    assert all(len(box.collidelistall(boxes + badges)) == 1 for box in boxes)
