"""Picks and cheers by those who are not playing."""

from netgame.protocol import requests as r
from netgame.protocol import updates
from netgame.protocol.codes import Phase, Title
from netgame.protocol.rows import Award
from tests.server.party.cup.evening import DUEL, cup, duels, gather, play_now, points, run, tables
from tests.server.party.harness import win


def offer(person):
    person.lan.wait(0.3, 3)
    return (person.all(updates.Audience) or [updates.Audience()])[-1]


def under_a_projector(lan, game, *names, **options):
    people, wall = lan.room(game, *names, **options), lan.login("Wall", watch=True)
    wall.do(r.Join(people[0].room.name, watch=True))
    return wall, *people


def test_a_guest_in_the_lobby_picks_once_and_hears_that_they_were_right(lan):
    wall, *players = under_a_projector(lan, "tictactoe", "Ann", "Bo", pace=0)
    x, o = sorted(players, key=lambda person: person.seat().seat)
    cy, di = lan.login("Cy"), lan.login("Di")
    assert offer(cy) == updates.Audience([x.name, o.name], may_cheer=True) and offer(x) == updates.Audience()
    assert x.refused(r.Pick(x.name)) == x.refused(r.Cheer()) == Title.YOU_ARE_PLAYING
    assert cy.refused(r.Pick("Di")) == Title.NO_MATCH
    cy.do(r.Pick(f" {x.name.upper()}"))
    di.do(r.Pick(o.name))
    assert cy.refused(r.Pick(o.name)) == Title.NO_MATCH
    assert (offer(cy).names, offer(cy).pick, offer(wall).backed) == ([], x.name, {"Ann": 1, "Bo": 1})
    win(x, o)
    assert offer(cy) == updates.Audience() and offer(wall).backed == {}
    assert cy.notices("info") == [f"You picked {x.name}.", f"{x.name} won, as you picked."]
    assert di.notices("info") == [f"You picked {o.name}."]


def test_cheers_reach_only_the_projector_and_the_sender_and_are_limited(lan):
    wall, ann, _ = under_a_projector(lan, "tictactoe", "Ann", "Bo")
    cy = lan.login("Cy").do(r.Pick("Ann"))
    for _ in range(100):
        cy.send(r.Cheer())
        lan.tick(0.1)
    assert wall.all(updates.Cheered) == cy.all(updates.Cheered) and not ann.all(updates.Cheered)
    assert set(wall.all(updates.Cheered)) == {updates.Cheered("Cy", "Ann")} and 5 <= len(cy.all(updates.Cheered)) <= 8


def test_whoever_has_crashed_picks_among_the_living_until_the_round_ends(lan):
    _, *players = under_a_projector(lan, "kurve", "Ann", "Bo", "Cy", "Di")
    lan.until(lambda: any(person.all(updates.Audience) for person in players))
    (out,) = [person for person in players if person.all(updates.Audience)]
    assert set(out.all(updates.Audience)[-1].names) == {person.name for person in players if person is not out}
    lan.until(lambda: out.scoreboard.round == 2)
    assert all(offer(person) == updates.Audience() for person in players)


def test_picks_close_when_the_match_is_about_to_be_decided(lan):
    _, ann, bo = under_a_projector(lan, "plump", "Ann", "Bo", cards=2, deals="down", pace=0)
    cy = lan.login("Cy")
    assert offer(cy).names
    run(lan, [ann, bo], lambda: ann.room.stakes)
    assert not offer(cy).names and cy.refused(r.Pick("Ann")) == Title.NO_MATCH
    assert [room.stakes for room in cy.ask("rooms")] == ["Last tricks"]


def test_one_projector_plays_the_music_and_another_takes_over(lan):
    first, second = lan.login("Wall", watch=True), lan.login("Kitchen", watch=True)
    assert (offer(first).music, offer(second).music) == (True, False)
    first.drop()
    assert offer(second).music


def test_a_right_pick_in_the_final_earns_an_award_and_no_points_and_outlasts_a_restart(lan):
    people = gather(lan, 4)
    people[0].do(r.StartCup([DUEL], DUEL))
    duels(lan, people)
    run(lan, [], lambda: cup(people[0]).phase == Phase.BRIEFING)
    before, (finalists,) = points(people[0]), tables(people[0])
    play_now(lan, people)
    x, o = sorted((one for one in people if one.name in finalists), key=lambda person: person.seat().seat)
    right, wrong = (person for person in people if person.name not in finalists)
    right.do(r.Pick(x.name))
    wrong.do(r.Pick(o.name))
    win(x, o)
    run(lan, [], lambda: cup(right).phase == Phase.CEREMONY)
    lan.restart()
    ended = cup(lan.wait(1) or right.rejoin())
    assert Award("Best tipster", [right.name], "Picked 1 winner") in ended.awards
    assert {row.name: row.points for row in ended.standings} == before
