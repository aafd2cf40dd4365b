"""Makes whole lists of the server's changes, so that nothing else in a client need know of those."""

from typing import Any

from netgame.protocol import changes, updates

_KINDS = {"standings": updates.Standings, "players": updates.Players, "rooms": updates.Rooms}
_NAMES = {kind: name for name, kind in _KINDS.items()}


class Lists:
    def __init__(self) -> None:
        self._rows: dict[str, tuple[Any, ...]] = dict.fromkeys(_KINDS, ())
        """Copies, since a program may sort the lists that it is handed."""

    def whole(self, update: updates.Update) -> list[updates.Update]:
        """What the update stands for. Most stand for themselves."""
        found = self._apply(update) if isinstance(update, updates.Changes) else [update]
        for each in found:
            if name := _NAMES.get(type(each)):
                self._rows[name] = tuple(getattr(each, name))
        return found

    def _apply(self, update: updates.Changes) -> list[updates.Update]:
        return [
            kind(changes.apply(self._rows[name], update.drop[name], update.at.get(name, ()), getattr(update, name)))
            for name, kind in _KINDS.items()
            if name in update.drop
        ]
