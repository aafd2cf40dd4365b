"""The waiting half of the headless client: it sends a request, and blocks until the server has dealt with it."""

import threading
from collections.abc import Callable
from typing import Self, TypeVar

from netgame.client.guest import Guest
from netgame.client.link import Link
from netgame.protocol import VERSION, ProtocolError, changes, frames, requests, updates
from netgame.protocol.text import parse_address

_REQUEST_SECONDS = 0.0125
"""A request is two messages, and the server takes 200 a second."""
_BURST = 40

R = TypeVar("R", bound=requests.Request)
U = TypeVar("U", bound=updates.Update)


class Refused(Exception):
    """The server refused a request, and nothing changed."""

    def __init__(self, origin: str, title: str, message: str) -> None:
        super().__init__(f"{title}: {message}")
        self.origin, self.title, self.message = origin, title, message

    def __reduce__(self) -> tuple[type, tuple[str, str, str]]:
        """Make the error picklable, so that it can come back from a worker process."""
        return Refused, (self.origin, self.title, self.message)


def checked(request: R) -> R:
    """The server would close the connection on a request that is past the protocol's bounds."""
    try:
        next(frames.request_reader().feed(frames.encode(request)))
    except (ProtocolError, UnicodeError) as error:
        raise Refused(frames.tag(type(request)), "Cannot send that", str(error)) from None
    return request


class BlockingClient:
    """A connection to a server whose calls wait for their answers.

    `testing.Server` replaces `_make_link`, `_start` and `_pass_time`, to run it on a supplied clock.
    """

    def __init__(self, address: str, name: str, *, password: str = "", code: str = "", watch: bool = False) -> None:
        login = checked(requests.Login(VERSION, name, code, password, watch=watch, changes=changes.KINDS))
        self._link = self._make_link(*parse_address(address), login)
        self._guest = Guest(self._link)
        self._arrived = threading.Event()
        self._news: list[updates.Update] = []
        self._stamp = 1
        self._free_at = 0.0
        self._start()
        try:
            self.wait(lambda: self._guest.settled)
        except BaseException:
            ended = self._link.ended
            self._link.close()
            if ended and ended.title:
                raise Refused("login", ended.title, ended.message) from None
            raise

    def _make_link(self, host: str, port: int, login: requests.Login) -> Link:
        return Link(host, port, login)

    def _start(self) -> None:
        self._link.on_news = self._arrived.set
        self._link.start()

    def _pass_time(self, seconds: float) -> None:
        """Return when something may have arrived."""
        self._arrived.wait(seconds)
        self._arrived.clear()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Log out. That gives up our seats."""
        self._link.close()

    def _catch_up(self) -> list[updates.Update]:
        news = self._guest.take_news(one_match=True)
        self._news += [update for update in news if not isinstance(update, updates.Pong)]
        del self._news[:-10_000]
        return news

    def _check_link(self) -> None:
        if self._link.ended and not self._link.updates:
            raise ConnectionError(self._link.ended.message)

    def poll(self, timeout: float = 1.0) -> list[updates.Update]:
        """Wait for a message or a snapshot. Returns the messages since the last poll."""
        deadline, link = self._link.clock() + timeout, self._link
        while not (self._news or link.updates or link.snapshots):
            self._check_link()
            if (left := deadline - link.clock()) <= 0:
                break
            self._pass_time(left)
        self._catch_up()
        news, self._news = self._news, []
        return news

    def wait(self, condition: Callable[[], object], timeout: float = 30.0) -> None:
        """Wait until the condition is true, or raise TimeoutError after `timeout` seconds."""
        deadline = self._link.clock() + timeout
        while True:
            self._catch_up()
            if condition():
                return
            self._check_link()
            if (left := deadline - self._link.clock()) <= 0:
                who = self._guest.name or "the client"
                raise TimeoutError(f"What {who} waited for did not happen in {timeout:g} s.")
            self._pass_time(min(left, 0.05))

    def _ask(self, request: requests.Request) -> None:
        checked(request)
        self._exchange(frames.tag(type(request)), lambda: self._link.send(request))

    def _wait_to_send(self) -> None:
        link = self._link
        self.wait(lambda: link.online and self._guest.settled and link.clock() >= self._free_at, timeout=float("inf"))
        self._free_at = max(self._free_at, link.clock() - _BURST * _REQUEST_SECONDS) + _REQUEST_SECONDS

    def _exchange(self, origin: str, send: Callable[[], object]) -> None:
        """The server answers in order, so a ping's answer shows that any refusal would have come by now."""
        link = self._link
        self._wait_to_send()
        self._stamp = (self._stamp + 2) % 2**30
        reconnects, refusal = link.reconnects, None
        send()
        link.send(requests.Ping(self._stamp))
        while True:
            news = self._catch_up()
            refusal = next((u for u in news if isinstance(u, updates.Refusal) and u.origin == origin), refusal)
            if updates.Pong(self._stamp) in news:
                break
            self._check_link()
            if link.reconnects != reconnects:
                self.wait(lambda: self._guest.settled)  # The state as it is now shows whether the request got there.
                break
            self._pass_time(0.05)
        if refusal:
            raise Refused(origin, refusal.title, refusal.message)

    def _fetch(self, request: requests.Request, kind: type[U]) -> U:
        """Ask for an update, which may come after a ping's answer. A question that a drop has lost is asked again."""
        origin, link = frames.tag(type(checked(request))), self._link
        while True:
            self._wait_to_send()
            reconnects = link.reconnects
            link.send(request)
            while link.reconnects == reconnects:
                for update in self._catch_up():
                    if isinstance(update, kind):
                        return update
                    if isinstance(update, updates.Refusal) and update.origin == origin:
                        raise Refused(origin, update.title, update.message)
                self._check_link()
                self._pass_time(0.05)
