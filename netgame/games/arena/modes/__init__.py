"""The modes in which the crashed come back. A new one is a file here, and a name in this list."""

from netgame.games.arena.modes.base import Mode
from netgame.games.arena.modes.brawl import Brawl
from netgame.games.arena.modes.gems import Gems
from netgame.games.arena.modes.hill import KingOfTheHill

MODES: dict[str, type[Mode]] = {mode.name: mode for mode in (Brawl, KingOfTheHill, Gems)}
