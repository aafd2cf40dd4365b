"""Hands the party over to a guest's window, the heir, so that the owner can go home.

The owner asks, and the heir agrees. Play stands still while the heir fetches the party and starts a server on it. We
probe that server, and the heir then confirms its copy, which until then it would never serve again. Only now is
everyone sent there. Any failure before that ends the hand-over and nothing else.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from ipaddress import ip_address

from netgame.protocol import requests, updates
from netgame.protocol.codes import Kind, Reason, Stage, Title
from netgame.protocol.text import clean, format_address
from netgame.server.party.context import Context
from netgame.server.party.effects import Probe, Refused
from netgame.server.party.players import Player, Players, Session
from netgame.server.party.sessions import Sessions
from netgame.server.party.setup import Setup
from netgame.store.records import Parcel

ANSWER_SECONDS = 60.0
MOVE_SECONDS = 90.0
PROBE_SECONDS = 30.0
"""Long enough to answer a firewall's question."""
SIGNPOST_SECONDS = 300.0
"""How long a server that has handed over tells those who were offline where the party is."""
_SETTLE_SECONDS = 0.25
_PART_BYTES = 64 * 1024
_WHILE_MOVING = (
    *(requests.Login, requests.Ping, requests.Route, requests.Show, requests.Say, requests.Keys),
    *(requests.Own, requests.HandOver, requests.TakeOver, requests.GetParty, requests.Serving),
)


@dataclass(eq=False)
class _Attempt:
    host: Player
    heir: Player
    session: Session
    """The heir's connection."""
    deadline: float
    lapse: str
    """What it means if the deadline passes."""
    stage: Stage = Stage.ASKED
    parcel: Parcel | None = None
    serving: requests.Serving | None = None
    reached: bool = False
    """Whether the heir's server has answered, so that only the heir's confirmation is missing."""
    due: tuple[float, Callable[[], None]] | None = None


class Handover:
    def __init__(
        self, context: Context, setup: Setup, players: Players, sessions: Sessions, hold: Callable[[bool], None]
    ) -> None:
        """`hold` stops all play, or lets it go on."""
        self._context = context
        self._outbox = context.outbox
        self._setup = setup
        self._players = players
        self._sessions = sessions
        self._hold = hold
        self._attempt: _Attempt | None = None

    @property
    def is_done(self) -> bool:
        return self._attempt is not None and self._attempt.stage == Stage.DONE

    @property
    def is_long_done(self) -> bool:
        return self._attempt is not None and self.is_done and self._context.now >= self._attempt.deadline

    def intercepts(self, session: Session, request: requests.Request) -> bool:
        """Refuse or redirect a request that would make the copy stale. Returns whether it has been dealt with."""
        attempt = self._attempt
        if attempt is None or attempt.stage == Stage.ASKED:
            return False
        if attempt.stage == Stage.DONE and attempt.serving:
            self._send_on(attempt, attempt.serving, session)
            self._sessions.disconnect(session.id)
            return True
        newcomer = isinstance(request, requests.Login) and not request.code
        if newcomer or not isinstance(request, _WHILE_MOVING):
            raise Refused(
                Title.MOVING, f"The party is moving to {attempt.heir.name}'s computer. Try again in a moment."
            )
        return False

    # The owner

    def ask(self, host: Player, name: str) -> None:
        if self._attempt:
            raise Refused(Title.CANNOT_HAND_OVER, f"{self._attempt.heir.name} has been asked already.")
        heir = self._players.find(name)
        if heir is host:
            raise Refused(Title.CANNOT_HAND_OVER, "That is you. Name a guest.")
        if not (heir.session and heir.session.can_host):
            raise Refused(Title.CANNOT_HAND_OVER, f"{heir.name} cannot host: that takes the window.")
        deadline = self._context.now + ANSWER_SECONDS
        self._attempt = attempt = _Attempt(host, heir, heir.session, deadline, f"{heir.name} did not answer.")
        self._show(attempt)
        self._outbox.tell(host, Kind.HOST, f"You have asked {heir.name} to take over as host.")

    def call_off(self, by: Player) -> None:
        if self._attempt is None:
            raise Refused(Title.CANNOT_HAND_OVER, "Nobody has been asked to take over.")
        self._fail(self._attempt, f"{by.name} has called it off.")

    # The heir

    def _attempt_of(self, session: Session) -> _Attempt:
        if self._attempt is None or self._attempt.session is not session:
            raise Refused(Title.CANNOT_HAND_OVER, "You have not been asked to take over, or no longer are.")
        return self._attempt

    def answer(self, session: Session, request: requests.TakeOver) -> None:
        attempt = self._attempt_of(session)
        name, now = attempt.heir.name, self._context.now
        if not request.accept:
            problem = clean(request.problem)[:300]
            self._fail(attempt, f"{name}'s computer says: {problem}" if problem else f"{name} said no.")
        elif attempt.reached and attempt.serving:
            self._finish(attempt, attempt.serving)
        elif attempt.stage == Stage.ASKED:
            attempt.stage, attempt.deadline, attempt.lapse = Stage.MOVING, now + MOVE_SECONDS, "It took too long."
            # A move that is being stored may yet end its match.
            attempt.due = (now + _SETTLE_SECONDS, partial(self._pack, attempt, self._packed))
            self._hold(True)
            self._show(attempt)
            text = f"The party is moving to {name}'s computer. Play stands still for a moment."
            self._outbox.tell(self._players.values(), Kind.INFO, text)

    def send_part(self, session: Session, offset: int) -> None:
        attempt = self._attempt_of(session)
        if attempt.parcel is None:
            raise Refused(Title.CANNOT_HAND_OVER, "The party has not been packed yet.")
        data = attempt.parcel.data
        part = updates.PartyPart(offset, len(data), data[offset : offset + _PART_BYTES], self._setup.password)
        self._outbox.send_to([session.id], part)

    def serving(self, session: Session, request: requests.Serving) -> None:
        attempt = self._attempt_of(session)
        if attempt.parcel is None or attempt.serving:
            raise Refused(Title.CANNOT_HAND_OVER, "Say that once, after you have fetched the party.")
        attempt.serving, attempt.deadline = request, self._context.now + PROBE_SECONDS
        attempt.lapse = f"Nobody can connect to {attempt.heir.name}'s computer. Its firewall must let netgame in."
        self._probe(attempt, request)

    # The steps that wait for the store or the network

    def _pack(self, attempt: _Attempt, then: Callable[[_Attempt, Parcel], None]) -> None:
        def packed(parcel: Parcel | None) -> None:
            if attempt is not self._attempt:
                return
            if parcel is None:
                self._fail(attempt, "The server cannot save, so a copy would not be whole.")
            else:
                then(attempt, parcel)

        self._outbox.store(lambda store: store.pack(), packed)

    def _packed(self, attempt: _Attempt, parcel: Parcel) -> None:
        if len(parcel.data) > updates.PARTY_BYTES:
            self._fail(attempt, f"The party is larger than {updates.PARTY_BYTES // 10**6} MB.")
            return
        attempt.parcel = parcel
        self.send_part(attempt.session, 0)

    def _probe(self, attempt: _Attempt, serving: requests.Serving) -> None:
        def probed(fingerprint: str | None) -> None:
            if fingerprint == self._setup.fingerprint:
                self._pack(attempt, self._ask_to_confirm)
            else:
                attempt.due = (self._context.now + 1, partial(self._probe, attempt, serving))

        self._outbox.probe(Probe(attempt.session.address, serving.port, probed))

    def _ask_to_confirm(self, attempt: _Attempt, newest: Parcel) -> None:
        if not attempt.parcel or newest.play != attempt.parcel.play:
            self._fail(attempt, "Something was played while it was copied. Try again.")
            return
        attempt.reached, attempt.lapse = True, f"{attempt.heir.name}'s computer did not confirm it."
        attempt.deadline = self._context.now + PROBE_SECONDS
        self._show(attempt)

    def _finish(self, attempt: _Attempt, serving: requests.Serving) -> None:
        attempt.stage, attempt.deadline = Stage.DONE, self._context.now + SIGNPOST_SECONDS
        self._show(attempt)
        for session in self._sessions.values():
            self._send_on(attempt, serving, session)
        for id in list(self._sessions):  # After all the goodbyes, so that nobody hears that the others have dropped.
            self._sessions.disconnect(id)
        # Only now: a crash in between leaves two copies, and the other way round it would leave none in use.
        self._outbox.store(lambda store: store.give_away())
        where = format_address(attempt.session.address, serving.port, short=True)
        self._outbox.log(
            f"The party has moved to {attempt.heir.name}'s computer, at {where}. This server can be stopped."
        )

    def _send_on(self, attempt: _Attempt, serving: requests.Serving, session: Session) -> None:
        """Say goodbye to a connection, with the address at which it can reach the heir."""
        host = attempt.session.address
        if session is attempt.session:
            host = "127.0.0.1"
        elif ip_address(host).is_loopback:  # The heir is on this machine.
            host = session.reached
        how = f"Join it at {format_address(host, serving.port, short=True)}"
        if session.terminal:
            how = f"Connect with: telnet {host} {serving.telnet_port}"
        message = f"The party has moved to {attempt.heir.name}'s computer. {how}"
        self._outbox.send_to([session.id], updates.Goodbye(Reason.MOVED, message, format_address(host, serving.port)))
        self._outbox.close(session.id)

    # Time and failure

    def tick(self) -> None:
        attempt, now = self._attempt, self._context.now
        if attempt is None or attempt.stage == Stage.DONE:
            return
        if attempt.heir.session is not attempt.session:
            self._fail(attempt, f"{attempt.heir.name} has gone.")
        elif now >= attempt.deadline:
            self._fail(attempt, attempt.lapse)
        elif attempt.due and now >= attempt.due[0]:
            step, attempt.due = attempt.due[1], None
            step()

    def _fail(self, attempt: _Attempt, why: str) -> None:
        self._attempt, both = None, [attempt.host, attempt.heir]
        self._outbox.send(both, updates.HandOver())
        if attempt.stage == Stage.MOVING:
            self._hold(False)
        told = self._players.values() if attempt.stage == Stage.MOVING else both
        self._outbox.tell(told, Kind.INFO, f"The party stays here. {why}")

    def _show(self, attempt: _Attempt) -> None:
        update = updates.HandOver(attempt.stage, attempt.host.name, attempt.heir.name, attempt.reached)
        self._outbox.send([attempt.host, attempt.heir], update)
