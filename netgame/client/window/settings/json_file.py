"""A JSON file that people edit by hand and several windows share."""

import json
import os
import sqlite3
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from netgame.store import locks

Document = dict[str, Any]

_MOST_BYTES = 1 << 20


class Broken(Exception):
    """The text is the cause, as a clause."""


def _object(pairs: list[tuple[str, Any]]) -> Document:
    document = dict(pairs)
    if len(document) < len(pairs):
        raise Broken(f"{Counter(key for key, _ in pairs).most_common(1)[0][0][:40]!r} is given twice")
    return document


def read(path: Path) -> Document | None:
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except FileNotFoundError:
        return None
    if len(data) > _MOST_BYTES:
        raise Broken("it is larger than 1 MiB")
    if not data.strip():
        raise Broken("it is empty")
    try:
        document = json.loads(data, object_pairs_hook=_object)
    except UnicodeError:
        raise Broken("it is not saved as UTF-8 or UTF-16") from None
    except json.JSONDecodeError as error:
        raise Broken(f"it is not JSON at line {error.lineno}, column {error.colno}: {error.msg}") from None
    except (ValueError, RecursionError):
        raise Broken("it holds a number too long or lists too deep to read") from None
    if not isinstance(document, dict):
        raise Broken("it is not a JSON object")
    return document


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Lock the file. Hold this from reading to writing, or one window could undo another's save."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = path.with_name(f"{path.name}.lock")
    try:
        held = locks.hold(lock, seconds=2.0)
    except sqlite3.Error as error:
        raise OSError(f"{lock.name}: {error}") from None
    with closing(held):
        yield


def write(path: Path, document: Document) -> None:
    """Whole or not at all, and readable only by its owner, since a rejoin code is a secret."""
    path = path.resolve()  # A link stays a link.
    data = (json.dumps(document, indent=2, ensure_ascii=False) + "\n").encode(errors="backslashreplace")
    handle, temporary = tempfile.mkstemp(prefix=f"{path.name}.", suffix=".tmp", dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(handle)
        os.replace(temporary, path)
    except OSError:
        os.unlink(temporary)
        raise


def set_aside(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}.broken-{number}{path.suffix}") for number in count(1))
    return path.rename(next(name for name in names if not os.path.lexists(name)))
