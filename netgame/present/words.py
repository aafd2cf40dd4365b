"""The small pieces that the party's sentences are made of."""

import math
from collections.abc import Sequence

from netgame import games
from netgame.games.table import join_names
from netgame.present.model import Status
from netgame.protocol.rows import RoomInfo
from netgame.protocol.updates import Room

TEAMS = " ABCD"
_NAMED = 4


def title_of(game: str) -> str:
    """A game's title, or its name if only a newer server has it."""
    return games.load(game).title if game in games.NAMES else game


def room_title(room: Room | RoomInfo) -> str:
    """A room that was not given a name is called after its game, so `kurve2` reads "Kurve 2"."""
    number = room.name.removeprefix(room.game)
    if not number or number.isdigit():
        return f"{title_of(room.game)} {number}".strip()
    return dotted(title_of(room.game), room.name)


def team_name(team: int) -> str:
    return f"Team {TEAMS[team]}"


def length(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    if not hours:
        return f"{minutes} min"
    return f"{hours} h {rest} min" if rest else f"{hours} h"


def about(minutes: int) -> str:
    return f"about {length(minutes)}" if minutes else ""


def ordinal(place: int) -> str:
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"


def dotted(*parts: object) -> str:
    """Join the parts that are not empty or false."""
    return " · ".join(str(part) for part in parts if part)


def few(names: Sequence[str], most: int = _NAMED) -> str:
    """The names, or in a crowd the first of them and the number of the others."""
    return join_names(names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1} more"])


def status_at(status: Status, now: float) -> str:
    """The status as it reads at that time."""
    if status.deadline is None:
        return status.text
    return status.text.replace("{}", str(math.ceil(max(status.deadline - now, 0))), 1)
