"""The named ways to play a game, which one picks instead of setting its options."""

from collections.abc import Mapping
from functools import cache

from msgspec import Struct

from netgame import games
from netgame.games.arena.game import ArenaGame
from netgame.games.options import Value
from netgame.present.model import Row
from netgame.present.words import title_of

HEADING = "Ways to play"


class Way(Struct, frozen=True):
    key: str
    """Also the name of its picture."""
    title: str
    line: str
    options: dict[str, Value]
    """Every option that any of the game's ways sets, so that picking one undoes the last."""


@cache
def ways(name: str) -> tuple[Way, ...]:
    """Return a game's ways to play. Most games have none, and the first is the game with its default options."""
    game = games.load(name)
    if not isinstance(game, ArenaGame):
        return ()
    plain = {key: value for key, value in game.configure().items() if any(key in way.options for way in game.ways)}
    return tuple(Way(way.key, way.title, way.line, plain | dict(way.options)) for way in game.ways)


def way_of(name: str, options: Mapping[str, Value]) -> Way | None:
    """Return the way that tells best what a game with these options is like: by its mode, then by its power-ups."""

    def unlike(way: Way) -> list[bool]:
        return [(ways(name)[0].options | dict(options))[key] != way.options[key] for key in ("mode", "powerups")]

    return min(ways(name), key=unlike, default=None) if name in games.NAMES else None


def way_title(name: str, options: Mapping[str, Value]) -> str:
    """Return a game's title with its way to play, such as "Kurve Hill". The default way goes without saying."""
    title, way = title_of(name), way_of(name, options)
    return f"{title} {way.title}" if way and way is not ways(name)[0] else title


def chosen(name: str, options: Mapping[str, Value]) -> list[Row]:
    """Return the rows of a section of options: one for the way to play, with its key as the state, or none."""
    way = way_of(name, options)
    return [Row(way.title, way.line, state=way.key, game=name)] if way else []
