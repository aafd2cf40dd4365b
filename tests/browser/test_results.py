"""Results that say what happened and stay, and news that is not wiped."""

import pytest

from netgame.protocol import requests
from tests.browser.test_layout import longest, look, playing, seat_everyone  # noqa: F401

pytestmark = pytest.mark.slow


def test_a_teams_win_stays_when_a_winner_leaves_and_says_why_it_came_early(party):
    phone = party.phone("Ann")
    others = seat_everyone(party, phone, "tron", {"teams": 2}, 4)
    host = others[0]
    host.start()
    phone.see("canvas")
    team_of = {seat.name: seat.team for seat in host.room.seats}
    next(mate for mate in others[1:] if team_of[mate.name] == team_of[host.name]).leave()
    host.wait(lambda: any(seat.away for seat in host.room.seats))
    host.end_match()
    phone.see(".results")
    headline, places = phone.text(".headline"), phone.text(".results .panel")
    host.wait(lambda: host.finished)
    assert "Team" in headline and "wins!" in headline and host._guest.scoreboard.ending in headline
    (winner := next(other for other in others if other.name in host.winners)).leave()
    phone.tap("Chat")
    phone.see(f".chat p:has-text('{winner.name}'):has-text('left')")
    assert (phone.text(".headline"), phone.text(".results .panel")) == (headline, places)


def test_plumps_result_has_its_last_deal_and_an_announcement_goes_with_the_match(party, look):  # noqa: F811
    phone = party.phone("Ann")
    others = seat_everyone(party, phone, "plump", {"pace": 0, "cards": 2, "deals": "down"}, 3)
    host = others[0]
    host.own(party.owner_key)
    host.start()
    phone.see(".plump")
    host._link.send(requests.Announce("The pizza is here!"))
    phone.see(".notice:has-text('pizza')")
    phone.play_until(".results", playing(others))
    assert "DEAL 2" in phone.text(".sheets") and phone.text(".deal-result").count("took") == 3
    host.say("Well played")
    phone.see(".toast:has-text('Well played')")
    assert "pizza" in phone.text(".notice.owner")
    look(phone, "plump-result")
    host.start()
    phone.see(".plump")
    log = phone.page.text_content(".chat.log")
    assert "Well played" in log and "pizza" not in log and not phone.has(".notice.owner")


def test_mille_bornes_result_has_its_score_sheet_with_names(party, look):  # noqa: F811
    phone = party.phone("Ann")
    clients = [party.client(name) for name in ("Bo", "Cy", "Di", longest(1))]
    host, *others = clients
    host.create("millebornes", {"pace": 0, "teams": True, "target": 0, "trip": 700})
    for other in others:
        other.join(host.room.name)
    host.start()
    phone.tap("Watch")
    phone.tap("Watch")
    phone.see(".millebornes")
    step = playing(clients)
    host.wait(lambda: step() or host.finished, 60)
    phone.see(".results")
    assert {"Bo", "Cy", "Di", "Distance"} <= set(phone.text(".sheets").split())
    assert " and " in phone.text(".headline h1") and "win!" in phone.text(".headline h1")
    look(phone, "millebornes-result")
