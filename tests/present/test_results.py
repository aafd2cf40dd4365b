"""A result says what happened, and stays."""

import pytest

from netgame.present import cup as cups
from netgame.present import model
from netgame.protocol import requests as r
from netgame.protocol.rows import EventInfo
from tests.present.guests import action, places, screen
from tests.server.party.cup.evening import event, gather, run
from tests.server.party.harness import QUICK, win


def stored_places(lan):
    return sorted((entry.place, entry.name) for entry in lan.results[-1].entries)


def test_a_host_who_ends_a_match_is_shown_last_as_she_is_stored(lan):
    ann, *others = lan.room("plump", "Ann", "Bo", "Cy", "Di", **QUICK)
    for _ in range(12):
        next(person for person in (ann, *others) if person.legal).play()
    ann.do(r.EndMatch())
    for person in ann, *others:
        assert sorted(places(person)) == stored_places(lan) == [(1, "Bo"), (1, "Cy"), (1, "Di"), (4, "Ann")]
        assert screen(person).headline == model.Banner(
            "A shared win!", "Ann has ended the match as it stands, and so finishes last."
        )
    assert (screen(ann).subheading, screen(others[0]).subheading) == ("You came 4th", "You share 1st place")


def test_a_teams_win_stays_when_a_winner_leaves_and_the_teams_are_swapped(lan):
    people = lan.room("kurve", "Ann", "Bo", "Cy", "Di", teams=2, rounds=1, speed=240)
    lan.until(lambda: people[0].finished)
    ann, result = people[0], screen(people[0])
    winning = {row.team for row in ann.scoreboard.rows if row.name in ann.scoreboard.winners}
    assert [result.headline.title] == [f"Team {' AB'[team]} wins!" for team in winning]
    assert [row.place for row in result.main.rows] == [1, 1, 2, 2]
    next(person for person in people[1:] if person.name in ann.scoreboard.winners).do(r.Leave())
    ann.do(*[r.SetTeam(seat.seat, 3 - seat.team) for seat in ann.room.seats])
    assert (screen(ann).headline, screen(ann).main) == (result.headline, result.main)


def test_a_pair_wins_at_mille_bornes_and_the_other_comes_second(lan):
    people = lan.room("millebornes", "Ann", "Bo", "Cy", "Di", teams=True, target=0, trip=700, **QUICK)
    lan.play_out(*people)
    first, second = people[0].scoreboard.winners
    seen = {person.name: screen(person) for person in people}
    losers = seen.keys() - {first, second}
    assert seen[first].headline.title == f"You and {second} win!"
    assert {(seen[name].headline.title, seen[name].subheading) for name in losers} == {
        (f"{first} and {second} win!", "Your team came 2nd")
    }
    assert sorted(places(people[0])) == stored_places(lan)


def test_a_draw_gives_nobody_a_place_to_boast_of(lan):
    ann, bo = lan.room("tictactoe", "Ann", "Bo", **QUICK)
    for person, square in zip((ann, bo) * 5, "519328746", strict=False):
        person.play(square)
    assert (screen(ann).headline.title, screen(ann).subheading) == ("A draw", "The result")


def test_a_match_that_was_left_says_so_and_outlasts_its_room(lan):
    ann, bo = lan.room("tictactoe", "Ann", "Bo", **QUICK)
    ann.play("1"), bo.play("2")
    bo.do(r.Leave())
    result = screen(ann)
    assert ann.room is None and result.headline == model.Banner("You win!", "Bo left the match.")
    assert isinstance(screen(ann, action(ann, "leave").look), model.Lobby)


@pytest.mark.parametrize(
    ("game", "options", "poor_move"), [("plump", {"cards": 4}, 0), ("millebornes", {"target": 0, "trip": 700}, -1)]
)
def test_a_leaver_whose_stand_in_is_ahead_at_the_end_is_not_called_the_winner(lan, game, options, poor_move):
    ann, bo, cy = lan.room(game, "Ann", "Bo", "Cy", **QUICK | options)
    bo.do(r.Leave())
    while not ann.finished:
        lan.until(lambda: ann.finished or ann.legal or cy.legal)
        for person in filter(lambda person: person.legal, (ann, cy)):
            person.play(person.legal[poor_move])
    assert [ann.table.names[seat] for seat in ann.table.view["winners"]] == ["Bo"]
    assert places(ann)[-1] == (3, "Bo")
    assert screen(ann).headline.text == "Only a player's own play can win, so the match does not go to Bo."


def test_play_again_at_tictactoe_shows_on_both_screens(lan):
    ann, bo = lan.room("tictactoe", "Ann", "Bo", **QUICK)
    win(ann, bo)
    ann.do(action(ann, "go").request)
    assert (screen(ann).status.text, action(ann, "go").label) == ("Waiting for Bo to agree", "Not ready")
    assert (screen(bo).status.text, action(bo, "go").label) == ("Ann wants to play again", "Play again")
    bo.do(action(bo, "go").request)
    assert isinstance(screen(ann), model.Match)


def test_a_phone_that_slept_through_the_end_gets_the_result_and_a_later_watcher_does_not(lan):
    ann, bo, _ = lan.room("plump", "Ann", "Bo", "Cy", **QUICK)
    bo.drop()
    ann.do(r.EndMatch())
    assert isinstance(screen(bo.rejoin()), model.Result)
    assert isinstance(screen(lan.login("Di").do(r.Join("plump", watch=True))), model.Room)


def test_an_invitation_from_a_room_keeps_its_options(lan):
    (ann,), bo = lan.room("tictactoe", "Ann", start=False, turn_seconds=15, hints=False), lan.login("Bo")
    ann.do(r.Invite("Bo", "tictactoe"))
    bo.do(r.Answer(True))
    assert (bo.room.state, bo.room.options["turn_seconds"], bo.room.options["hints"]) == ("playing", 15, False)


def test_nobody_gets_a_medal_for_guessing_alone(lan):
    people = gather(lan, 3)
    people[0].do(r.StartCup([event("guess")]))
    run(lan, people, lambda: people[1].finished)
    assert places(people[1]) == [(0, "P01")]


@pytest.mark.parametrize(
    ("winners", "captions"),
    [(["Ann"], ["won the final", "", ""]), (["Ann", "Bo"], ["tied the final", "tied the final", ""])],
)
def test_only_a_step_that_won_the_final_says_so(winners, captions):
    rows = [model.Row(name, place=place, points=9) for place, name in enumerate(("Ann", "Bo", "Cy"), 1)]
    final = EventInfo("kurve", {}, "played", final=True, winners=winners)
    assert [step.caption for step in cups.podium(rows, final)] == captions
