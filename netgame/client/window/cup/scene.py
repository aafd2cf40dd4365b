"""All that a cup's pictures are drawn from."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from netgame.present.model import Controls, Stage
from netgame.protocol.rows import SeatInfo


@dataclass(frozen=True)
class Scene:
    """What a window adds to the model of a cup's screen."""

    age: float = 1e6
    """Seconds since its phase was first seen here, for what moves."""
    party: str = ""
    mine: Collection[str] = ()
    stage: Stage | None = None
    controls: Controls = field(default_factory=Controls)
    keys: Sequence[tuple[SeatInfo, list[str]]] = ()
    """The seats at this window in an arena, each with the names of its keys."""
    phones: str = ""
    """The address for a QR code, where there is to be one."""
