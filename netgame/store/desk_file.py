"""The file in which a running server leaves the owner's keys, for whoever can read its data folder."""

from contextlib import suppress
from pathlib import Path

import msgspec

from netgame.store import files
from netgame.store.records import StoreError


class Card(msgspec.Struct, frozen=True):
    """All that opens a server's desk."""

    owner_key: str
    spare_keys: list[str]
    """More keys, each of which a phone can use once."""
    address: str
    """Where a phone finds the page, or empty if there is no page."""
    ticket: str


def write(folder: Path | None, card: Card) -> None:
    if folder:
        files.write_private(folder / files.DESK, msgspec.json.encode(card))


def remove(folder: Path | None) -> None:
    if folder:
        with suppress(OSError):
            (folder / files.DESK).unlink()


def read(folder: Path) -> Card | None:
    """Return the card of the server that runs on a folder, or None if none does. A killed server leaves a stale one."""
    path = folder / files.DESK
    try:
        return msgspec.json.decode(path.read_bytes(), type=Card) if files.is_served(folder) else None
    except FileNotFoundError:  # A duel holds the folder, or a server that is only starting.
        return None
    except OSError as error:
        raise StoreError(f"Cannot read {path} ({error.strerror}). Run this as the user who runs the server.") from None
    except msgspec.DecodeError:
        raise StoreError(f"{path} is damaged. Start the server again.") from None
