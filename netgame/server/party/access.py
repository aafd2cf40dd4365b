"""Decides who is let in, and as whom: by rejoin code, by password and name, or by the owner's word."""

from netgame.protocol import VERSION
from netgame.protocol.codes import Obstacle, Title
from netgame.protocol.identity import companion_code, digest, is_same_secret
from netgame.protocol.requests import Login
from netgame.protocol.text import check_name, fold
from netgame.server.party.applicants import Applicant, Applicants
from netgame.server.party.context import Context
from netgame.server.party.effects import Refused, refusing
from netgame.server.party.keys import Guesses, OwnerKeys, new_code
from netgame.server.party.players import Player, Players, Session, new_player, restore_player
from netgame.server.party.removals import Removals
from netgame.server.party.room.rooms import Rooms
from netgame.server.party.roster import Roster
from netgame.server.party.setup import Setup
from netgame.store.records import Saved


def is_scripted(session: Session, login: Login) -> bool:
    """Say whether a login comes from a program, and not from a window, a browser or a terminal."""
    return session.native and not (login.can_host or login.naps)


class Access:
    def __init__(
        self, context: Context, players: Players, rooms: Rooms, roster: Roster, setup: Setup, saved: Saved
    ) -> None:
        self._context = context
        self._players = players
        self._rooms = rooms
        self._roster = roster
        self._passwords = [secret for secret in (setup.password, setup.ticket) if secret]
        self._guesses = Guesses(context)
        self.owner_keys = OwnerKeys()
        self.removals = Removals(context, roster, saved.removals)
        self.applicants = Applicants(context, players)

    @property
    def removed(self) -> list[str]:
        return self.removals.names

    def admit(self, session: Session, login: Login, cup_is_on: bool) -> tuple[Player, str]:
        """Return the player that a login is for, old or new, and their rejoin code. Raises Refused."""
        if login.version != VERSION:
            raise Refused(
                Title.WRONG_VERSION,
                f"The server speaks protocol version {VERSION} and you speak {login.version}. Upgrade the older one.",
            )
        code = login.code.strip().lower()
        if applicant := self.applicants.admitted(session, login):
            admitted = self._by_owners_word(session, login, applicant)
        elif code and (player := self._by_code(session, login, code) or self._as_companion(session, login, code)):
            admitted = player, code
        else:
            admitted = self._by_name(session, login, cup_is_on)
        self.applicants.forget(session, login)
        return admitted

    def _by_code(self, session: Session, login: Login, code: str) -> Player | None:
        known = self._roster.holder(digest(code))
        # A projector on a player's own machine has that player's code, and must not take their seat.
        if known is None or (login.watch and not known.projector):
            return None
        player = self._players.get(fold(known.name))
        if player is None and self._rooms.is_taken(known.name):
            return None
        if player and player.code_hash == known.code_hash and player.online and not login.take_over:
            return None
        self._check_removals(session, login, known.name, has_code=True)
        if known.exposed:
            self._check_vacant(session, login, player)
        if player is None or player.projector != known.projector:
            return restore_player(known, self._context.now)
        # Someone else may have taken the name meanwhile. To put them out of a match would cost the name a loss.
        player.resume(known)
        return player

    def _as_companion(self, session: Session, login: Login, code: str) -> Player | None:
        """Let in someone who shares a keyboard by a screen of their own, as the same person in the ranking."""
        key = fold(login.name)
        for keyboard in () if login.watch else self._players.values():
            for name in keyboard.companions:
                if fold(name) == key and is_same_secret(code, companion_code(keyboard.code_hash, name)):
                    player = self._players.get(key) or new_player(name, b"", self._context.now)
                    self._check_removals(session, login, name, has_code=True)
                    if keyboard.exposed or player.exposed:
                        self._check_vacant(session, login, player)
                    player.code_hash, player.program = digest(code), keyboard.program
                    player.exposed |= keyboard.exposed
                    return player
        return None

    def _by_name(self, session: Session, login: Login, cup_is_on: bool) -> tuple[Player, str]:
        if login.code.strip() and not login.name:
            message = "No player here has that rejoin code. Log in by name."
            self._guesses.check(session, False, Title.UNKNOWN_CODE, message)
        if self._passwords:
            right = any(is_same_secret(login.password, known) for known in self._passwords)
            what = "That is not the server's password." if login.password else "This server has a password."
            self._guesses.check(session, right, Title.WRONG_PASSWORD, f"{what} Ask the host for it.")
        with refusing(Title.INVALID_NAME):
            name = check_name(login.name)
        self._check_removed(login, name)
        self._check_name(session, login, name, cup_is_on)
        self._check_removals(session, login, name, has_code=False)
        return self._newcomer(login, name)

    def _newcomer(self, login: Login, name: str) -> tuple[Player, str]:
        code = new_code()
        player = new_player(name, digest(code), self._context.now)
        player.program, player.projector = login.program, login.watch
        return player, code

    def _by_owners_word(self, session: Session, login: Login, applicant: Applicant) -> tuple[Player, str]:
        """Give an applicant the name with its seat and a new code. The name's other codes end."""
        name = applicant.name
        self._check_removed(login, name)
        player, known = self._players.get(fold(name)), self._roster.last_login(name)
        if player is None and self._rooms.is_taken(name):
            raise Refused(Title.NAME_TAKEN, f"The name {name} is taken. Choose another.")
        if applicant.obstacle == Obstacle.ADDRESS and not login.code and player and player.online:
            raise Refused(Title.NAME_TAKEN, f"The name {name} is taken. Choose another.")
        newcomer, code = self._newcomer(login, name)
        player = player or (restore_player(known, self._context.now) if known else newcomer)
        self._roster.revoke(name)
        self.removals.spare(session.machine, name)
        player.code_hash, player.exposed = digest(code), False
        return player, code

    def _check_name(self, session: Session, login: Login, name: str, cup_is_on: bool) -> None:
        """Refuse a name that is in use, or kept for someone who is away. An address proves nothing about a person."""
        key = fold(name)
        player, known = self._players.get(key), self._roster.last_login(name)
        holder = player or (known and restore_player(known, self._context.now))
        is_taken = self._rooms.is_taken(name)
        if is_taken and (player is None or player.online):
            raise Refused(Title.NAME_TAKEN, f"The name {name} is taken. Choose another, or give its rejoin code.")
        if holder is None:
            return
        # A program that is started again has no code, so it gets its points back by name.
        restarted = holder.scripted and is_scripted(session, login)
        has_stake = not restarted and (cup_is_on or bool(self._context.results.totals.of(key).name))
        just_left = player is not None and (player.naps or player.machine != session.machine)
        if is_taken or has_stake or just_left:
            hint = self._apply(session, login, holder.name, Obstacle.NO_CODE)
            raise Refused(
                Title.NAME_TAKEN,
                f"{holder.name} is away, and the name is kept for them. Choose another, or give its rejoin code.{hint}",
            )

    def _check_vacant(self, session: Session, login: Login, holder: Player | None) -> None:
        """Refuse to unseat someone who is connected, for a code that anyone on the network may have read."""
        if holder is None or holder.session is None or holder.session.is_quiet(self._context.now):
            return
        if holder.scripted and holder.machine == session.machine:
            return
        hint = self._apply(session, login, holder.name, Obstacle.CONNECTED)
        raise Refused(
            Title.STILL_CONNECTED,
            f"{holder.name} is still connected. Close that page or terminal, and try again in a few seconds.{hint}",
        )

    def _check_removed(self, login: Login, name: str) -> None:
        if self.removals.covers(name, login.device):
            raise Refused(Title.REMOVED, "You were removed from this party. Only its owner can let you back in.")

    def _check_removals(self, session: Session, login: Login, name: str, has_code: bool) -> None:
        self._check_removed(login, name)
        if self.removals.at_address(session.machine, name if has_code else ""):
            hint = self._apply(session, login, name, Obstacle.ADDRESS)
            raise Refused(Title.REMOVED, f"Someone at your address was removed from this party.{hint}")

    def _apply(self, session: Session, login: Login, name: str, obstacle: Obstacle) -> str:
        """Put a person who is being refused on the owner's desk, and return a sentence that tells them so."""
        if login.watch or is_scripted(session, login):
            return ""
        return f" The owner can let you in: ask for number {self.applicants.add(session, login, name, obstacle)}."

    def check_owner(self, session: Session, key: str) -> None:
        """Refuse all but an owner key from someone who is logged in. A key is spent even by a try that is refused."""
        right = self.owner_keys.present(key, session)
        if session.player is None:
            spent = " Then get a new key from 'netgame desk'." if not session.private else ""
            raise Refused(Title.NOT_LOGGED_IN, f"Log in with a name first.{spent}")
        message = (
            "That is not the owner key, or it has been used from a phone or a terminal. "
            "'netgame desk' on the server's machine shows the present one."
        )
        self._guesses.check(session, right, Title.WRONG_KEY, message)

    def sweep(self) -> None:
        self.removals.sweep()
        self.applicants.sweep()
        self._guesses.sweep()
