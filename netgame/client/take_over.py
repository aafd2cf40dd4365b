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

_FOLDER = "taken-over"
_PASSWORD = "password"
_START_SECONDS = 30.0


def arguments_for(folder: Path) -> list[str]:
    """Of a server for a party that was taken over."""
    return [f"--data-dir={folder}", f"--password={(folder / _PASSWORD).read_text('utf-8')}"]


def unfinished() -> list[str] | None:
    """Those arguments for the newest party that was taken over, if it is still ours and has had guests lately."""
    with suppress(OSError, ValueError, StoreError):
        folder = max((files.default_folder() / _FOLDER).glob(f"*/{_PASSWORD}")).parent
        if Reader(folder).has_players:
            return arguments_for(folder)
    return None


class TakeOver:
    """Made when the user agrees, so a server cannot send us a party unasked. Slow steps run in a thread."""

    def __init__(self, link: Link, party: str, arguments: list[str]) -> None:
        """`arguments` are those of any server that we host."""
        self.server: ChildServer | None = None
        self._link = link
        self._party = party
        self._arguments = arguments
        self._received = bytearray()
        self._size: int | None = None
        self._folder: Path | None = None
        self._worker = ThreadPoolExecutor(1, "take_over")
        link.send(requests.TakeOver(True))

    def take(self, part: updates.PartyPart) -> None:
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
                home.mkdir(mode=0o700, parents=True, exist_ok=True)
                (home / _FOLDER).mkdir(exist_ok=True)
                self._folder = folder = Path(tempfile.mkdtemp("", f"{datetime.now():%Y-%m-%d-%H%M%S}-", home / _FOLDER))
                parcel.unpack(data, folder, self._party)
                (folder / _PASSWORD).write_text(password, "utf-8")
            self.server = server = ChildServer([*self._arguments, *arguments_for(folder), "--heir"])
        except (OSError, ValueError, StoreError) as error:
            self._decline(str(error))
            return
        if server.done.wait(_START_SECONDS) and not server.error:
            self._link.send(requests.Serving(server.port, server.telnet_port))
        else:
            self._decline(server.error or "The server did not start.")

    def hand_on(self) -> ChildServer | None:
        """The party is ours now, and its server is the caller's to close."""
        self._worker.shutdown(wait=False)
        return self.server

    def abandon(self, for_certain: bool) -> None:
        """Unless it is certain that the old server carries on, our copy may be the only one, and is kept."""
        self._worker.submit(self._clear_up, for_certain)
        self._worker.shutdown(wait=False)

    def _clear_up(self, for_certain: bool) -> None:
        if self.server:
            self.server.close()
        if self._folder and (for_certain or not self.server):
            shutil.rmtree(self._folder, ignore_errors=True)
