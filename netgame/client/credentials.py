"""Decides what a link says to be let in, so that each secret goes only to the key that it belongs to."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from netgame.protocol.identity import bound_code, digest
from netgame.protocol.requests import Login
from netgame.protocol.text import fold, numbered
from netgame.protocol.tls import fingerprint
from netgame.protocol.updates import Welcome

_MOST_NAMES = 99
_FINGERPRINT_LENGTH = 64


class Kept(NamedTuple):
    """A rejoin code from an earlier visit."""

    server: str
    """The fingerprint of the party's key. Settings from 1.1.0 have `party@address` here, and from 1.0.0 an address."""
    name: str
    code: str

    @property
    def has_key(self) -> bool:
        return len(self.server) == _FINGERPRINT_LENGTH and self.server.isalnum()


class Credentials:
    """A link's login and rejoin codes, and the key of the party that it is at."""

    def __init__(self, login: Login, kept: Sequence[Kept] | None) -> None:
        """With `kept`, even if it is empty, a taken name is numbered until one is free."""
        self.held = Kept("", "", "")
        """The code that we were last welcomed with, and the key of the party that gave it."""
        self._login = login
        self._kept = kept
        self._chosen_key = ""
        """That of the first server that answered. The user chose it, so the password and a typed code are for it."""

    def welcomed(self, welcome: Welcome, certificate: bytes) -> None:
        self.held = Kept(fingerprint(certificate), welcome.name, welcome.code)

    def logins(self, certificate: bytes, address: str, device: str) -> Iterator[Login]:
        """Yield the logins to try with the server that has shown this certificate, until a name is free."""
        key, held, numbers = fingerprint(certificate), self.held, self._kept is not None
        self._chosen_key = self._chosen_key or key
        login = replace(self._login, device=device)
        if key != self._chosen_key:
            login = replace(login, code="", password="")
        names = [numbered(login.name, number) for number in range(1, _MOST_NAMES + 1 if numbers else 2)]
        if held.server:
            yield replace(login, name=held.name, code=held.code if key == held.server else "")
            names = [name for name in names if numbers and name != held.name]
        stored = {} if held.server else self._stored_codes(certificate, address)
        by_key = {fold(name): name for name in names}
        for name in dict.fromkeys([*(by_key[key] for key in stored if key in by_key), *names]):
            # A second window on this machine has the same codes, and must not unseat the first.
            yield replace(login, name=name, code=stored.get(fold(name), login.code), take_over=not numbers)

    def _stored_codes(self, certificate: bytes, address: str) -> dict[str, str]:
        """Return the code for this server of each folded name, the likeliest first.

        A code that was stored with no key may be meeting an impostor. It goes bound to the key at hand, which makes it
        worthless at any other.
        """
        key, kept = fingerprint(certificate), self._kept or ()
        keyless = [one for one in kept if not one.has_key]
        anywhere = [one for one in keyless if "@" not in one.server]
        here = [one for one in anywhere if one.server == address]
        named = [one for one in keyless if "@" in one.server and one.server.partition("@")[0].encode() in certificate]
        codes: dict[str, str] = {}
        for one in (*(one for one in kept if one.server == key), *named[::-1], *here, *anywhere[::-1]):
            codes.setdefault(fold(one.name), one.code if one.has_key else bound_code(digest(one.code), key))
        return codes
