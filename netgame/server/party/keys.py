"""Makes rejoin codes and owner keys, and slows down whoever guesses at a secret."""

import secrets

from netgame.protocol.codes import Title
from netgame.protocol.identity import digest
from netgame.server.party import limits
from netgame.server.party.context import Context
from netgame.server.party.effects import Refused
from netgame.server.party.limits import Bucket
from netgame.server.party.players import Session

_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
"""Nothing that can be misread as something else."""


def new_code(length: int = 12) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


class Guesses:
    """Counts the wrong passwords, codes and keys from each address."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._left: dict[str, Bucket] = {}

    def check(self, session: Session, right: bool, title: Title, message: str) -> None:
        """Refuse a wrong secret. After too many the right one is refused too, or the wait would slow nobody down."""
        now = self._context.now
        bucket = self._left.get(session.address) or Bucket(limits.GUESSES_A_SECOND, limits.GUESS_BURST, now)
        if bucket.level(now) < 1:
            raise Refused(Title.TOO_MANY_TRIES, "There were too many wrong tries. Wait two seconds, then try again.")
        if not right:
            bucket.take(now)
            self._left[session.address] = bucket
            raise Refused(title, message)

    def sweep(self) -> None:
        self._left = {address: left for address, left in self._left.items() if not left.is_full(self._context.now)}


class OwnerKeys:
    """The owner key, and spare ones for a phone, which needs another each time that it has lost its connection.

    A key that has crossed the network unencrypted is replaced at once, so whoever repeats it gets nothing.
    """

    def __init__(self) -> None:
        self.keys = (new_code(), *(new_code(limits.SPARE_KEY_LENGTH) for _ in range(limits.SPARE_KEYS)))

    def present(self, key: str, session: Session) -> bool:
        """Return whether a key is valid, and spend it if others could read it."""
        hashes, given = [digest(known) for known in self.keys], digest(key.strip().lower())
        if given not in hashes:
            return False
        if not session.private:
            place = hashes.index(given)
            self.keys = (*self.keys[:place], new_code(len(self.keys[place])), *self.keys[place + 1 :])
        return True

    def found_in(self, text: str) -> str:
        """Return a valid key that stands somewhere in a text, or nothing."""
        lowered = text.lower()
        return next((key for key in self.keys if key in lowered), "")
