"""Terminals wired straight to a real party, with a supplied clock and no sockets."""

from netgame import games
from netgame.protocol.terminal import width
from netgame.server.party.effects import Close, Fault, Send, Stored, Think
from netgame.server.party.party import Party, Setup
from netgame.server.telnet import Telnet
from netgame.store.records import Saved


class Terminal:
    def __init__(self, lan, id):
        self.lan, self.id, self.dialect = lan, id, Telnet(lambda: lan.now)
        self.received = self.dialect.greeting()
        self.closed = False

    def lines(self):
        """What has come since the last look. Every test thereby checks the form of all that it reads."""
        *lines, rest = self.received.decode().split("\r\n")
        self.received = b""
        assert rest == ""
        assert all(width(line) <= 80 and line.isprintable() for line in lines)
        return lines

    def text(self):
        """The same as one string, without the breaks of wrapping."""
        return " ".join(" ".join(self.lines()).split())

    def type(self, line):
        """Forget what is on the screen, and type a line. Returns the terminal, to read the answer from."""
        self.lines()
        self.lan.now += 0.01
        for item in self.dialect.read((line.encode() if isinstance(line, str) else line) + b"\r\n"):
            if isinstance(item, bytes):
                self.received += item
            else:
                self.lan.party.receive(self.id, item, self.lan.now)
                self.lan.deliver()
        self.lan.wait(0)
        return self

    @property
    def view(self):
        return self.dialect._screen.table.view

    def drop(self):
        self.lan.party.disconnect(self.id, self.lan.now)
        self.lan.deliver()


class Lan:
    def __init__(self, **setup):
        self.now = 0.0
        self.party = Party(Setup(seed=1, **setup), Saved(), self.now)
        self.terminals = []

    def connect(self):
        terminal = Terminal(self, len(self.terminals))
        self.terminals.append(terminal)
        self.party.connect(terminal.id, "127.0.0.1", self.now, Telnet.login_seconds, Telnet.silence_seconds)
        return terminal

    def log_in(self, *names):
        terminals = [self.connect().type(f"#name {name}") for name in names]
        for terminal in terminals:
            terminal.lines()
        return terminals

    def wait(self, seconds):
        self.now += seconds
        self.party.tick(self.now)
        self.deliver()
        for terminal in self.terminals:
            terminal.received += terminal.dialect.conclude()

    def deliver(self):
        while effects := self.party.take():
            for effect in effects:
                match effect:
                    case Send(to, update):
                        for terminal in (self.terminals[id] for id in to):
                            terminal.received += terminal.dialect.write(update, b"")
                    case Close(id):
                        self.terminals[id].closed = True
                    case Stored():
                        self.party.done(effect, None, None, self.now)
                    case Think(game, level, seed, view):
                        self.party.done(effect, games.load(game).bot(level, seed).choose(view), None, self.now)
                    case Fault(text, error):
                        raise AssertionError(text) from error
