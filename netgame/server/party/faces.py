"""Who wears which face, a colour with its symbol, for the whole night."""

from collections import Counter
from collections.abc import Iterable

from netgame.protocol import COLOURS
from netgame.protocol.text import fold
from netgame.server.party.players import Players
from netgame.server.party.results import Results
from netgame.store.records import SavedPlayer


class Faces:
    """A face stays with a name for as long as that name is at the party or in its ranking."""

    def __init__(self, results: Results, saved: Iterable[SavedPlayer]) -> None:
        self._results = results
        self._worn = {fold(name): face for player in saved for name, face in player.faces.items()}

    def of(self, name: str) -> int | None:
        return self._worn.get(fold(name))

    def at_keyboard(self, names: Iterable[str]) -> dict[str, int]:
        return {name: face for name in names if (face := self.of(name)) is not None}

    @property
    def taken(self) -> set[int]:
        return set(self._worn.values())

    def wearer(self, face: int, players: Players) -> str | None:
        """Return the name of someone who has this face."""
        names = self._drop_the_gone(players)
        return next((names[key] for key, worn in self._worn.items() if worn == face), None)

    def deal(self, name: str, players: Players, wish: int | None = None) -> None:
        """Give a newcomer the face that they wish for if it is free, or else the first of those worn least."""
        self._drop_the_gone(players)
        if fold(name) not in self._worn:
            wearers = Counter(self._worn.values())
            self.put_on(name, min(range(COLOURS), key=lambda face: (wearers[face], face != wish)))

    def put_on(self, name: str, face: int) -> None:
        self._worn[fold(name)] = face

    def _drop_the_gone(self, players: Players) -> dict[str, str]:
        """Free the faces of those who have gone without a result. Returns the others' names, by their folded form."""
        here = {fold(name): name for player in players.values() for name in player.names}
        names = {key: here.get(key) or self._results.totals.of(key).name for key in self._worn}
        self._worn = {key: face for key, face in self._worn.items() if names[key]}
        return names
