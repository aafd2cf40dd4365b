"""A party with a real store, and with no sockets, threads or real time."""

from collections import deque
from itertools import count

from msgspec.structs import replace

from netgame import games
from netgame.protocol import VERSION, frames, requests, updates
from netgame.server.party.effects import Broadcast, Close, Fault, Probe, Send, Stored
from netgame.server.party.party import Party, Preset, Setup
from netgame.store.database import Store
from netgame.store.records import standings

STEP = 1 / 60
NEVER = 1e9
QUICK = {"pace": 0}


def preset(game, players, join_seconds=120, **options):
    game = games.load(game)
    return Preset(game, game.configure(options), players, join_seconds)


def over_the_wire(update):
    """What a client would read, which also checks every bound."""
    (read,) = frames.update_reader().feed(frames.encode(update))
    return read


class Person:
    """One connection, and what it has been told."""

    def __init__(self, lan, address, silence_seconds, browser=False):
        self.lan, self.id = lan, next(lan.ids)
        self.inbox, self.closed = [], False
        self.name = self.code = ""
        self.room = self.table = self.scoreboard = self.snapshot = None
        lan.people[self.id] = self
        lan.party.connect(self.id, address, lan.now, 10.0, silence_seconds)
        has_tls = silence_seconds is not None and not browser
        lan.party.describe(self.id, native=has_tls, encrypted=has_tls)
        lan.settle()

    def hear(self, update):
        self.inbox.append(update)
        match update:
            case updates.Welcome():
                self.name, self.code = update.name, update.code
            case updates.Room():
                if not self.room or self.room.match != update.match:
                    self.table = self.scoreboard = None
                self.room = update
            case updates.Left():
                self.room = None
            case updates.Table():
                self.table = update
            case updates.Scoreboard():
                self.scoreboard = update

    def send(self, request):
        """Returns the refusal, if there is one."""
        start = len(self.inbox)
        self.lan.party.receive(self.id, request, self.lan.now)
        self.lan.settle()
        return next((update for update in self.inbox[start:] if isinstance(update, updates.Refusal)), None)

    def do(self, *wishes):
        for request in wishes:
            assert self.send(request) is None
        return self

    def refused(self, request):
        """The title of the refusal, which must have changed nothing and reached nobody else."""
        before = self.lan.state()
        heard = {person: len(person.inbox) for person in self.lan.people.values()}
        refusal = self.send(request)
        assert refusal and refusal.message and refusal.origin == frames.tag(type(request))
        assert self.lan.state() == before
        assert {person: len(person.inbox) - (person is self) for person in heard} == heard
        assert not self.closed
        return refusal.title

    def ask(self, what):
        self.do(requests.Show(what))
        return getattr(self.inbox[-1], what)

    def all(self, kind):
        return [update for update in self.inbox if isinstance(update, kind)]

    def notices(self, kind):
        return [notice.text for notice in self.all(updates.Notice) if notice.kind == kind]

    def seat(self, name=None):
        return next(seat for seat in self.room.seats if seat.name == (name or self.name))

    @property
    def goodbye(self):
        return self.inbox[-1].reason if self.closed else None

    @property
    def legal(self):
        return self.table.view["legal"] if self.table else []

    @property
    def finished(self):
        return bool(self.scoreboard and self.scoreboard.final)

    def move(self, move=None):
        return requests.Move(self.table.turn, move or self.legal[0])

    def play(self, move=None):
        return self.do(self.move(move))

    def drop(self):
        self.lan.party.hear(self.id, self.lan.now)
        self.closed = True
        self.lan.party.disconnect(self.id, self.lan.now)
        self.lan.settle()

    def rejoin(self):
        return self.lan.login(self.name, code=self.code)


class Lan:
    def __init__(self, store=None, seed=1, **setup):
        self.store = store or Store(None)
        self.setup = Setup(seed=seed, **setup)
        self.now = 1000.0
        self.ids = count(1)
        self.holding = ()
        """The kinds of job that wait for `run_jobs`."""
        self.expects_faults = False
        self.faults = []
        self.listening = {}
        """The fingerprint that answers a probe, by host and port."""
        self.restart()

    def restart(self):
        """As after kill -9: only the store is left."""
        self.people, self.jobs = {}, deque()
        self.party = Party(self.setup, self.store.load(), self.now)
        self.settle()

    def connect(self, address="127.0.0.1", silence_seconds=NEVER):
        return Person(self, address, silence_seconds)

    def login(self, name, address="127.0.0.1", silence_seconds=NEVER, **fields):
        return self.connect(address, silence_seconds).do(requests.Login(VERSION, name, **fields))

    def browser(self, address="10.0.0.9", silence_seconds=NEVER):
        """A connection that anyone can read."""
        return Person(self, address, silence_seconds, browser=True)

    def room(self, game, *names, bots=0, start=True, **options):
        """The first is the host."""
        host, *others = people = [self.login(name) for name in names]
        host.do(requests.Create(game, options))
        for other in others:
            other.do(requests.Join(host.room.name))
        host.do(*[requests.AddBot("easy")] * bots, *[requests.Start()] * start)
        return people

    def settle(self):
        while effects := self.party.take():
            for effect in effects:
                self._carry_out(effect)

    def _carry_out(self, effect):
        if isinstance(effect, Send):
            update = over_the_wire(effect.update)
            for id in effect.to:
                if not self.people[id].closed:
                    self.people[id].hear(update)
        elif isinstance(effect, Broadcast):
            for id in effect.to:
                self.people[id].snapshot = (*effect.sealed, effect.live)
        elif isinstance(effect, Close):
            self.people[effect.connection].closed = True
        elif isinstance(effect, Fault):
            self.faults.append(effect)
            if not self.expects_faults:
                raise AssertionError(effect.text) from effect.error
        elif isinstance(effect, self.holding):
            self.jobs.append(effect)
        else:
            self._run(effect)

    def _run(self, job):
        result = error = None
        try:
            if isinstance(job, Stored):
                result = job.call(self.store)
            elif isinstance(job, Probe):
                result = self.listening.get((job.host, job.port))
            else:
                result = games.load(job.game).bot("easy", job.seed).choose(job.view)
        except Exception as raised:
            error = raised
        self.party.done(job, result, error, self.now)

    def run_jobs(self, most=NEVER):
        while self.jobs and most > 0:
            most -= 1
            self._run(self.jobs.popleft())
            self.settle()

    def tick(self, seconds=STEP):
        self.now += seconds
        self.party.tick(self.now)
        self.settle()

    def wait(self, seconds, ticks=10):
        for _ in range(ticks):
            self.tick(seconds / ticks)

    def until(self, condition, step=STEP, most=20_000):
        for _ in range(most):
            if condition():
                return
            self.tick(step)
        raise AssertionError("It never happened.")

    def play_out(self, *people):
        """Each makes their first legal move until the match is over."""
        for _ in range(5000):
            if people[0].finished:
                return
            for person in people:
                if person.legal and not person.finished:
                    person.send(person.move())
            self.tick(0.5)
        raise AssertionError("The match did not end.")

    @property
    def rooms(self):
        return self.party._parts.rooms

    @property
    def players(self):
        return self.party._parts.players

    @property
    def results(self):
        return self.store.load().results

    def state(self):
        """All that a refusal must leave as it is."""
        rooms = [
            (
                room.state,
                room.host,
                room.paused,
                room.options,
                room.members[:],
                [s.info() for s in room.seating.everyone],
            )
            for room in self.rooms.values()
        ]
        keys = [list(seat.keys.waiting) for room in self.rooms.values() for seat in room.seating.seats]
        # A loaded removal has its age by the real clock, so the stored time stands in for it.
        removals = self.store._db.execute("SELECT * FROM removals").fetchall()
        return rooms, keys, dict(self.players), len(self.jobs), replace(self.store.load(), removals=removals)

    @property
    def standings(self):
        """From the store: points, won, drawn and lost by name."""
        return {row.name: (row.points, row.won, row.drawn, row.lost) for row in standings(self.store.load().results)}


def win(x, o):
    """At TicTacToe."""
    for person, square in zip((x, o, x, o, x), "14253", strict=True):
        person.play(square)
