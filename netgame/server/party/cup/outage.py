"""Whom a cup stands still for: an outage stops it, and one absentee does not, unless they are in the final."""

import math
from collections.abc import Iterable

from netgame.server.party.context import Context
from netgame.server.party.cup.entrants import Entrants
from netgame.server.party.players import OWN_MACHINE, Player, Players

STRAGGLER_SECONDS = 60.0
"""How long the last few are waited for once most are back."""
FINALIST_SECONDS = 300.0
"""How long a finalist's seat waits while no owner is connected who could go on."""
_ONSET_SECONDS = 6.0
"""One outage is noticed on all of its connections within this long."""
_HELD_SECONDS = 60.0
"""During an outage nobody counts as gone for longer than this, so that nobody is forgotten."""


class Outage:
    def __init__(self, context: Context, players: Players, entrants: Entrants) -> None:
        self._context = context
        self._players = players
        self._entrants = entrants
        self.missing: list[str] = []
        """Those whom everything waits for."""
        self.deadline: float | None = None
        """When the cup goes on without them, if it ever does by itself."""
        self._stopped_at = -math.inf
        """When it stopped play, until the play before that has been made up for."""

    def review(self, playing: list[str], is_final: bool, was_running: bool) -> None:
        """Work out who is missing, of those who are `playing`."""
        entrants, now, players = self._entrants, self._context.now, self._players.values()
        missing = [name for name in playing if not entrants.is_heard(name)]
        patience: float | None = None
        if 2 * len(missing) < len(playing) and not self._is_network_down(playing, missing):
            if not is_final:
                missing = [name for name in missing if name in self.missing and entrants.has_just_dropped(name)]
                patience = STRAGGLER_SECONDS
            elif not any(player.session and player.session.owner for player in players):
                patience = FINALIST_SECONDS
        self.missing = missing
        if missing:
            self._stopped_at = now if was_running else self._stopped_at
            for player in players:
                player.gone_since = max(player.gone_since, now - _HELD_SECONDS)
        if not missing or patience is None or self._context.on_break:
            self.deadline = None
        elif self.deadline is None:
            self.deadline = now + patience
        elif now >= self.deadline:
            self.give_up()

    def _is_network_down(self, playing: list[str], missing: list[str]) -> bool:
        """Say whether all the devices on the network have dropped, however many play on the server's own machine."""
        afar = {player for player in self._devices(playing) if player.machine != OWN_MACHINE}
        return len(afar) > 1 and afar <= self._devices(missing)

    def _devices(self, names: Iterable[str]) -> set[Player]:
        return {player for name in names for player in self._entrants.devices(name)[:1]}

    def give_up(self) -> None:
        """Go on without those who are missing. Each takes part again as soon as they are back."""
        self._entrants.set_lapse(self.missing, "gone")
        self.missing, self.deadline = [], None

    def take_unnoticed_seconds(self) -> float:
        """Return, once for each outage, how long play went on before it was noticed. Otherwise return 0.

        It takes two devices that were cut off together. One alone may be its owner's doing, and must not undo a crash.
        """
        stopped_at = self._stopped_at
        if self._context.now > stopped_at + _ONSET_SECONDS:
            return 0.0
        devices = self._devices(self.missing)
        last_signs = [player.session.heard if player.session else player.gone_since for player in devices]
        last_signs = [time for time in last_signs if stopped_at - _ONSET_SECONDS <= time <= stopped_at]
        if len(last_signs) < 2:
            return 0.0
        self._stopped_at = -math.inf
        return stopped_at - min(last_signs) + 0.1
