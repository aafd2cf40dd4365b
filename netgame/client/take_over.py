"""A guest's side of a hand-over: fetch the party, keep it in a folder of its own, and start a server on it."""

import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from netgame.client.hosting import ChildServer
from netgame.client.link import Link
from netgame.protocol import requests, updates
from netgame.store import files, parcel
from netgame.store.database import Reader
from netgame.store.records import StoreError

_PASSWORD = "password"
_START_SECONDS = 30.0


def arguments_for(folder: Path) -> list[str]:
    """Return the arguments of a server for a party that was taken over."""
    return [f"--data-dir={folder}", f"--password={(folder / _PASSWORD).read_text('utf-8')}"]


def unfinished() -> list[str] | None:
    """Return those arguments for the newest party that became ours, if it still is and has had guests lately."""
    with suppress(OSError, ValueError, StoreError):
        folders = (path.parent for path in (files.default_folder() / files.TAKEN_OVER).glob(f"*/{_PASSWORD}"))
        folder = max(folder for folder in folders if not (folder / files.UNCONFIRMED).exists())
        if Reader(folder).has_players:
            return arguments_for(folder)
    return None


class TakeOver:
    """One hand-over to this window. It is made when the user agrees, so no server can send us a party unasked."""

    def __init__(self, link: Link, party: str, arguments: list[str]) -> None:
        """`arguments` are those of any server that we host."""
        self.server: ChildServer | None = None
        self._link = link
        self._party = party
        self._arguments = arguments
        self._received = bytearray()
        self._size: int | None = None
        self._folder: Path | None = None
        self._is_confirmed = False
        self._worker = ThreadPoolExecutor(1, "take_over")
        link.send(requests.TakeOver(True))

    def take(self, part: updates.PartyPart) -> None:
        """Keep a part of the party, and ask for the next. After the last, a thread starts the server."""
        if self._size == len(self._received):
            return
        end = part.offset + len(part.data)
        if (
            part.offset != len(self._received)
            or not part.offset < end <= part.size
            or self._size not in (None, part.size)
        ):
            self._decline("The parts of the party do not fit together.")
            return
        self._size = part.size
        self._received += part.data
        if end < part.size:
            self._link.send(requests.GetParty(end))
        else:
            self._worker.submit(self._serve, bytes(self._received), part.password)

    def _decline(self, problem: str) -> None:
        self._link.send(requests.TakeOver(False, problem[:300]))

    def _serve(self, data: bytes, password: str) -> None:
        try:
            home = files.default_folder()
            with files.explaining(home, "write to"):
                files.make_folder(parent := home / files.TAKEN_OVER)
                self._folder = folder = Path(tempfile.mkdtemp("", f"{datetime.now():%Y-%m-%d-%H%M%S}-", parent))
                files.write_private(folder / files.UNCONFIRMED, b"")
                parcel.unpack(data, folder, self._party)
                files.write_private(folder / _PASSWORD, password.encode())
            self.server = server = ChildServer([*self._arguments, *arguments_for(folder), "--heir"])
        except (OSError, ValueError, StoreError) as error:
            self._decline(str(error))
            return
        if server.done.wait(_START_SECONDS) and not server.error:
            self._link.send(requests.Serving(server.port, server.telnet_port))
        else:
            self._decline(server.error or "The server did not start.")

    def confirm(self) -> None:
        """Make our copy the party's, now that the old server has reached ours, and tell it to send everyone here."""
        if self._folder and not self._is_confirmed:
            try:
                (self._folder / files.UNCONFIRMED).unlink()
            except OSError as error:
                self._decline(f"Cannot write to {self._folder} ({error.strerror}).")
                return
            self._is_confirmed = True
            self._link.send(requests.TakeOver(True))

    def hand_on(self) -> ChildServer | None:
        """Return the server of a party that is ours now. It is the caller's to close."""
        self._worker.shutdown(wait=False)
        return self.server

    def abandon(self, for_certain: bool) -> None:
        """Stop our server and delete our copy. A confirmed one stays unless the old server carries on for certain."""
        self._worker.submit(self._clear_up, for_certain)
        self._worker.shutdown(wait=False)

    def _clear_up(self, for_certain: bool) -> None:
        if self.server:
            self.server.close()
        if self._folder and (for_certain or not self._is_confirmed):
            shutil.rmtree(self._folder, ignore_errors=True)
