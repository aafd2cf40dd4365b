"""Sending only what has changed in a value: the one way for lists, rooms, cups, the desk and a browser's screen.

A change names fields by their paths, such as `standings` or `screen.main.rows`. Of a list, some rows go from their old
places and others come at their new ones. Any other field is replaced.
"""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from netgame.protocol import ProtocolError, frames, updates

LISTS = ("rooms", "players", "standings")
KINDS = [*LISTS, "room", "cup", "desk"]
"""The updates that a client can ask to have as changes."""
_REMEMBERED = 64

_compared: dict[tuple[int, int], tuple[object, object, list[int], list[int]]] = {}
"""The latest comparisons, since all clients go from the same list to the same next one. Each keeps its lists alive."""


class Change(NamedTuple):
    drop: dict[str, list[int]]
    at: dict[str, list[int]]
    fields: dict[str, Any]
    """New values, and for each list in `drop` its new rows."""


def compare(old: Sequence[object], new: Sequence[object]) -> tuple[list[int], list[int]]:
    """The places to drop from `old`, and the places in `new` of the rows to add."""
    encode = msgspec.msgpack.encode  # Rows that hold lists cannot be hashed, but their bytes can.
    places = {encode(row): place for place, row in enumerate(old)}
    kept, at, last = set(), [], -1
    for place, row in enumerate(new):
        was = places.get(encode(row), -1)
        if was > last:
            kept.add(last := was)
        else:
            at.append(place)
    return [place for place in range(len(old)) if place not in kept], at


def between(old: Struct, new: Struct) -> Change:
    """What makes `new` of `old`, which is of the same class."""
    change = Change({}, {}, {})
    _gather(old, new, "", change)
    return change


def _gather(old: Struct, new: Struct, prefix: str, change: Change) -> None:
    for name in new.__struct_fields__:
        before, after, path = getattr(old, name), getattr(new, name), prefix + name
        if before is after:
            continue
        if isinstance(after, Struct) and type(before) is type(after):
            _gather(before, after, f"{path}.", change)
        elif isinstance(after, list) and isinstance(before, list):
            if (key := (id(before), id(after))) not in _compared:
                if len(_compared) >= _REMEMBERED:
                    del _compared[next(iter(_compared))]
                _compared[key] = before, after, *(([], []) if before == after else compare(before, after))
            *_, drop, at = _compared[key]
            if drop or at:
                change.drop[path], change.at[path], change.fields[path] = drop, at, [after[place] for place in at]
        elif before != after:
            change.fields[path] = after


def apply(value: dict[str, Any], change: Change) -> None:
    """Change the value, which is a struct as plain dicts and lists, in place."""
    for path, new in change.fields.items():
        *parents, name = path.split(".")
        owner = value
        for parent in parents:
            owner = owner[parent]
        if path in change.drop:
            dropped, added = set(change.drop[path]), new
            new = [row for place, row in enumerate(owner[name]) if place not in dropped]
            for place, row in zip(change.at.get(path, ()), added, strict=False):
                new.insert(place, row)
        owner[name] = new


class Sender:
    """Turns the whole updates for one connection into changes, for the kinds that its client has asked for."""

    def __init__(self, wanted: bool | Collection[str] = False) -> None:
        kinds = LISTS if wanted is True else wanted or ()
        self._kinds = {frames.UPDATES[kind] for kind in KINDS if kind in kinds}
        self._sent: dict[type[updates.Update], updates.Update] = {}

    def start_afresh(self) -> None:
        """Have the next update of each kind go whole, as the answer to `show` must."""
        self._sent.clear()

    def shorten(self, update: updates.Update) -> updates.Update:
        kind = type(update)
        if kind not in self._kinds:
            return update
        old, self._sent[kind] = self._sent.get(kind), update
        if old is None:
            return update
        name, (drop, at, fields) = frames.tag(kind), between(old, update)
        if name in LISTS:
            return updates.Changes(drop, at, of=name, **fields)
        return updates.Changes(drop, at, of=name, fields=fields)


class Receiver:
    """Makes whole updates of a server's changes, so that nothing else in a client need know of those."""

    def __init__(self) -> None:
        self._values: dict[str, dict[str, Any]] = {}
        """Copies, since a program may sort the lists that it is handed."""

    def whole(self, update: updates.Update) -> updates.Update:
        if not isinstance(update, updates.Changes):
            if (name := frames.tag(type(update))) in KINDS:
                self._values[name] = msgspec.to_builtins(update)
            return update
        name = update.of
        fields = {name: msgspec.to_builtins(getattr(update, name))} if name in LISTS and update.drop else update.fields
        try:
            apply(self._values[name], Change(update.drop, update.at, fields))
            return msgspec.convert(self._values[name], frames.UPDATES[name])
        except (LookupError, TypeError, msgspec.ValidationError) as error:
            raise ProtocolError(f"Bad 'changes' message: {error}.") from None
