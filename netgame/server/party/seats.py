"""Who sits where in a room, and who waits for a seat."""

from collections import Counter
from collections.abc import Set as AbstractSet
from dataclasses import dataclass, field

from netgame.games.arena.corners import SEATS
from netgame.games.arena.keys import Keys
from netgame.protocol import COLOURS
from netgame.protocol.rows import SeatInfo
from netgame.protocol.text import fold
from netgame.server.party.players import Player
from netgame.store.records import Excuse, SavedSeat

STAND_IN = "normal"
"""The level of the bots that the server brings in by itself."""
BOT_NAMES = (
    *("Comet", "Pixel", "Volt", "Nova", "Zigzag", "Quark", "Echo", "Flux", "Orbit", "Spark", "Vector"),
    *("Glitch", "Turbo", "Photon", "Cobalt", "Drift", "Ember", "Gizmo", "Helix", "Ion", "Jolt", "Kilo"),
    *("Laser", "Meteor", "Neon", "Onyx", "Plasma", "Radar", "Sonar", "Torque", "Umbra", "Widget"),
)


@dataclass(eq=False)
class Seat:
    name: str
    owner: Player | None = None
    bot: str = ""
    number: int = 0
    colour: int = 0
    team: int = 0
    device: str = ""
    program: bool = False
    left: bool = False
    idle: bool = False
    ready: bool = False
    played: bool = False
    """Whether it has been through a match."""
    filler: bool = False
    """A bot that is only there to make up the game's minimum."""
    followed: bool = False
    """It came with its keyboard, and nobody has asked for it in this room."""
    walkover: bool = False
    excuse: Excuse | None = None
    moves: int = 0
    """How many moves its player has made in this match, or keys they have pressed."""
    missed: int = 0
    """How many turns were played for them, or for how many of an arena's ticks they were away."""
    keys: Keys = field(default_factory=Keys)

    def __post_init__(self) -> None:
        self.key = fold(self.name)
        if self.owner:
            self.device, self.program = self.owner.name, self.owner.program

    @property
    def present(self) -> bool:
        return self.owner is not None and self.owner.online

    def info(self) -> SeatInfo:
        owner = self.owner.name if self.owner else ""
        dropped = bool(owner) and not self.present
        return SeatInfo(
            *(self.number, self.name, owner, self.colour, self.team, self.bot),
            away="left" if self.left else "dropped" if dropped else "idle" if self.idle else "",
            ready=self.ready,
            link=self.owner.link if self.owner else "",
        )

    def saved(self) -> SavedSeat:
        owner = self.owner.name if self.owner else ""
        return SavedSeat(
            *(self.number, self.name, owner, self.colour, self.team, self.bot, self.left, self.device, self.program),
            walkover=self.walkover,
            excuse=self.excuse,
            moves=self.moves,
            missed=self.missed,
        )

    @classmethod
    def restore(cls, saved: SavedSeat, owner: Player | None) -> "Seat":
        return cls(
            saved.name,
            owner,
            saved.bot,
            saved.number,
            saved.colour,
            saved.team,
            saved.device,
            saved.program,
            saved.left,
            walkover=saved.walkover,
            excuse=saved.excuse,
            moves=saved.moves,
            missed=saved.missed,
        )


class Seating:
    def __init__(self, size: int) -> None:
        self.size = size
        self.teams = 0
        self.seats: list[Seat] = []
        self.queue: list[Seat] = []

    @property
    def everyone(self) -> list[Seat]:
        """Seated or waiting, but not those who have left."""
        return [seat for seat in self.seats + self.queue if not seat.left]

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.owner]

    @property
    def headcount(self) -> int:
        """How many people sit or wait."""
        return sum(not seat.bot for seat in self.everyone)

    def seated(self, player: Player) -> list[Seat]:
        return [seat for seat in self.seats if seat.owner is player]

    def named(self, key: str) -> Seat | None:
        return next((seat for seat in self.everyone if seat.key == key), None)

    def of(self, player: Player) -> list[Seat]:
        return [seat for seat in self.seats + self.queue if seat.owner is player]

    def remove(self, seat: Seat) -> None:
        (self.seats if seat in self.seats else self.queue).remove(seat)

    def settle(self, in_result: AbstractSet[int] = frozenset()) -> list[Seat]:
        """Between rounds or matches: clear the seats that were left and fill them. Returns the newly seated.

        The numbers `in_result` go to nobody new, since the scoreboard on show names its players by them.
        """
        self.seats = [seat for seat in self.seats if not seat.left]
        seated = []
        for seat in sorted(self.queue, key=lambda seat: bool(seat.bot)):
            staying = self.seats
            if len(staying) >= self.size:
                bots = [other for other in staying if other.bot]
                if seat.bot:
                    self.queue.remove(seat)
                if seat.bot or not bots:
                    continue
                staying = [other for other in staying if other is not bots[-1]]
            if numbers := set(range(SEATS)) - in_result - {other.number for other in staying}:
                self.seats = staying
                self.queue.remove(seat)
                self._sit(seat, min(numbers))
                seated.append(seat)
        return seated

    def restore(self) -> None:
        """Seat those who wait where they sat before a restart, with their colours and teams, if that seat is free."""
        for seat in self.queue[:]:
            if len(self.seats) < self.size and all(seat.number != other.number for other in self.seats):
                self.queue.remove(seat)
                self.seats.append(seat)
        self.settle()

    def _sit(self, seat: Seat, number: int) -> None:
        seat.number = number
        self.dress(seat, seat.colour)
        sizes = Counter(other.team for other in self.seats)
        seat.team = min(range(1, self.teams + 1), key=sizes.__getitem__, default=0)
        self.seats.append(seat)
        self.seats.sort(key=lambda other: other.number)

    def dress(self, seat: Seat, colour: int) -> None:
        """Give a seat that colour, which a bot gives up. Only in a party of over 32 can another person have it."""
        others = {other.colour: other for other in self.seats if other is not seat}
        seat.colour = colour
        if other := others.get(colour):
            (other if other.bot and not seat.bot else seat).colour = min(set(range(COLOURS)) - others.keys())

    def split(self, teams: int) -> None:
        """Deal the seats into teams in turn, unless they are in that many already."""
        if teams == self.teams and len({seat.team for seat in self.seats}) == teams:
            return
        self.teams = teams
        self.deal_teams()

    def deal_teams(self) -> None:
        for place, seat in enumerate(self.seats):
            seat.team = place % self.teams + 1 if self.teams else 0

    def renumber(self) -> None:
        for number, seat in enumerate(self.seats):
            seat.number = number
