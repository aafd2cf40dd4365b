"""Who is let in: names, rejoin codes, the password and the owner key."""

import hmac
import ipaddress
import secrets
from typing import NamedTuple

from netgame.protocol import VERSION
from netgame.protocol.codes import Title
from netgame.protocol.identity import companion_code, digest
from netgame.protocol.requests import Login
from netgame.protocol.text import check_name, clean, fold
from netgame.server.party import limits
from netgame.server.party.context import Context
from netgame.server.party.effects import Refused, refusing
from netgame.server.party.limits import Bucket
from netgame.server.party.players import Player, Players, Session, new_player, restore_player
from netgame.server.party.room.rooms import Rooms
from netgame.server.party.roster import Roster
from netgame.server.party.setup import Setup

_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
"""Nothing that can be misread as something else."""


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(12))


class Ban(NamedTuple):
    name: str
    until: float
    keys: list[str]
    """The folded name, and perhaps an address."""


class Access:
    def __init__(self, context: Context, players: Players, rooms: Rooms, roster: Roster, setup: Setup) -> None:
        self._context = context
        self._players = players
        self._rooms = rooms
        self._roster = roster
        self._password = setup.password
        self._awaited = set(players.values()) if setup.heir else set()
        """Those who have yet to follow the party to a new address."""
        self.owner_key = new_code()
        self._guesses: dict[str, Bucket] = {}
        self._bans: dict[str, Ban] = {}
        """By folded name."""

    def admit(self, session: Session, login: Login) -> tuple[Player, str]:
        """The player that the login is for, old or new, and their rejoin code."""
        context = self._context
        if login.version != VERSION:
            raise Refused(
                Title.WRONG_VERSION,
                f"The server speaks protocol version {VERSION} and you speak {login.version}. Upgrade the older one.",
            )
        if code := login.code.strip().lower():
            if player := self._holder(code, login) or self._companion(code, login):
                self._awaited.discard(player)
                return player, code
            if not login.name:
                self._guess(session, False, Title.UNKNOWN_CODE, "No player here has that rejoin code. Log in by name.")
        if self._password:
            right = hmac.compare_digest(digest(login.password), digest(self._password))
            what = "That is not the server's password." if login.password else "This server has a password."
            self._guess(session, right, Title.WRONG_PASSWORD, f"{what} Ask the host for it.")
        with refusing(Title.INVALID_NAME):
            name = check_name(login.name)
        keys = {f"@ {session.address}", fold(name)}
        if any(ban.until > context.now and keys.intersection(ban.keys) for ban in self._bans.values()):
            raise Refused(Title.REMOVED, "You were removed from this party. You can come back after ten minutes.")
        absent, code = self._players.get(fold(name)), new_code()
        awaited = absent and absent in self._awaited and not absent.online
        if absent and awaited and (absent.machine, absent.projector) == (session.machine, login.watch):
            # Browsers and first-release windows keep their codes by address, so they come without one.
            self._awaited.remove(absent)
            absent.code_hash = digest(code)
            return absent, code
        if self._rooms.is_taken(name):
            raise Refused(Title.NAME_TAKEN, f"The name {name} is taken. Choose another, or give its rejoin code.")
        # A program that is started again has no code, so its own machine needs none.
        if absent and absent.machine != session.machine:
            raise Refused(
                Title.NAME_TAKEN,
                f"{absent.name} has just lost the connection, and the name is kept for them. "
                "Choose another, or give its rejoin code.",
            )
        player = new_player(name, digest(code), context.now)
        player.program, player.projector, player.colour = login.program, login.watch, login.colour
        return player, code

    def _holder(self, code: str, login: Login) -> Player | None:
        known = self._roster.holder(digest(code))
        # A projector on a player's own machine has that player's code, and must not take their seat.
        if known is None or (login.watch and not known.projector):
            return None
        player = self._players.get(fold(known.name))
        if player and player.code_hash == known.code_hash:
            return player if login.take_over or not player.online else None
        if player and player.projector == known.projector:
            # Someone has taken the name meanwhile. To put them out of a match would cost the name a loss.
            player.code_hash, player.program = known.code_hash, known.program
            return player
        if player is None and self._rooms.is_taken(known.name):
            return None
        return restore_player(known, self._context.now)

    def _companion(self, code: str, login: Login) -> Player | None:
        """Someone who shares a keyboard comes in by a screen of their own, as the same person in the ranking."""
        key = fold(login.name)
        if login.watch or key in self._bans:
            return None
        for keyboard in self._players.values():
            for name in keyboard.companions:
                expected = companion_code(keyboard.code_hash, name)
                if fold(name) == key and hmac.compare_digest(digest(code), digest(expected)):
                    player = self._players.get(key) or new_player(name, b"", self._context.now)
                    player.code_hash, player.program = digest(code), keyboard.program
                    return player
        return None

    def await_everyone(self) -> None:
        self._awaited = set(self._players.values())

    def check_owner(self, session: Session, key: str) -> None:
        right = hmac.compare_digest(digest(key.strip().lower()), digest(self.owner_key))
        self._guess(session, right, Title.WRONG_KEY, "That is not the owner key. The server prints it when it starts.")

    def _guess(self, session: Session, right: bool, title: Title, message: str) -> None:
        now = self._context.now
        bucket = self._guesses.get(session.address) or Bucket(limits.GUESSES_A_SECOND, limits.GUESS_BURST, now)
        # Even the right secret is refused for now, or the wait would not slow a guesser down.
        if bucket.level(now) < 1:
            raise Refused(Title.TOO_MANY_TRIES, "There were too many wrong tries. Wait two seconds, then try again.")
        if not right:
            bucket.take(now)
            self._guesses[session.address] = bucket
            raise Refused(title, message)

    def ban(self, player: Player, by: Session) -> None:
        until = self._context.now + limits.BAN_SECONDS
        keys = [fold(player.name)]
        self._roster.revoke(player.name)
        address = player.session.address if player.session else by.address
        if address != by.address and not ipaddress.ip_address(address).is_loopback:
            keys.append(f"@ {address}")  # No name has a space.
        self._bans[keys[0]] = Ban(player.name, until, keys)

    @property
    def removed(self) -> list[str]:
        return [ban.name for ban in self._bans.values()]

    def readmit(self, name: str) -> str:
        """Returns the name as it was written."""
        if ban := self._bans.pop(fold(name), None):
            return ban.name
        raise Refused(
            Title.NOBODY_OF_THAT_NAME, f"Nobody called {clean(name)[:40]!r} was removed in the last ten minutes."
        )

    def sweep(self) -> None:
        now = self._context.now
        self._bans = {key: ban for key, ban in self._bans.items() if ban.until > now}
        self._guesses = {key: b for key, b in self._guesses.items() if b.level(now) < limits.GUESS_BURST}
