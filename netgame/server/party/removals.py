"""Keeps the guests whom the owner has removed out of the party, also after a restart or a hand-over.

A removal holds against the guest's name, device and address. Others can share that address, as behind a travel router.
Those who were known to be on another device are spared, and anyone else there has to ask the owner.
"""

from msgspec.structs import replace

from netgame.protocol.codes import Title
from netgame.protocol.text import clean, fold
from netgame.server.party.context import Context
from netgame.server.party.effects import Refused
from netgame.server.party.players import OWN_MACHINE, Player, Session
from netgame.server.party.roster import Roster
from netgame.store.records import PLAYER_SECONDS, Removal


class Removals:
    def __init__(self, context: Context, roster: Roster, saved: list[tuple[Removal, int]]) -> None:
        """`saved` has each stored removal with its age in seconds."""
        self._context = context
        self._roster = roster
        self._removals = {fold(one.name): one for one, _ in saved}
        self._until = {fold(one.name): context.now + PLAYER_SECONDS - age for one, age in saved}

    @property
    def names(self) -> list[str]:
        return [removal.name for removal in self._removals.values()]

    def add(self, guest: Player, by: Session) -> list[str]:
        """Keep a guest out for a day, and return all the names that their device has. The owner's own is exempt."""
        owner = by.player
        device = "" if owner and guest.device == owner.device else guest.device
        address = "" if guest.machine in (by.machine, OWN_MACHINE) else guest.machine
        logins = [login for login in self._roster.logins if not (owner and fold(login.name) == fold(owner.name))]
        names = [guest.name, *(login.name for login in logins if device and login.device == device)]
        names = list({fold(name): name for name in names}.values())  # The guest's own comes first.
        spared = [fold(one.name) for one in logins if one.address == address and one.device not in ("", device)]
        for name in names:
            self._until[fold(name)] = self._context.now + PLAYER_SECONDS
            self._store(Removal(name, address, device, spared))
        return names

    def _store(self, removal: Removal) -> None:
        key = fold(removal.name)
        self._removals[key] = removal
        self._context.outbox.store(lambda store: store.add_removal(key, removal))

    def covers(self, name: str, device: str) -> bool:
        """Say whether this name or this device has been removed."""
        return fold(name) in self._removals or any(one.device == device != "" for one in self._removals.values())

    def at_address(self, machine: str, name: str = "") -> str:
        """Return the name of someone who was removed at an address, unless the given name is spared there."""
        there = (one for one in self._removals.values() if one.address == machine != "")
        return next((one.name for one in there if fold(name) not in one.spared), "")

    def spare(self, machine: str, name: str) -> None:
        """Let a guest whom the owner has admitted rejoin from an address where someone was removed."""
        for removal in list(self._removals.values()):
            if removal.address == machine and fold(name) not in removal.spared:
                self._store(replace(removal, spared=[*removal.spared, fold(name)]))

    def lift(self, name: str) -> list[str]:
        """End a removal, with those of the same device, and return their names."""
        if (removal := self._removals.get(fold(name))) is None:
            raise Refused(Title.NOBODY_OF_THAT_NAME, f"Nobody called {clean(name)[:40]!r} has been removed.")
        names = [one.name for one in self._removals.values() if one is removal or one.device == removal.device != ""]
        self._drop(list(map(fold, names)))
        return names

    def _drop(self, keys: list[str]) -> None:
        for key in keys:
            del self._removals[key], self._until[key]
        if keys:
            self._context.outbox.store(lambda store: store.drop_removals(keys))

    def sweep(self) -> None:
        self._drop([key for key, until in self._until.items() if until <= self._context.now])
