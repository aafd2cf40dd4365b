"""Connections, and the people behind them."""

from collections import deque
from dataclasses import dataclass, field

from netgame.games.arena.game import ArenaGame
from netgame.games.contract import Game
from netgame.protocol.codes import Title
from netgame.protocol.text import clean, fold
from netgame.protocol.updates import Notice
from netgame.server.party.effects import Refused
from netgame.server.party.limits import REGRADE_BURST, REGRADES_A_SECOND, Bucket
from netgame.store.records import SavedPlayer

OWN_MACHINE = "127.0.0.1"
ANNOUNCEMENTS_KEPT = 3


@dataclass(eq=False, slots=True)
class Session:
    """One connection."""

    id: int
    address: str
    token: bytes
    """Proves over UDP that an address belongs to this connection."""
    login_by: float
    silence_seconds: float | None
    terminal: bool
    heard: float
    messages: Bucket
    excess: Bucket
    player: "Player | None" = None
    lists: bool = False
    owner: bool = False
    reading: bool = False
    """Whether the rules are open on its screen."""
    looking_up: bool = False
    """Whether the store is looking something up for it."""
    can_host: bool = False
    reached: str = ""
    """The server's own address on this connection."""
    native: bool = False
    """Whether it speaks the protocol itself, and is neither a browser nor a terminal."""
    private: bool = False
    """Whether nobody on the network can read it."""
    link: str = ""
    """Its grade, from what the client reports."""
    regrades: Bucket = field(default_factory=lambda: Bucket(REGRADES_A_SECOND, REGRADE_BURST, 0))

    def is_quiet(self, now: float) -> bool:
        """Half way to being dropped for silence."""
        return self.silence_seconds is not None and now >= self.heard + self.silence_seconds / 2

    @property
    def machine(self) -> str:
        """The player's address, but one for all the ways in which the server's machine reaches itself."""
        return OWN_MACHINE if self.reached == self.address else self.address


@dataclass(eq=False, slots=True)
class Player:
    name: str
    code_hash: bytes
    program: bool = False
    projector: bool = False
    session: Session | None = None
    gone_since: float = 0.0
    room: int = 0
    """Its id; 0 in the lobby."""
    terminal: bool = False
    """Whether the last login came by telnet."""
    naps: bool = False
    """Whether it came from a phone, so that a drop may be no more than a locked screen."""
    companions: list[str] = field(default_factory=list)
    """Those who share this keyboard, and follow it into every arena."""
    machine: str = ""
    """Where they last logged in from."""
    device: str = ""
    """What their client calls the device, which tells it from others at the same address."""
    scripted: bool = False
    """Whether their client is a program. One that is started again has no rejoin code to give."""
    exposed: bool = False
    """Whether their rejoin code has ever crossed the network unencrypted."""
    announced: deque[tuple[float, Notice]] = field(default_factory=lambda: deque(maxlen=ANNOUNCEMENTS_KEPT))
    """The owner's last announcements, each with its time, for a client that was not there to get them."""

    @property
    def names(self) -> list[str]:
        """Those who play through this player's connection."""
        return self.companions[:] if self.projector else [self.name, *self.companions]

    def heard_at(self, time: float) -> None:
        """Forget the announcements made before their client's last sign of life. A locked phone gives none."""
        while self.announced and self.announced[0][0] < time:
            self.announced.popleft()

    def can_see(self, game: Game) -> bool:
        return not (self.terminal and isinstance(game, ArenaGame))

    @property
    def online(self) -> bool:
        return self.session is not None

    @property
    def link(self) -> str:
        return self.session.link if self.session else ""

    def saved(self) -> SavedPlayer:
        return SavedPlayer(
            name=self.name,
            code_hash=self.code_hash,
            program=self.program,
            projector=self.projector,
            address=self.machine,
            companions=self.companions[:],
            naps=self.naps,
            device=self.device,
            scripted=self.scripted,
            exposed=self.exposed,
        )

    def resume(self, saved: SavedPlayer) -> None:
        """Take on the rejoin code of a stored login, and what is known of the client that has it."""
        self.code_hash, self.program, self.naps = saved.code_hash, saved.program, saved.naps
        self.machine, self.device = saved.address, saved.device
        self.scripted, self.exposed = saved.scripted and not saved.naps, saved.exposed


def new_player(name: str, code_hash: bytes, now: float) -> Player:
    return Player(name, code_hash, gone_since=now)


def restore_player(saved: SavedPlayer, now: float) -> Player:
    player = new_player(saved.name, saved.code_hash, now)
    player.resume(saved)
    player.projector, player.companions = saved.projector, saved.companions[:]
    return player


class Players(dict[str, Player]):
    """All players by folded name, those who dropped a short while ago too."""

    @property
    def in_lobby(self) -> list[Player]:
        return [player for player in self.values() if not player.room]

    @property
    def guests(self) -> list[Player]:
        """Those who are online to play."""
        return [player for player in self.values() if player.online and not player.projector]

    def find(self, name: str) -> Player:
        player = self.get(fold(name))
        if player is None or not player.online or player.projector:
            raise Refused(Title.NOBODY_OF_THAT_NAME, f"Nobody called {clean(name)[:40]!r} is online.")
        return player
