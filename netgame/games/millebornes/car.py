"""A car is its piles of cards. Its state is read off them, so taking a hazard back restores it."""

from dataclasses import dataclass, field

from netgame.games.millebornes.cards import DISTANCES, HAZARDS, SAFETIES, SAFETY_FOR
from netgame.games.millebornes.view import CarView


@dataclass
class Car:
    seats: list[int]
    distance: list[str] = field(default_factory=list)
    battle: list[str] = field(default_factory=list)
    limits: list[str] = field(default_factory=list)
    safeties: list[str] = field(default_factory=list)
    coups: list[str] = field(default_factory=list)

    @property
    def km(self) -> int:
        return sum(map(DISTANCES.__getitem__, self.distance))

    def pile_for(self, card: str) -> list[str]:
        if card in DISTANCES:
            return self.distance
        if card in SAFETIES:
            return self.safeties
        return self.limits if card in ("limit", "end-limit") else self.battle

    def view(self) -> CarView:
        battle, limit = self._top(self.battle), self._top(self.limits)
        hazard = battle if battle in HAZARDS else None
        return CarView(
            seats=list(self.seats),
            km=self.km,
            distance=list(self.distance),
            moving=battle == "go" or (hazard is None and "right-of-way" in self.safeties),
            hazard=hazard,
            limited=limit == "limit",
            battle_top=battle,
            limit_top=limit,
            safeties=list(self.safeties),
            coups=list(self.coups),
        )

    def _top(self, pile: list[str]) -> str | None:
        if not pile:
            return None
        safety = SAFETY_FOR.get(pile[-1])
        return safety if safety in self.safeties else pile[-1]
