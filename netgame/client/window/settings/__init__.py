"""What the window remembers between runs. docs/storage.md describes the file."""

from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self

import msgspec
from msgspec import Meta
from platformdirs import user_config_path

from netgame import games
from netgame.client.credentials import Kept
from netgame.client.window.settings import json_file
from netgame.client.window.settings.json_file import Broken, Document
from netgame.protocol import COLOURS, NAME_LENGTH, SEATS_PER_CONNECTION
from netgame.protocol.text import check_name, clean, fold

VERSION = 1
MOST_CODES = 200

# SDL scancodes name places on the keyboard, here by what a US layout prints on them.
_DEFAULT_KEYS = (
    {"left": 80, "right": 79, "up": 82, "down": 81},  # the arrows
    {"left": 4, "right": 7, "up": 26, "down": 22},  # A D W S
    {"left": 25, "right": 5},  # V B
    {"left": 14, "right": 15},  # K L
    {"left": 29, "right": 27},  # Z X
    {"left": 18, "right": 19},  # O P
)
_Scancode = Annotated[int, Meta(ge=1, le=511)]
_Word = Annotated[str, Meta(max_length=300)]


def default_keys() -> list[dict[str, int]]:
    return [dict(keys) for keys in _DEFAULT_KEYS]


def _typed(kind: object) -> Callable[[object], Any]:
    # Someone who edits the file may well write "60" or "true".
    return lambda value: msgspec.convert(value, kind, strict=False)


def _name(value: object) -> str:
    name = msgspec.convert(value, str).strip()
    return name and check_name(name)


def _game(value: object) -> str:
    game = fold(msgspec.convert(value, str)).rstrip(".")
    if game and game not in games.NAMES:
        raise ValueError
    return game


def _keys(value: object) -> list[dict[str, int]]:
    players: list[dict[str, int]] = _typed(list[dict[Literal["left", "right", "up", "down"], _Scancode]])(value)
    scancodes = [scancode for keys in players for scancode in keys.values()]
    whole = all(set(keys) in ({"left", "right"}, {"left", "right", "up", "down"}) for keys in players)
    if len(players) != SEATS_PER_CONNECTION or not whole or len(set(scancodes)) < len(scancodes):
        raise ValueError
    return players


# Each saved field, with what reads it and what it must be.
_FIELDS: dict[str, tuple[Callable[[object], Any], str]] = {
    "name": (_name, f"text of up to {NAME_LENGTH} characters without spaces"),
    "colour": (_typed(Annotated[int, Meta(ge=0, lt=COLOURS)] | None), f"null or a number from 0 to {COLOURS - 1}"),
    "volume": (_typed(Annotated[int, Meta(ge=0, le=100)]), "a whole number from 0 to 100"),
    "music": (_typed(Annotated[int, Meta(ge=0, le=100)]), "a whole number from 0 to 100"),
    "less_motion": (_typed(bool), "true or false"),
    "muted": (_typed(bool), "true or false"),
    "fullscreen": (_typed(bool), "true or false"),
    "address": (lambda value: clean(_typed(_Word)(value)), "text of up to 300 characters"),
    "game": (_game, f"empty or one of {', '.join(games.NAMES)}"),
    "keys": (_keys, "six sets of scancodes (left and right, and up and down or neither) with none used twice"),
    "codes": (_typed(dict[str, _Word]), "a map from text to text"),
}


class _Newer(Exception):
    """The text is for the user."""


class _Contents(NamedTuple):
    document: Document
    """Its good fields as they were read, and its unknown ones as they stood."""
    fault: str = ""


def _sift(document: Document) -> _Contents:
    """One bad field does not cost the others."""
    good, faults = dict(document), []
    for key, (read, wanted) in _FIELDS.items():
        if key in document:
            try:
                good[key] = read(document[key])
            except (ValueError, msgspec.ValidationError):
                del good[key]
                faults.append(f"'{key}' must be {wanted}")
    return _Contents(good, "; ".join(faults))


def _read(path: Path) -> _Contents:
    try:
        document = json_file.read(path) or {}
        version = _typed(Annotated[int, Meta(ge=1)])(document.get("version", VERSION))
    except Broken as broken:
        return _Contents({}, str(broken))
    except (ValueError, msgspec.ValidationError):
        return _Contents({}, "'version' must be a whole number from 1")
    if version > VERSION:
        raise _Newer(f"{path} is from a newer netgame, so it is neither used nor changed. Upgrade netgame.")
    return _sift(document)


def _mend(path: Path) -> _Contents:
    """Read, and put what is good in place of a broken file. The lock must be held."""
    document, fault = _read(path)
    if not fault:
        return _Contents(document)
    kept = json_file.set_aside(path)
    if document:
        with suppress(OSError):  # The next save writes it, or says why not.
            json_file.write(path, document)
    instead = "The other settings still hold" if document else "The defaults are used"
    return _Contents(document, f"The settings file is broken: {fault}. {instead}. The file is kept as {kept}.")


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error)


def _code_key(server: str, name: str) -> str:
    return f"{server} {fold(name)}"


def _newest(codes: dict[str, str]) -> dict[str, str]:
    return dict(list(codes.items())[-MOST_CODES:])


@dataclass
class Settings:
    """One that was not loaded has no file, and saving it does nothing."""

    name: str = ""
    """Empty for the login name."""
    colour: int | None = None
    volume: int = 60
    muted: bool = False
    fullscreen: bool = False
    address: str = ""
    """The last one typed."""
    game: str = ""
    """The last one quick-played."""
    keys: list[dict[str, int]] = field(default_factory=default_keys)
    codes: dict[str, str] = field(default_factory=dict, repr=False)
    """Oldest first."""
    music: int = 50
    """The volume of the projector's music."""
    less_motion: bool = False
    """Whether flashes, shakes and confetti are left out."""
    problem: str = field(default="", compare=False)
    """What the user should be told after loading."""
    _path: Path | None = field(default=None, init=False, repr=False, compare=False)
    _synced: Document = field(default_factory=dict, init=False, repr=False, compare=False)
    """The fields as last loaded or saved, to tell what this window has changed."""

    @classmethod
    def load(cls, path: Path | None = None) -> Self:
        settings = cls()
        document: Document = {}
        fault = ""
        try:
            settings._path = path = path or user_config_path("netgame", appauthor=False) / "settings.json"
            document, fault = _read(path)
            if fault:
                with json_file.locked(path):
                    document, settings.problem = _mend(path)
        except _Newer as newer:
            settings.problem = str(newer)
        except (OSError, RuntimeError) as error:  # RuntimeError: there is no home folder.
            what = f"are broken ({fault}) and cannot be set aside" if fault else "cannot be read"
            settings.problem = f"The settings in {path or 'your home folder'} {what}: {_cause(error)}."
        for key in _FIELDS.keys() & document.keys():
            setattr(settings, key, document[key])
        settings._synced = settings._values()
        return settings

    def save(self) -> str:
        """Write what has changed here over what is in the file now. Returns a message for the user, or ""."""
        if self._path is None:
            return ""
        values, fault = _sift(self._values())
        try:
            with json_file.locked(self._path):
                stored, message = _mend(self._path)
                document = self._merge(values, stored)
                json_file.write(self._path, document)
        except _Newer as newer:
            return str(newer)
        except OSError as error:
            return f"Cannot save the settings in {self._path}: {_cause(error)}. Check the permissions and free space."
        self.codes = document.get("codes", {})
        self._synced |= values | {"codes": dict(self.codes)}
        return f"Not saved: {fault}." if fault else message

    @property
    def kept(self) -> list[Kept]:
        keys = ((key.partition(" "), code) for key, code in self.codes.items())
        return [Kept(server, name, code) for (server, _, name), code in keys]

    def remember(self, server: str, name: str, code: str) -> None:
        """Remember a rejoin code. It reaches the file with the next `save`."""
        key = _code_key(server, name)
        # Even an unchanged code becomes the newest, here and in the file.
        self._synced.get("codes", {}).pop(key, None)
        self.codes.pop(key, None)
        self.codes = _newest({**self.codes, key: code})

    def _values(self) -> Document:
        return {key: deepcopy(getattr(self, key)) for key in _FIELDS}

    def _merge(self, values: Document, stored: Document) -> Document:
        changed = {key: value for key, value in values.items() if value != self._synced[key]}
        document = {"version": VERSION} | values | stored | changed | {"version": VERSION}
        if "codes" in changed and "codes" in stored:
            ours, before = values["codes"], self._synced["codes"]
            touched = {key for key in ours.keys() | before.keys() if ours.get(key) != before.get(key)}
            theirs = {key: code for key, code in stored["codes"].items() if key not in touched}
            document["codes"] = _newest(theirs | {key: code for key, code in ours.items() if key in touched})
        return document
