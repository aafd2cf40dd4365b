"""The guests who were refused at the door and whom the owner can let in, such as a phone that has lost its code.

Each is given a number to tell the owner, since two devices can ask for one name.
"""

from dataclasses import dataclass
from itertools import count

from netgame.protocol import rows
from netgame.protocol.codes import Obstacle, Title
from netgame.protocol.requests import Login
from netgame.protocol.text import fold
from netgame.server.party import limits
from netgame.server.party.context import Context
from netgame.server.party.effects import Refused
from netgame.server.party.limits import Bucket
from netgame.server.party.players import Players, Session

_QUIET_SECONDS = {Obstacle.NO_CODE: 1.0, Obstacle.ADDRESS: 0.0, Obstacle.CONNECTED: 6.0}
"""How long a request must be kept up before the owner sees it. A window goes on to another name at once, and a phone
whose own old connection is in the way gets in when that falls silent."""

_Key = tuple[str, str | int]
"""An address, and a device or else a connection."""


@dataclass
class Applicant:
    number: int
    name: str
    obstacle: Obstacle
    session: Session
    login: Login
    shown_from: float
    until: float
    admitted: bool = False
    announced: bool = False


def _key(session: Session, login: Login) -> _Key:
    return session.machine, login.device or session.id


class Applicants:
    def __init__(self, context: Context, players: Players) -> None:
        self._context = context
        self._players = players
        self._waiting: dict[_Key, Applicant] = {}
        """Oldest first."""
        self._numbers = count(1)
        self._notices = Bucket(limits.APPLICANT_NOTICES_A_SECOND, limits.APPLICANT_NOTICE_BURST, context.now)

    def add(self, session: Session, login: Login, name: str, obstacle: Obstacle) -> int:
        """Note a refused login, keep its connection open for the owner's answer, and return its number."""
        now, key = self._context.now, _key(session, login)
        session.login_by = until = now + limits.APPLICANT_SECONDS
        old = self._waiting.get(key)
        if old and (fold(old.name), old.obstacle) == (fold(name), obstacle):
            old.session, old.login, old.until = session, login, until
            return old.number
        self._waiting.pop(key, None)
        if len(self._waiting) >= limits.APPLICANTS:  # A machine that floods the list pushes out only its own.
            del self._waiting[next((one for one in self._waiting if one[0] == key[0]), next(iter(self._waiting)))]
        number = next(self._numbers)
        self._waiting[key] = Applicant(number, name, obstacle, session, login, now + _QUIET_SECONDS[obstacle], until)
        return number

    def admit(self, number: int) -> Applicant:
        """Mark an applicant as let in, for their present connection or their device's next."""
        for applicant in self._shown():
            if applicant.number == number:
                applicant.admitted = True
                return applicant
        raise Refused(Title.NOBODY_OF_THAT_NAME, f"Nobody with the number {number} is waiting to be let in.")

    def admitted(self, session: Session, login: Login) -> Applicant | None:
        """Return the application of this login, if the owner has granted it."""
        applicant = self._waiting.get(_key(session, login))
        is_same = applicant and (fold(applicant.login.name), applicant.login.code) == (fold(login.name), login.code)
        return applicant if applicant and applicant.admitted and is_same else None

    def forget(self, session: Session, login: Login) -> None:
        self._waiting.pop(_key(session, login), None)

    def _shown(self) -> list[Applicant]:
        return [one for one in self._waiting.values() if one.shown_from <= self._context.now and not one.admitted]

    @property
    def listed(self) -> list[rows.Applicant]:
        """What the owner's desk shows."""
        return [rows.Applicant(one.number, one.name, one.obstacle) for one in self._shown()]

    def take_news(self) -> list[str]:
        """Return a line for the owner about each applicant who is new on the desk."""
        new = [one for one in self._shown() if not one.announced]
        for applicant in new:
            applicant.announced = True
        return [
            f"Number {one.number} asks to come in as {one.name}. You can let them in at the desk."
            for one in new
            if self._notices.take(self._context.now)
        ]

    def sweep(self) -> None:
        """Drop the applications that have lapsed, and those for a name whose own holder is back."""

        def is_open(applicant: Applicant) -> bool:
            holder = self._players.get(fold(applicant.name))
            is_back = applicant.obstacle == Obstacle.NO_CODE and holder is not None and holder.online
            return self._context.now < applicant.until and not is_back

        self._waiting = {key: applicant for key, applicant in self._waiting.items() if is_open(applicant)}
