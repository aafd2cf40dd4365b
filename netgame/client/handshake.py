"""What a link says to be let in. A secret goes only to a server that the user chose, or that has proved itself."""

import secrets
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from netgame.protocol.identity import digest, proof
from netgame.protocol.requests import NAMES_TO_IDENTIFY, Identify, Login
from netgame.protocol.text import fold, numbered
from netgame.protocol.updates import Identity, Welcome

_MOST_NAMES = 99


class Kept(NamedTuple):
    """A rejoin code from an earlier visit."""

    server: str
    """As `server_label` gives it."""
    name: str
    code: str


def server_label(party: str, address: str) -> str:
    return f"{party}@{address}" if party else address


class Handshake:
    def __init__(self, login: Login, kept: Sequence[Kept] | None) -> None:
        """With `kept`, even if it is empty, a taken name is numbered until one is free."""
        self._login = login
        self._numbers = kept is not None
        self._names = [numbered(login.name, number) for number in range(1, _MOST_NAMES + 1 if self._numbers else 2)]
        ours = {fold(name): name for name in self._names}
        self._kept = [one._replace(name=ours[fold(one.name)]) for one in kept or () if fold(one.name) in ours]
        self._kept.sort(key=lambda one: self._names.index(one.name))
        self._welcome: Welcome | None = None
        self._nonce = b""
        self._logins: Iterator[Login] = iter(())

    def welcomed(self, welcome: Welcome, address: str) -> None:
        self._welcome = welcome
        self._kept = [Kept(server_label(welcome.party, address), welcome.name, welcome.code)]

    def question(self) -> Identify | None:
        """What to ask on a new connection before `next_login`, if anything."""
        if not self._kept or (self._welcome and not self._welcome.party):
            self._prepare({one.name: one.code for one in self._kept}, proved=bool(self._kept))
            return None
        self._nonce = secrets.token_bytes(16)
        return Identify(self._nonce, list(dict.fromkeys(one.name for one in self._kept))[:NAMES_TO_IDENTIFY])

    def answered(self, identity: Identity | None, dialled: str, reached: str) -> bool:
        """Whether the server has proved that it gave us a code. One from before identities answers None."""
        if identity is None:
            self._prepare({one.name: one.code for one in self._kept if one.server == dialled}, proved=False)
            return False
        # Behind a forwarded port a server cannot know its address, so there we must have been welcomed before.
        label = server_label(identity.party, dialled)
        codes = {
            one.name: one.code
            for one in self._kept
            if proof(digest(one.code), self._nonce, identity.address) in identity.proofs
            and (identity.address == reached or one.server in (label, dialled))
        }
        self._prepare(codes, proved=bool(codes))
        return bool(codes)

    def _prepare(self, codes: dict[str, str], proved: bool) -> None:
        login, welcome = self._login, self._welcome
        if welcome:
            first = [welcome.name]
            login = replace(login, code="", password=login.password if proved else "")
        else:
            first = list(codes) if proved else []
        # A second window on this machine has the same codes, and must not unseat the first.
        take_over = bool(welcome) or not self._numbers
        self._logins = (
            replace(login, name=name, code=codes.get(name, login.code), take_over=take_over)
            for name in dict.fromkeys(chain(first, self._names if self._numbers or not welcome else ()))
        )

    def next_login(self) -> Login | None:
        """The first, or the one to try after a name was taken."""
        return next(self._logins, None)
