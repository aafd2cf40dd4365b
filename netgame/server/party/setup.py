"""What the person who starts the server decides."""

from dataclasses import dataclass, field

from netgame.games.contract import Game
from netgame.games.options import Value


@dataclass(frozen=True)
class Preset:
    """What `--game` asks for."""

    game: Game
    options: dict[str, Value]
    players: int
    join_seconds: float


@dataclass(frozen=True)
class Setup:
    name: str = "netgame"
    run: int = 1
    password: str = ""
    addresses: list[str] = field(default_factory=list)
    preset: Preset | None = None
    seed: int | None = None
    identity: str = ""
