"""Every screen upright, on its side and on a laptop, with the most players and the longest names.

With NETGAME_PICTURES=DIR the screens are saved there.
"""

import os
import re
from pathlib import Path

import pytest

from netgame.client.bots.autopilot import Autopilot
from netgame.protocol import requests
from tests.browser.phones import LAPTOP, SIDEWAYS, UPRIGHT

pytestmark = pytest.mark.slow

FLAWS = """() => {
  for (const moving of document.getAnimations()) moving.cancel();
  for (const shield of document.querySelectorAll(".shield")) shield.remove();
  const top = document.querySelector(".sheet") ?? document.querySelector("#page");
  const flaws = [];
  const scrolls = (e) => e && (/auto/.test(getComputedStyle(e).overflowY) || scrolls(e.parentElement));
  for (const element of top.querySelectorAll("*")) {
    const box = element.getBoundingClientRect(), style = getComputedStyle(element);
    const say = (flaw) => flaws.push(`${flaw}: ${element.tagName}.${element.className} ${element.textContent}`);
    if (!box.width || element.closest("svg, .ladder")) continue;
    const writes = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE);
    if (writes && parseFloat(style.fontSize) < 14) say("small text");
    if (element.matches("button:enabled, input") && Math.min(box.width, box.height) < 43.5) say("small target");
    const outside = box.left < -1 || box.right > innerWidth + 1;
    if (outside || (!scrolls(element) && (box.top < -1 || box.bottom > innerHeight + 1))) say("off the screen");
    const spills = element.scrollWidth > element.clientWidth + 1 && style.textOverflow !== "ellipsis";
    const cut = element.matches(".status span, .hint") && element.scrollHeight > element.clientHeight + 4;
    if (cut && !element.textContent.includes("WWW")) say("cut short");
    if (writes && spills && element.matches("p, h1, button")) say("spills");
    const covers = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (element.matches(".match button:enabled") && !element.contains(covers)) say("covered");
  }
  for (const notice of top.querySelectorAll(".notice, .advice, .match .audience .button")) {
    for (const board of top.querySelectorAll(".felt, .plate, .lane, .controls > *, .field, .pad")) {
      const [a, b] = [notice, board].map((element) => element.getBoundingClientRect());
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 1) flaws.push(`.${notice.className} covers .${board.className}`);
    }
  }
  return flaws;
}"""


def longest(number):
    return f"{number:02}".rjust(20, "W")


@pytest.fixture
def look():
    flaws = []

    def look(phone, screen, sizes=(SIDEWAYS, LAPTOP, UPRIGHT)):
        for width, height in sizes:
            phone.page.set_viewport_size({"width": width, "height": height})
            phone.page.wait_for_timeout(60)
            if folder := os.environ.get("NETGAME_PICTURES"):
                phone.page.screenshot(path=Path(folder, f"{screen}-{width}.png"), animations="disabled")
            flaws.extend(f"{screen} at {width}: {flaw}" for flaw in phone.page.evaluate(FLAWS))

    yield look
    assert not flaws, "\n".join(flaws)


def seat_everyone(party, phone, game, options, count):
    """Returns the others, the host first."""
    host, *others = clients = [party.client(longest(number)) for number in range(1, count)]
    host.create(game, options)
    for other in others:
        other.join(host.room.name)
    phone.tap("Join")
    phone.see(".awaited")
    return clients


def playing(clients):
    pilots = [Autopilot(client._guest, "normal", seed) for seed, client in enumerate(clients)]

    def step():
        for client, pilot in zip(clients, pilots, strict=True):
            client.poll(0)
            pilot.step()

    return step


def test_the_door_and_the_lobby(make_party, look):
    party = make_party(password="secret")
    phone = party.phone()
    look(phone, "door")
    phone.page.fill("[name=name]", longest(0))
    phone.tap("Join the party")
    phone.page.fill("[name=password]", "secret")
    look(phone, "password")
    phone.tap("Join the party")
    phone.see(".lobby")
    look(phone, "empty-lobby")
    phone.tap("Colour…")
    look(phone, "faces")
    phone.tap("Lime flag")
    phone.see(".bar .symbol:has-text('⚑')")
    guests = [party.client(longest(number), password="secret") for number in range(1, 12)]
    for guest, game in zip(guests, ("kurve", "plump", "millebornes", "tron"), strict=False):
        guest.create(game)
    phone.see(".room >> nth=3")
    look(phone, "lobby")
    phone.tap("People")
    look(phone, "people", [UPRIGHT])
    phone.tap("New game")
    look(phone, "games")
    phone.touch(".game:has(b:text-is('Kurve'))")
    look(phone, "ways")
    phone.tap("Close")
    phone.tap("Chat")
    guests[-1].say("W" * 300)
    guests[-2].say("Who is for Plump?")
    phone.see(".said >> nth=1")
    look(phone, "chat")
    phone.tap("Close")
    guests[-1].invite(longest(0), "millebornes")
    phone.see(".invitation")
    look(phone, "invited")
    phone.tap("Decline")
    for _ in range(2):
        phone.touch(".row .button:text-is('Invite')")
        phone.tap("Invite to a game")
        phone.touch(".game:has(b:text-is('Plump'))")
        phone.see(".invitation.sent")
    look(phone, "inviting")
    phone.tap("Withdraw")
    phone.open_room("Plump")
    assert len({box.bounding_box()["x"] for box in phone.page.locator("[aria-label$=less]").all()}) == 1
    look(phone, "own-room")
    phone.tap("Rules")
    look(phone, "rules")


def test_plump_for_five(party, look):
    phone = party.phone(longest(0))
    others = seat_everyone(party, phone, "plump", {"pace": 0, "turn_seconds": 300}, 5)
    others[0].start()
    step = playing(others)
    phone.play_until(".bids", step)
    look(phone, "plump-bids")
    phone.tap("Hint")
    phone.see(".advice")
    look(phone, "plump-hint")
    phone.touch(".advice")
    others[0].own(party.owner_key)
    others[0]._link.send(requests.TakeBreak())
    phone.see(".break")
    look(phone, "plump-break")
    others[0]._link.send(requests.TakeBreak(False))
    phone.see(".status.lit")
    phone.play_until(".plump:has(.status.lit):has(.held.barred):has(.slot .card)", step)
    phone.touch(".held.barred")
    assert "must" in phone.text(".why")
    look(phone, "plump")
    phone.play_until(".plump:has(.status.lit):has-text('Deal 2')", step)
    for sheet in ("Scores", "Last trick", "Menu"):
        phone.tap(sheet)
        look(phone, f"plump-{sheet.lower().split()[0]}")
        phone.tap("Close")


def test_mille_bornes_for_six(party, look):
    phone = party.phone(longest(0))
    others = seat_everyone(party, phone, "millebornes", {"pace": 0, "turn_seconds": 300}, 6)
    others[0].start()
    step = playing(others)
    phone.play_until(".question", step)
    look(phone, "millebornes-hit")
    phone.play_until(".millebornes:has(.status.lit):has(.held.barred)", step)
    phone.touch(".held.barred")
    look(phone, "millebornes")
    phone.touch(".lane")
    look(phone, "millebornes-car")


def test_mille_bornes_for_two(party, look):
    phone = party.phone("Ann")
    others = seat_everyone(party, phone, "millebornes", {"pace": 0, "turn_seconds": 300}, 2)
    others[0].start()
    phone.play_until(".millebornes:has(.status.lit):has(.hand) .labelled:nth-child(2) .card", playing(others))
    look(phone, "millebornes-two")


def test_the_small_tables_and_a_result(party, look):
    phone = party.phone(longest(0))
    others = seat_everyone(party, phone, "tictactoe", {"pace": 0}, 2)
    others[0].start()
    step = playing(others)
    phone.play_until(".tictactoe:has(.status.lit):has([aria-label$=O])", step)
    look(phone, "tictactoe")
    phone.play_until(".results", step)
    look(phone, "results")
    phone.tap("Leave")
    phone.tap("Party ranking")
    look(phone, "standings", [UPRIGHT])
    phone.open_room("Guess")
    phone.play_until(".guess:has(.status.lit) .try >> nth=2")
    look(phone, "guess")


@pytest.mark.parametrize(("game", "count", "teams"), [("kurve", 32, 0), ("tron", 4, 2)])
def test_an_arena(party, look, game, count, teams):
    phone = party.phone(longest(0))
    options = {"teams": teams, "speed": 60} | ({"powerups": True} if game == "kurve" else {})
    host, *_ = seat_everyone(party, phone, game, options, min(count, 8))
    for _ in range(count - 8):
        host.add_bot("easy")
    look(phone, f"{game}-room")
    host._guest.say_reading(True)
    host.start()
    phone.see(".halt:has-text('In a moment')")
    look(phone, f"{game}-reader")
    host._guest.say_reading(False)
    phone.see(".arena:not(:has(.banner, .halt, .resuming)) canvas")
    look(phone, f"{game}-start", [UPRIGHT])
    phone.thumbs("left")
    host.wait(lambda: host.arena and host.arena.tick > 100)
    look(phone, game)
    phone.thumbs()
    phone.tap("Menu")
    phone.tap("Controller only")
    look(phone, f"{game}-controller")
    assert "No picture" not in phone.text()


def test_a_cup_from_its_gathering_to_the_ceremony(party, look):
    phone = party.phone(longest(0))
    owner, *_ = guests = [party.client(longest(number)) for number in range(1, 12)]
    order = owner._link.send
    owner.own(party.owner_key)
    duel = requests.Event("tictactoe", {"pace": 0})
    order(requests.StartCup([duel, duel, requests.Event("kurve")]))
    step = playing(guests)
    phone.see(".briefing")
    look(phone, "briefing")
    phone.page.wait_for_function("() => document.querySelector('video')?.paused === false")  # It keeps the screen on.
    phone.tap("Sit out…")
    phone.tap("Sit out")
    phone.see(".keys:has-text('sitting out')")
    look(phone, "sitting-out", [UPRIGHT])
    phone.tap("Join in")
    for number in (1, 2):
        phone.see(".briefing")
        order(requests.GoOn())
        phone.play_until(".results", step)
        look(phone, "cup-result", [UPRIGHT])
        phone.play_until(".cup[data-phase=standings]", step)
        if number == 1:
            order(requests.GoOn())
    order(requests.TakeBreak())
    order(requests.Announce("The pizza is here!"))
    phone.see(".break")
    phone.see(".notice:has-text('pizza')")
    look(phone, "break", [UPRIGHT])
    phone.page.reload()
    phone.see(".break")
    order(requests.TakeBreak(False))
    phone.see("#page:not(:has(.break)) .cup")
    look(phone, "cup-standings")
    order(requests.SkipEvent(3))
    order(requests.GoOn())
    phone.see(".reveal")
    assert not phone.has(".podium, .row") and "You came" not in phone.text()
    look(phone, "ceremony-reveal")
    phone.see(".podium", 60)
    look(phone, "ceremony")


def test_a_cup_in_teams_and_a_final_to_watch(party, look):
    phone = party.phone(longest(0))
    owner, *_ = guests = [party.client(longest(number)) for number in range(1, 12)]
    order = owner._link.send
    owner.own(party.owner_key)
    teams = requests.Event("kurve", {"teams": 2, "rounds": 1, "speed": 240, "powerups": True})
    order(requests.StartCup([teams], requests.Event("tron", {"speed": 60})))
    phone.see(".own-line")
    owner.wait(lambda: owner.room and len(owner.room.seats) == len(guests) + 1)
    team_of = {seat.name: seat.team for seat in owner.room.seats}
    named = {team_of[name] for name in team_of if name in phone.text(".own-line")}
    assert named == {team_of[longest(0)]} and "and 1 more" in phone.text(".own-line")
    look(phone, "team-briefing")
    order(requests.GoOn())
    phone.see(".arena canvas")
    look(phone, "team-arena")
    phone.see(".results", 60)
    assert not phone.has(".award"), "Party points would be taken for the cup's."
    look(phone, "team-results")
    phone.see(".cup[data-phase=standings]")
    assert re.search(r"You are \d+(st|nd|rd|th), |You share the lead", phone.text(".bar"))
    phone.tap("Sit out…")
    phone.tap("Sit out")
    phone.see(".button:text-is('Join in')")
    order(requests.GoOn())
    phone.see(".cup[data-phase=briefing], .briefing")
    phone.page.evaluate("room => import('/link.js').then(link => link.send({type: 'join', room}))", final_room(owner))
    order(requests.GoOn())
    phone.see(".arena.watching .title:has-text('the final')")
    look(phone, "final-watched")
    order(requests.StopMatch(final_room(owner)))
    phone.see(".podium", 60)
    assert "point" not in phone.text(".podium")
    look(phone, "ceremony-final")


def final_room(owner):
    owner.wait(lambda: owner.cup.number == 2 and owner.cup.tables)
    return owner.cup.tables[0].room
