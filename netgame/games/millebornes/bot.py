"""The normal bot plays what is in front of it. The hard bot counts cards and plans the end of the trip."""

import math
import random
from collections import Counter
from collections.abc import Sequence

from netgame.games.millebornes.cards import (
    DISTANCES,
    HAZARD_FOR,
    HAZARDS,
    LONG_TRIP,
    MOST_200S,
    REMEDIES,
    REMEDY_FOR,
    SAFETIES,
    SAFETY_FOR,
    SPEED_LIMIT,
    deck,
)
from netgame.games.millebornes.moves import opponents, own_car
from netgame.games.millebornes.view import CarView, MilleBornesView


class _Turn:
    """A view, with its legal plays sorted by kind."""

    def __init__(self, view: MilleBornesView) -> None:
        self.view = view
        self.hand = self.view["hand"]
        self.car = own_car(self.view)
        self.rivals = opponents(self.view)
        self.left = self.view["trip"] - self.car["km"]
        legal = self.view["legal"]
        self.safeties = [move for move in legal if move in SAFETIES]
        self.remedies = [move for move in legal if move in REMEDIES]
        self.drives = [move for move in legal if move in DISTANCES]
        self.hits = [move for move in legal if move.split()[0] in HAZARDS]
        if len(self.rivals) > 1:
            # In a field, stopping the stragglers only helps the leaders, and leaves nobody moving.
            far = max(1, self.car["km"] // 2, max(rival["km"] for rival in self.rivals) // 2)
            self.hits = [move for move in self.hits if self.view["cars"][int(move.split()[1])]["km"] >= far]

    def suffers(self, hazard: str) -> bool:
        if hazard == "limit":
            return self.car["limited"]
        return not self.car["moving"] if hazard == "stop" else self.car["hazard"] == hazard

    def is_dead(self, card: str) -> bool:
        """Whether the table alone shows that the card will never be of use."""
        if card in DISTANCES:
            spent = card == "200" and self.car["distance"].count(card) >= MOST_200S
            return spent or DISTANCES[card] > self.left
        if card in HAZARDS:
            return all(SAFETY_FOR[card] in rival["safeties"] for rival in self.rivals)
        return card in REMEDIES and SAFETY_FOR[HAZARD_FOR[card]] in self.car["safeties"]


def is_dead(view: MilleBornesView, card: str) -> bool:
    return _Turn(view).is_dead(card)


class NormalBot:
    """Plays a safety at once, gets moving, hits whoever it can and drives its longest card."""

    def __init__(self, rng: random.Random) -> None:
        self._random = rng

    def choose(self, view: MilleBornesView) -> str:
        turn = _Turn(view)
        if turn.view["phase"] != "turn":
            return next(move for move in ("coup", "pass", "finish") if move in turn.view["legal"])
        if turn.safeties:
            return turn.safeties[0]
        if str(turn.left) in turn.drives:
            return str(turn.left)
        if turn.remedies:
            return turn.remedies[0]
        if turn.hits:
            return self._random.choice(turn.hits)
        if turn.drives:
            return max(turn.drives, key=int)
        return "discard " + min(turn.hand, key=lambda card: self._worth(turn, card))

    @staticmethod
    def _worth(turn: _Turn, card: str) -> float:
        if turn.is_dead(card):
            return 0
        if card in DISTANCES:
            return DISTANCES[card]
        if card in HAZARDS:
            return 120
        return (150 if card == "go" else 90) / turn.hand.count(card) ** 2


class HardBot:
    def choose(self, view: MilleBornesView) -> str:
        turn = _CountedTurn(view)
        if turn.view["phase"] == "coup":
            return "coup" if "coup" in turn.view["legal"] else "pass"
        if turn.view["phase"] == "extension":
            return "extend" if turn.should_extend() else "finish"
        return turn.best_move()


class _CountedTurn(_Turn):
    """A turn, with the cards that are still in the draw pile or in other hands."""

    def __init__(self, view: MilleBornesView) -> None:
        super().__init__(view)
        self.unseen = deck(self.view["players"]) - Counter(self.view["seen"]) - Counter(self.hand)
        self.draws = self.view["draw_pile"] / self.view["players"]
        self.cures = [remedy for remedy in self.remedies if remedy != "end-limit"]

    def best_move(self) -> str:
        arrival = str(self.left)
        if arrival in self.drives:
            if not self._can_idle():
                return self.safeties[0] if self.safeties else arrival
            rest = list(self.hand)
            rest.remove(arrival)
            return max(self.hits, key=self._harm) if self.hits else f"discard {min(rest, key=self._worth)}"
        if due := [safety for safety in self.safeties if self._is_due(safety)]:
            return due[0]
        if stops := [move for move in self.hits if not move.startswith("limit")]:
            return max(stops, key=self._harm)
        if self.cures:
            return self.cures[0]
        if self.hits:
            return max(self.hits, key=self._harm)
        drive = self._drive()
        if "end-limit" in self.remedies and not (drive and self._route(self.left, SPEED_LIMIT)):
            return "end-limit"
        if drive:
            return drive
        spare = min(self.hand, key=self._worth)
        if self.safeties and self._worth(spare) > 100:
            return min(self.safeties, key=self._threats)
        return f"discard {spare}"

    def _can_idle(self) -> bool:
        """Whether to wait before the line for the empty pile's bonus: nothing can stop the car or pass it."""
        covered = self.car["safeties"] + self.hand
        exposed = any(self._threats(safety) for safety in SAFETIES if safety not in covered)
        furthest = max(rival["km"] for rival in self.rivals)
        shutout = furthest == 0
        far_behind = self.view["trip"] - furthest > 100 + 40 * self.draws
        return self.draws > 0 and far_behind and not exposed and not shutout

    def should_extend(self) -> bool:
        """Extend only with most of the extra distance in hand, a long lead, and the match not already won."""
        view = self.view
        mine, best = view["scores"][self.car["seats"][0]], max(map(self._standing, self.rivals))
        if view["target"] and mine + 1100 >= view["target"] and mine + 1100 > best:
            return False
        furthest = max(rival["km"] for rival in self.rivals)
        in_hand = sum(self._distances(200))
        enough = self._route(LONG_TRIP - view["trip"], 200) is not None or (in_hand >= 150 and self.draws > 12)
        return enough and 0 < furthest <= 450

    def _threats(self, safety: str) -> int:
        return sum(self.unseen[hazard] for hazard in HAZARDS if SAFETY_FOR[hazard] == safety)

    def _is_due(self, safety: str) -> bool:
        """Say whether to play a safety now.

        A safety waits for a coup, unless it is needed, no coup can come, or the deal may end first.
        """
        driven_by_others = [car for car in self.view["cars"] if car["seats"] != [self.view["seat"]]]
        ending = any(car["moving"] and self.view["trip"] - car["km"] <= 100 for car in driven_by_others)
        if ending or not self._threats(safety):
            return True
        if safety == "right-of-way" and self.car["limited"] and "end-limit" not in self.hand:
            return True
        stopped_by = self.car["hazard"] or "stop"
        return not self.car["moving"] and not self.cures and SAFETY_FOR[stopped_by] == safety

    def _standing(self, car: CarView) -> int:
        return self.view["scores"][car["seats"][0]] + car["km"] + 100 * len(car["safeties"]) + 300 * len(car["coups"])

    def _harm(self, move: str) -> tuple[float, float]:
        """The leader first; then the hazard that is hardest to cure and cannot meet a coup."""
        hazard, seat = move.split()
        car = self.view["cars"][int(seat)]
        answers = self.unseen[REMEDY_FOR[hazard]] + 4 * self.unseen[SAFETY_FOR[hazard]]
        return car["km"] + self._standing(car) / 4, -answers

    def _distances(self, top: int) -> list[int]:
        """The distance in hand that the car may still use, longest first."""
        spare_200s = min(self.hand.count("200"), MOST_200S - self.car["distance"].count("200"))
        rest = [DISTANCES[card] for card in self.hand if card in DISTANCES and card != "200"]
        return sorted((km for km in [200] * spare_200s + rest if km <= top), reverse=True)

    def _route(self, km: int, top: int) -> list[int] | None:
        return _exactly(km, self._distances(top))

    def _drive(self) -> str | None:
        drives = self.drives
        if "200" not in self.car["distance"] and self.left <= min(400, 30 * self.draws):
            # This near, and with this many draws to come, the bonus for no 200 is worth the wait.
            drives = [card for card in drives if card != "200"]
        if not drives:
            return None
        if route := self._route(self.left, max(map(int, drives))):
            return str(route[0])
        if self.left > 200 or not self.draws:
            return max(drives, key=int)
        return max(drives, key=lambda card: (self._outs(card), int(card)))

    def _outs(self, card: str) -> int:
        """How many unseen cards would complete an exact route, once this one is played."""
        rest = self._distances(200)
        rest.remove(DISTANCES[card])
        left = self.left - DISTANCES[card]
        return sum(self.unseen[out] for out, km in DISTANCES.items() if _exactly(left - km, rest) is not None)

    def _worth(self, card: str) -> float:
        """What keeping the last copy of a card is worth. The weights were tuned against the normal bot."""
        if card in SAFETIES:
            return 1000
        if self.is_dead(card):
            return 0
        if card in HAZARDS:
            return 80 if card == "limit" else 150
        return self._distance_worth(card) if card in DISTANCES else self._remedy_worth(card)

    def _distance_worth(self, card: str) -> float:
        km, copies = DISTANCES[card], self.hand.count(card)
        if (self._route(self.left, 200) or []).count(km) >= copies:
            return 200
        return 10 + 0.3 * km if copies <= self._distances(200).count(km) else 0

    def _remedy_worth(self, card: str) -> float:
        hazard = HAZARD_FOR[card]
        if SAFETY_FOR[hazard] in self.hand:
            return 5
        spares = self.hand.count(card) - self.suffers(hazard)
        if not spares:
            return 300
        calls = [other for other in HAZARDS if other != "limit"] if card == "go" else [hazard]
        to_come = sum(self.unseen[other] for other in calls)
        if spares > to_come:
            return 1
        expected = to_come / math.sqrt(len(self.rivals))
        if card == "go":
            return 25 * min(expected, 6) / math.pow(spares, 1.5)
        return (50 if card == "end-limit" else 100) * expected / spares**3


def _exactly(km: int, cards: Sequence[int]) -> list[int] | None:
    """Cards, longest first, that add up to exactly km."""
    if km <= 0:
        return None if km else []
    if sum(cards) < km:
        return None
    for index, card in enumerate(cards):
        if (rest := _exactly(km - card, cards[index + 1 :])) is not None:
            return [card, *rest]
    return None
