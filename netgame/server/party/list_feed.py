"""Keeps clients' lists up to date. Whole lists for everyone would cost the square of the crowd."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from netgame.protocol import changes, frames, updates
from netgame.server.party.context import Context
from netgame.server.party.lists import Lists
from netgame.server.party.outbox import Listing
from netgame.server.party.players import Session

WHOLE_BYTES_A_SECOND, LEAST_BYTES_A_SECOND = 80_000, 15_000
"""For the clients that take only whole lists: their share of the first, and at least the second."""
_BURST_BYTES = 64_000
_HEADER_BYTES = 60
_GUESTS_A_SECOND = 150
"""A crowd gets its changes in larger batches: one a second for this many."""


class _Queue:
    """Those who wait for one whole list, longest first."""

    def __init__(self) -> None:
        self.readers: dict[Session, None] = {}
        self.credit: float = _BURST_BYTES
        self.update = updates.Update()
        self.size = 0


class ListFeed:
    def __init__(self, context: Context, lists: Lists, sessions: Mapping[int, Session]) -> None:
        self._context = context
        self._outbox = context.outbox
        self._lists = lists
        self._sessions = sessions
        self._queues = {listing: _Queue() for listing in Listing}
        self._newest: dict[Listing, updates.Update] = {}
        self._rate: float = WHOLE_BYTES_A_SECOND
        self._push_at = context.now
        self._at_rest = True
        """Whether nobody waits for a list, and there is no credit left to earn."""

    def _get(self, listing: Listing) -> updates.Update:
        """An unchanged list stays one object, so that all who have it share the work of comparing it."""
        if (update := self._lists.get(listing)) != self._newest.get(listing):
            self._newest[listing] = update
        return self._newest[listing]

    def show(self, session: Session, listing: Listing) -> None:
        update = self._get(listing)
        session.seen[listing] = getattr(update, listing)
        self._queues[listing].readers.pop(session, None)
        self._outbox.send_to([session.id], update)

    def tick(self, seconds: float) -> None:
        now = self._context.now
        if self._outbox.stale and now >= self._push_at:
            stale, self._at_rest = self._outbox.take_stale(), False
            self._push_at = now + len(self._sessions) / _GUESTS_A_SECOND
            if readers := [session for session in self._sessions.values() if session.lists]:
                self._push(readers, {listing: self._get(listing) for listing in stale})
        if self._at_rest:
            return
        waiting = [queue for queue in self._queues.values() if queue.readers]
        earning = waiting or list(self._queues.values())
        for queue in earning:
            queue.credit = min(queue.credit + self._rate * seconds / len(earning), _BURST_BYTES)
        for queue in waiting:
            self._serve(queue)
        self._at_rest = not waiting and all(queue.credit == _BURST_BYTES for queue in earning)

    def _push(self, readers: list[Session], lists: dict[Listing, updates.Update]) -> None:
        whole = [session for session in readers if not session.takes_changes]
        self._rate = max(WHOLE_BYTES_A_SECOND * len(whole) / len(readers), LEAST_BYTES_A_SECOND)
        new: dict[str, list[Any]] = {listing.value: getattr(update, listing) for listing, update in lists.items()}
        for listing, update in lists.items():
            queue = self._queues[listing]
            queue.update, queue.size = update, len(frames.encode(update)) + _HEADER_BYTES if whole else 0
        for group in _alike(readers):
            old = group[0].seen
            changed = {name: rows for name, rows in new.items() if rows != old[name]}
            if not group[0].takes_changes:
                for name in changed:
                    self._queues[Listing(name)].readers |= dict.fromkeys(group)
            elif changed:
                self._outbox.send_to([session.id for session in group], _changes(old, changed))
            for session in group:
                session.seen |= new

    def _serve(self, queue: _Queue) -> None:
        to = []
        while queue.readers and queue.credit > 0:
            session = next(iter(queue.readers))
            del queue.readers[session]
            if session.id in self._sessions:
                to.append(session.id)
                queue.credit -= queue.size
        if to:
            self._outbox.send_to(to, queue.update)


def _alike(readers: list[Session]) -> Iterator[list[Session]]:
    """All have the lists of the last push, but for those who have logged in or asked since."""
    groups = defaultdict(list)
    for session in readers:
        groups[session.takes_changes, *map(id, session.seen.values())].append(session)
    return iter(groups.values())


def _changes(old: Mapping[str, list[Any]], new: Mapping[str, list[Any]]) -> updates.Changes:
    drop, at, rows = {}, {}, {}
    for name in new:
        drop[name], at[name] = changes.compare(old[name], new[name])
        rows[name] = [new[name][place] for place in at[name]]
    return updates.Changes(drop, at, **rows)
