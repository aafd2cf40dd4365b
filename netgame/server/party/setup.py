"""What the person who starts the server decides."""

from dataclasses import dataclass, field

from netgame.games.contract import Game
from netgame.games.events import Programme
from netgame.games.options import Value


@dataclass(frozen=True)
class Preset:
    """What `--game` asks for."""

    game: Game
    options: dict[str, Value]
    players: int
    join_seconds: float


@dataclass(frozen=True)
class CupPreset:
    """What `--cup` asks for."""

    programme: Programme
    players: int
    """How many make it begin; 0 leaves it to the owner."""

    @property
    def flags(self) -> str:
        """The same for the same events, however they were typed."""
        events, final = self.programme
        return f"{', '.join(map(str, events))}; {final or ''}"


@dataclass(frozen=True)
class Setup:
    name: str = "netgame"
    run: int = 1
    password: str = ""
    addresses: list[str] = field(default_factory=list)
    preset: Preset | None = None
    seed: int | None = None
    cup: CupPreset | None = None
    identity: str = ""
    fingerprint: str = ""
    """Of the party's key."""
    ticket: str = ""
    """What QR codes carry in place of the password."""
    web: bool = False
