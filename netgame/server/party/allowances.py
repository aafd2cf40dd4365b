"""How often someone may do what others must read. Logging in again, under any name, brings no fresh allowance."""

from copy import copy
from typing import NamedTuple, TypeVar

from netgame.server.party.limits import Bucket
from netgame.server.party.players import OWN_MACHINE, Player


class Rate(NamedTuple):
    what: str
    a_second: float
    burst: int
    outlasts_login: bool = True


CHAT = Rate("chat", 2, 5)
INVITATIONS = Rate("invitations to one person", 0.1, 3)
NOTICES = Rate("notices about coming and going", 0.5, 10)
JOINS = Rate("joins of one room", 0.2, 6, outlasts_login=False)
SECOND_THOUGHTS = Rate("taking back ready, or sitting out", 0.2, 6, outlasts_login=False)
PEOPLE_A_MACHINE = 6
"""All the logins from a guest's machine together may do as much as so many."""

Holder = TypeVar("Holder", Player, str)
_Buckets = dict[tuple[Rate, str], Bucket]
"""By rate, and by whom or what it is towards. Only those that have been drawn on."""


class Allowances:
    def __init__(self) -> None:
        self._own: dict[Player, _Buckets] = {}
        self._shared: dict[str, _Buckets] = {}
        self._left_behind: dict[str, _Buckets] = {}
        """By machine: what its last player to go had used."""

    def take(self, player: Player, rate: Rate, now: float, towards: str = "") -> bool:
        key = rate, towards
        buckets = [self._own.setdefault(player, {}).setdefault(key, Bucket(rate.a_second, rate.burst, now))]
        if rate.outlasts_login and player.machine != OWN_MACHINE:
            fresh = Bucket(rate.a_second * PEOPLE_A_MACHINE, rate.burst * PEOPLE_A_MACHINE, now)
            buckets.append(self._shared.setdefault(player.machine, {}).setdefault(key, fresh))
        return all(bucket.level(now) >= 1 for bucket in buckets) and all(bucket.take(now) for bucket in buckets)

    def refill(self, player: Player, rate: Rate, towards: str) -> None:
        for buckets in self._own.get(player), self._shared.get(player.machine):
            if buckets:
                buckets.pop((rate, towards), None)

    def went(self, player: Player) -> None:
        if used := self._own.get(player):
            self._left_behind[player.machine] = used

    def came(self, player: Player) -> None:
        if player not in self._own and (used := self._left_behind.pop(player.machine, None)):
            self._own[player] = {key: copy(bucket) for key, bucket in used.items() if key[0].outlasts_login}

    def sweep(self, now: float) -> None:
        self._own, self._shared = _drawn_on(self._own, now), _drawn_on(self._shared, now)
        self._left_behind = _drawn_on(self._left_behind, now)


def _drawn_on(holders: dict[Holder, _Buckets], now: float) -> dict[Holder, _Buckets]:
    return {
        holder: used
        for holder, buckets in holders.items()
        if (used := {key: bucket for key, bucket in buckets.items() if not bucket.is_full(now)})
    }
