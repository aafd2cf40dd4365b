import pytest

from netgame.protocol import requests as r
from netgame.protocol import updates
from netgame.protocol.codes import Phase
from tests.server.party.cup.evening import cup, event, gather
from tests.server.party.harness import QUICK


def desk(person):
    return next(reversed(person.all(updates.Desk)), updates.Desk())


def test_an_announcement_reaches_every_screen_as_plain_text(lan):
    (owner,) = gather(lan, 1)
    others = [*lan.room("plump", "Ann", "Bo"), lan.login("Wall", watch=True)]
    owner.do(r.Announce("\x1b[31mPizza!"))
    assert [person.inbox[-1] for person in others] == [updates.Notice("party", "Pizza!", by="P00")] * 3
    assert owner.refused(r.Announce(" ")) == owner.refused(r.Announce("x" * 301)) == "Cannot say that"
    assert others[0].refused(r.Announce("Me too")) == "Only the owner"


def test_a_break_freezes_every_room_and_clock_whoever_closes_a_lid(lan):
    (owner,) = gather(lan, 1)
    ann, bo = lan.room("plump", "Ann", "Bo", **QUICK)
    cy, di = lan.room("kurve", "Cy", "Di")
    ed, flo = lan.room("tron", "Ed", "Flo", start=False)
    ed.do(r.Ready())
    lan.wait(5, 300)
    owner.do(r.TakeBreak())
    lan.tick()
    table, snapshot = bo.table, di.snapshot
    assert ann.refused(ann.move()) == "Paused" and bo.room.paused and desk(flo).on_break
    for person in (ann, cy, ed, owner):
        person.drop()
    lan.wait(3 * 3600, 200)
    assert (bo.table.view, bo.table.clocks, di.snapshot) == (table.view, table.clocks, snapshot)
    assert (bo.room.host, di.room.host, flo.room.host, flo.room.state) == ("Ann", "Cy", "Ed", "waiting")
    owner.rejoin().do(r.Own(lan.party.owner_key), r.TakeBreak(False))
    lan.wait(2.5)
    assert bo.table.step == table.step and not bo.room.paused and not desk(bo).on_break
    assert ann.rejoin().legal and ed.rejoin().seat().ready
    lan.wait(1, 60)
    assert di.snapshot != snapshot


def test_a_break_holds_a_cups_countdown_and_outlasts_a_crash(lan):
    people = gather(lan, 2)
    people[0].do(r.StartCup([event("plump")]), r.TakeBreak())
    lan.restart()
    owner, guest = (person.rejoin() for person in people)
    lan.wait(600)
    assert desk(guest).on_break and (cup(guest).phase, cup(guest).seconds, guest.room.starts_in) == (
        Phase.BRIEFING,
        None,
        None,
    )
    owner.do(r.Own(lan.party.owner_key), r.TakeBreak(False))
    lan.wait(19)
    assert guest.room.state == "waiting"
    lan.wait(2)
    assert guest.room.state == "playing"


@pytest.mark.parametrize("game", ["plump", "millebornes", "tictactoe", "kurve", "tron"])
@pytest.mark.parametrize("void", [False, True])
def test_the_owner_ends_or_voids_any_match(lan, game, void):
    (owner,) = gather(lan, 1)
    ann, _ = lan.room(game, "Ann", "Bo")
    owner.do(r.StopMatch(game, void))
    assert (ann.room.state, lan.store.load().running) == ("waiting" if void else "over", [])
    assert lan.standings == ({} if void else dict.fromkeys(["Ann", "Bo"], lan.standings["Ann"]))
    assert owner.refused(r.StopMatch(game)) == "No match" and owner.refused(r.StopMatch("den")) == "No such room"


def test_a_removal_can_be_undone_for_the_name_and_the_address(lan):
    owner, other = gather(lan, 2)
    lan.login("Ann", address="10.0.0.7")
    owner.do(r.RemoveGuest("ann"))
    assert (desk(owner).removed, desk(other).removed) == (["Ann"], [])
    assert lan.connect("10.0.0.7").refused(r.Login(1, "Ann2")) == "Removed"
    owner.do(r.Readmit("ANN"))
    assert lan.login("Ann", address="10.0.0.7").name == "Ann" and not desk(owner).removed
    assert owner.refused(r.Readmit("Ann")) == "Nobody of that name"


def test_the_spotlight_lasts_as_long_as_its_room(lan):
    (owner,) = gather(lan, 1)
    (ann,) = lan.room("plump", "Ann", start=False)
    owner.do(r.Spotlight("Plump"))
    wall = lan.login("Wall", watch=True)
    assert desk(wall).spotlight == "plump"
    ann.do(r.Leave())
    lan.wait(1)
    assert desk(wall).spotlight == ""
