"""A car is its piles of cards. Its state is read off them, so taking a hazard back restores it."""

from dataclasses import dataclass, field
from typing import Self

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

    @classmethod
    def seen_as(cls, view: CarView, just_hit: bool) -> Self:
        """A car that looks like that. One whose battle pile has `just_hit` it was moving before."""
        battle, limit, safeties = view["battle_top"], view["limit_top"], view["safeties"]
        overruled = next((hazard for hazard in HAZARDS if SAFETY_FOR[hazard] == battle), None)
        below = ["go"] if just_hit else []
        limits = [] if limit is None else ["limit" if limit in SAFETIES else limit]
        battles = [] if battle is None else [*below, overruled or battle]
        return cls(view["seats"], view["distance"], battles, limits, safeties, view["coups"])

    def copy(self) -> "Car":
        return Car(self.seats, self.distance[:], self.battle[:], self.limits[:], self.safeties[:], self.coups[:])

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
            seats=self.seats,
            km=self.km,
            distance=self.distance,
            moving=battle == "go" or (hazard is None and "right-of-way" in self.safeties),
            hazard=hazard,
            limited=limit == "limit",
            battle_top=battle,
            limit_top=limit,
            safeties=self.safeties,
            coups=self.coups,
        )

    def _top(self, pile: list[str]) -> str | None:
        if not pile:
            return None
        safety = SAFETY_FOR.get(pile[-1])
        return safety if safety in self.safeties else pile[-1]
