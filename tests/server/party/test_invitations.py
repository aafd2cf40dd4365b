import pytest

from netgame.protocol import requests as r
from netgame.protocol import updates
from tests.server.party.harness import QUICK, win


def free(person):
    return [player.name for player in person.ask("players") if player.free]


def test_an_accepted_invitation_starts_a_match_in_which_the_inviter_is_x(lan):
    ann, bo, cy = map(lan.login, ("Ann", "Bo", "Cy"))
    bo.do(r.Invite("ann"))
    assert ann.inbox[-1] == bo.inbox[-1] == updates.Invitation("Bo", "Ann", "tictactoe", 60)
    assert free(cy) == ["Cy"]
    assert bo.refused(r.Answer(True)) == ann.refused(r.Withdraw()) == cy.refused(r.Answer(True)) == "No invitation"
    ann.do(r.Answer(True))
    assert (ann.table.names, ann.all(updates.Invitation)[-1], free(cy)) == (["Bo", "Ann"], updates.Invitation(), ["Cy"])


@pytest.mark.parametrize(
    ("end", "says"),
    [
        (lambda lan, ann, bo: bo.do(r.Answer(False)), "declined"),
        (lambda lan, ann, bo: ann.do(r.Withdraw()), "withdrew"),
        (lambda lan, ann, bo: lan.wait(60.2), "lapsed"),
        (lambda lan, ann, bo: ann.drop(), "no longer free"),
        (lambda lan, ann, bo: ann.do(r.Logout()), "no longer free"),
        (lambda lan, ann, bo: (ann.do(r.Create("kurve"), r.Start()), lan.wait(0.2)), "no longer free"),
    ],
)
def test_an_invitation_ends_with_its_reason(lan, end, says):
    ann, bo = lan.login("Ann"), lan.login("Bo")
    ann.do(r.Invite("Bo"))
    end(lan, ann, bo)
    assert says in bo.notices("invitation")[0]
    assert (bo.refused(r.Answer(True)), "Bo" in free(bo)) == ("No invitation", True)


@pytest.mark.parametrize(
    ("wish", "says"),
    [
        (r.Invite("ANN"), "yourself"),
        (r.Invite("Zed"), "online"),
        (r.Invite("Cy"), "playing"),
        (r.Invite("Ed"), "already invited"),
        (r.Invite("Flo"), "already invited"),
        (r.Invite("Bo", "guess"), "alone"),
        (r.Invite("Bo", "kurve"), "Bo is on telnet"),
    ],
)
def test_an_invitation_is_refused_with_the_reason(lan, wish, says):
    ann = lan.login("Ann")
    lan.login("Bo", silence_seconds=None)
    lan.room("tictactoe", "Cy", "Di")
    lan.login("Ed")
    lan.login("Flo").do(r.Invite("Ed"))
    ann.refused(wish)
    assert says in ann.inbox[-1].message


def test_someone_who_is_guessing_is_free_and_accepting_ends_the_guessing(lan):
    ann, bo = lan.login("Ann"), lan.login("Bo").do(r.Create("guess")).play("50")
    assert free(ann) == ["Ann", "Bo"]
    ann.do(r.Invite("Bo"))
    bo.do(r.Answer(True))
    assert [room.game for room in ann.ask("rooms")] == [match.game for match, _ in lan.store.load().running]
    assert bo.room.game == "tictactoe"


def test_an_invitation_from_a_waiting_table_brings_the_guest_to_it(lan):
    ann, _ = lan.room("plump", "Ann", "Bo", start=False)
    cy = lan.login("Cy")
    ann.do(r.Invite("Cy", "plump"))
    assert [seat.name for seat in cy.do(r.Answer(True)).room.seats] == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize("watch", [False, True])
def test_the_two_play_each_other_wherever_the_inviter_was(lan, watch):
    lan.room("tictactoe" if watch else "plump", "Cy", start=False)
    ann, bo = lan.login("Ann"), lan.login("Bo")
    ann.do(r.Join("tictactoe", watch=True) if watch else r.Create("tictactoe"), r.Invite("Bo"))
    assert bo.do(r.Answer(True)).table.names == ["Ann", "Bo"]


def test_a_pair_between_rounds_is_not_free_and_everyone_sees_their_counts(lan):
    ann, bo = lan.room("tictactoe", "Ann", "Bo", **QUICK)
    win(ann, bo)
    players = [(p.name, p.free, p.won, p.drawn, p.lost) for p in ann.ask("players")]
    assert players == [("Ann", False, 1, 0, 0), ("Bo", False, 0, 0, 1)]
    bo.do(r.Leave())
    assert free(ann) == ["Ann", "Bo"]


def invite_all(lan, game, *names):
    inviter, *others = people = [lan.login(name) for name in names]
    inviter.do(*(r.Invite(other.name, game) for other in others))
    return people


def test_several_are_invited_at_once_and_the_match_starts_with_the_last_answer(lan):
    ann, bo, cy, di = invite_all(lan, "plump", "Ann", "Bo", "Cy", "Di")
    assert ann.all(updates.Invitation)[-1] == updates.Invitation("Ann", "Di", "plump", 60, ["Bo", "Cy"])
    assert ann.refused(r.Invite(lan.login("Ed").name, "tron")) == "Cannot invite"
    di.do(r.Answer(True))
    bo.do(r.Answer(True))
    assert (ann.room.state, ann.all(updates.Invitation)[-1].invited) == ("waiting", "Cy")
    cy.do(r.Answer(False))
    assert (ann.room.state, ann.table.names, cy.room) == ("playing", ["Ann", "Di", "Bo"], None)


def test_nobody_waits_longer_than_an_invitation_lasts(lan):
    ann, bo, _ = invite_all(lan, "tron", "Ann", "Bo", "Cy")
    bo.do(r.Answer(True))
    lan.wait(62, 62)
    assert (ann.room.state, len(ann.room.seats)) == ("playing", 2)


def test_the_first_to_accept_gets_the_duel_and_withdrawing_reaches_all(lan):
    _, bo, cy = invite_all(lan, "tictactoe", "Ann", "Bo", "Cy")
    cy.do(r.Answer(True))
    assert cy.room.state == "playing" and bo.refused(r.Answer(True)) == "No invitation"
    di, ed, flo = invite_all(lan, "plump", "Di", "Ed", "Flo")
    di.do(r.Withdraw())
    assert [person.all(updates.Invitation)[-1] for person in (di, ed, flo)] == [updates.Invitation()] * 3
