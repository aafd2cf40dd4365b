"""The old server's side of a hand-over, and what the new one makes of the party that it is sent."""

from contextlib import closing

import pytest

from netgame.protocol import VERSION, updates
from netgame.protocol import requests as r
from netgame.protocol.codes import Phase
from netgame.server.party import handover
from netgame.server.party.effects import Probe
from netgame.store import parcel
from netgame.store.database import Store
from netgame.store.records import StoreError
from tests.server.party.cup import evening
from tests.server.party.harness import Lan

HEIR, PORT, KEY = "10.0.0.2", 3000, "f" * 64


class Night:
    """Ann owns the server, Bo can host, and Cy is on telnet. They are in the middle of a deal."""

    def __init__(self, store=None, cup=False):
        store = store or Store(None)
        self.lan = lan = Lan(store, identity=store.identity, fingerprint=KEY, password="sesame")
        self.ann = lan.login("Ann", password="sesame").do(r.Own(lan.party.owner_key))
        self.bo = lan.login("Bo", HEIR, password="sesame", can_host=True)
        self.cy = lan.login("Cy", "10.0.0.3", None, password="sesame")
        self.people = [self.ann, self.bo, self.cy]
        lan.listening[HEIR, PORT] = KEY
        if cup:
            self.ann.do(r.StartCup([evening.event("plump"), evening.event("plump", cards=5), evening.event("plump")]))
            return
        self.ann.do(r.Create("plump", evening.SHORT["plump"]))
        for person in self.people[1:]:
            person.do(r.Join("plump"))
        self.ann.do(r.Start())
        self.mover.play()

    @property
    def mover(self):
        return next(person for person in self.people if person.legal)

    def ask(self):
        self.ann.do(r.HandOver("bo"))

    def agree(self):
        self.bo.do(r.TakeOver(True))
        self.lan.wait(0.3)

    def fetch(self):
        while (last := self.bo.all(updates.PartyPart)[-1]).offset + len(last.data) < last.size:
            self.bo.do(r.GetParty(last.offset + len(last.data)))

    def serve(self):
        self.bo.do(r.Serving(PORT, 3001))

    def confirm(self):
        self.lan.expects_faults = True  # The log says where the party has gone.
        assert self.bo.all(updates.HandOver)[-1].reached and not self.ann.closed
        self.bo.do(r.TakeOver(True))

    STEPS = (ask, agree, fetch, serve, confirm)

    def go(self, steps=5):
        for step in self.STEPS[:steps]:
            step(self)
        return self

    def heir(self, folder):
        data = b"".join(part.data for part in self.bo.all(updates.PartyPart))
        parcel.unpack(data, folder, self.lan.setup.identity)
        return Lan(Store(folder), identity=self.lan.setup.identity, password="sesame")

    def carries_on(self, why):
        assert why in self.ann.notices("info")[-1] and self.ann.all(updates.HandOver)[-1].stage == ""
        self.people = [person.rejoin() if person.closed else person for person in self.people]
        self.lan.play_out(*self.people)
        assert len(self.lan.store.load().results) == 1


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(handover, "_PART_BYTES", 1000)


@pytest.fixture
def night():
    night = Night()
    with closing(night.lan.store):
        yield night
    assert not any(fault.error for fault in night.lan.faults)


def test_everyone_is_sent_on_and_finds_their_hand(night, tmp_path):
    hands = [person.table.view for person in night.people]
    night.go()
    goodbyes = [(person.goodbye, person.inbox[-1].address) for person in night.people]
    assert goodbyes == [("moved", f"{host}:{PORT}") for host in (HEIR, "127.0.0.1", HEIR)]
    assert night.ann.inbox[-1].message == f"The party has moved to Bo's computer. Join it at {HEIR}:{PORT}"
    assert night.cy.inbox[-1].message.endswith(f"telnet {HEIR} 3001")
    assert not night.cy.notices("dropped")
    new = night.heir(tmp_path)
    with closing(new.store):
        people = [new.login("", code=person.code) for person in night.people]
        assert [person.table.view for person in people] == hands and not people[0].room.paused
        new.play_out(*people)


@pytest.mark.parametrize(
    ("phase", "number"), [(Phase.BRIEFING, 2), (Phase.PLAYING, 2), (Phase.STANDINGS, 2), (Phase.CEREMONY, None)]
)
def test_a_cup_goes_on_from_each_phase(phase, number, tmp_path):
    night = Night(cup=True)
    with closing(night.lan.store):
        night.lan.until(lambda: evening.cup(night.ann).phase)
        if phase == Phase.BRIEFING:
            evening.reach(night.lan, night.people, Phase.STANDINGS)
            night.ann.do(r.GoOn())
        else:
            evening.reach(night.lan, night.people, phase, number)
        before, standings = evening.cup(night.ann), night.ann.ask("standings")
        new = night.go().heir(tmp_path)
    with closing(new.store):
        people = [new.login("", code=person.code) for person in night.people]
        new.wait(0.5)
        after = evening.cup(people[0])
        assert (after.phase, after.number, after.standings) == (phase, before.number, before.standings)
        assert people[0].ask("standings") == standings and any(row.points for row in after.standings)
        evening.reach(new, people, Phase.CEREMONY)
        assert len(new.store.load().results) == 3


def test_the_old_server_points_the_way_and_its_next_party_is_another(tmp_path):
    with closing(Store(tmp_path)) as store:
        night = Night(store)
        night.lan.play_out(*night.people)
        night.ann.do(r.Start())
        night.cy.drop()
        night.go().lan.wait(handover.SIGNPOST_SECONDS - 1)
        late = night.cy.rejoin()
        assert (late.goodbye, late.inbox[-1].address, night.lan.party.is_forsaken) == ("moved", f"{HEIR}:{PORT}", False)
        night.lan.wait(2)
        assert night.lan.party.is_forsaken
    with closing(Store(tmp_path)) as again:
        saved = again.load()
        assert (saved.running, saved.players, saved.results, len(again.results())) == ([], [], [], 1)
        assert again.identity != store.identity


def test_the_new_host_keeps_out_the_removed_and_gives_no_seat_for_a_name(night, tmp_path):
    night.lan.login("Eve", "10.0.0.9", password="sesame")
    night.ann.do(r.RemoveGuest("Eve"))
    new = night.go().heir(tmp_path)
    with closing(new.store):
        assert new.connect("10.0.0.9").refused(r.Login(VERSION, "Other", password="sesame")) == "Removed"
        assert new.browser("10.0.0.3").refused(r.Login(VERSION, "Cy", password="sesame")) == "Name taken"


def test_the_party_goes_to_nobody_whose_connection_can_be_read(night):
    night.lan.browser().do(r.Login(VERSION, "Di", password="sesame", can_host=True))
    assert night.ann.refused(r.HandOver("Di")) == "Cannot hand over"


def test_nothing_changes_while_the_party_is_copied(night):
    mover = night.go(2).mover
    for request in (mover.move(), r.Leave(), r.Logout(), r.Create("guess")):
        assert mover.refused(request) == "The party is moving"
    assert night.ann.refused(r.TakeBreak(False)) == "The party is moving"
    assert night.lan.connect().refused(r.Login(VERSION, "Di", password="sesame")) == "The party is moving"
    night.cy.drop()
    night.lan.wait(handover.MOVE_SECONDS - 1)
    assert night.cy.rejoin().table.step == 1
    night.serve()
    night.confirm()
    assert night.ann.goodbye == "moved"


def test_only_the_owner_asks_and_only_the_guest_who_agreed_gets_the_party(night):
    ann, bo, cy = night.people
    assert [player.name for player in ann.ask("players") if player.can_host] == ["Bo"]
    assert bo.refused(r.HandOver("Bo")) == "Only the owner"
    for request in (r.HandOver("Ann"), r.HandOver("Cy"), r.HandOver()):
        assert ann.refused(request) == "Cannot hand over"
    assert bo.refused(r.TakeOver(True)) == "Cannot hand over"
    night.ask()
    assert (
        bo.refused(r.GetParty(0)) == bo.refused(r.Serving(1, 1)) == ann.refused(r.HandOver("Bo")) == "Cannot hand over"
    )
    night.agree()
    for request in (r.GetParty(0), r.TakeOver(False), r.Serving(1, 1)):
        assert cy.refused(request) == "Cannot hand over"


FAILURES = {
    "Bo said no": lambda night: night.bo.do(r.TakeOver(False)),
    "says: The disk is full.": lambda night: night.bo.do(r.TakeOver(False, "\x1b[2JThe disk is full.")),
    "Bo has gone": lambda night: night.bo.drop(),
    "Ann has called it off": lambda night: night.ann.do(r.HandOver()),
}


@pytest.mark.parametrize("steps", [1, 2, 3, 4])
@pytest.mark.parametrize("why", FAILURES)
def test_a_failure_at_any_step_leaves_the_old_server_carrying_on(night, steps, why):
    night.lan.holding = Probe
    night.go(steps)
    FAILURES[why](night)
    night.lan.run_jobs()  # The new server's answer comes too late.
    night.lan.tick()
    night.carries_on(why)


@pytest.mark.parametrize("why", [*FAILURES, "did not confirm"])
def test_nobody_is_sent_to_a_copy_that_its_heir_has_not_confirmed(night, why):
    FAILURES.get(why, lambda night: night.lan.wait(handover.PROBE_SECONDS))(night.go(4))
    night.lan.tick()
    night.carries_on(why)


@pytest.mark.parametrize(
    ("steps", "seconds", "why"),
    [
        (1, handover.ANSWER_SECONDS, "did not answer"),
        (3, handover.MOVE_SECONDS, "too long"),
        (4, handover.PROBE_SECONDS, "firewall"),
    ],
)
def test_no_step_is_waited_for_for_ever(night, steps, seconds, why):
    night.lan.listening[HEIR, PORT] = "0" * 16
    night.go(steps).lan.wait(seconds + 1)
    night.carries_on(why)


def test_a_firewall_may_be_opened_while_the_old_server_probes(night):
    listening, night.lan.listening = night.lan.listening, {}
    night.go(4).lan.wait(20)
    night.lan.listening = listening
    night.lan.wait(2)
    night.confirm()
    assert night.ann.goodbye == "moved"


def test_a_party_that_cannot_be_packed_or_is_too_large_stays(night, monkeypatch):
    def full():
        raise StoreError("The disk is full.")

    night.lan.expects_faults = True
    with monkeypatch.context() as patch:
        patch.setattr(night.lan.store, "pack", full)
        assert "cannot save" in night.go(2).ann.notices("info")[-1]
    monkeypatch.setattr(updates, "PARTY_BYTES", 1000)
    night.go(2).carries_on("larger than")


def test_a_copy_that_has_fallen_behind_is_not_moved_to(night):
    night.go(3)
    night.lan.store._db.execute("UPDATE moves SET move = move || ' '")
    night.serve()
    night.carries_on("Something was played")


def test_a_crash_of_the_old_server_in_mid_move_leaves_no_break_behind(night):
    night.go(3).lan.restart()
    people = [person.rejoin() for person in night.people]
    night.lan.play_out(*people)


@pytest.mark.parametrize("succeeds", [True, False])
def test_the_owners_own_break_lasts(night, tmp_path, succeeds):
    night.ann.do(r.TakeBreak(True))
    night.go(3)
    if succeeds:
        night.serve()
        night.confirm()
        with closing((new := night.heir(tmp_path)).store):
            assert new.login("", code=night.ann.code).room.paused
    else:
        assert night.ann.do(r.HandOver()).room.paused
