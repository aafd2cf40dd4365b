"""The course of a match: deals, turns, the coup fourré and the extension. `moves.py` says what is allowed."""

import random
from collections import Counter

from netgame.games.contract import IllegalMove
from netgame.games.millebornes.car import Car
from netgame.games.millebornes.cards import (
    DISTANCES,
    HAND_SIZE,
    HAZARDS,
    LONG_TRIP,
    SAFETIES,
    SAFETY_FOR,
    SHORT_TRIP,
    deck,
    in_order,
)
from netgame.games.millebornes.moves import broken_rule, can_drive_on, legal_moves
from netgame.games.millebornes.scoring import score_deal
from netgame.games.millebornes.view import MilleBornesEvent, MilleBornesView, Pending, Phase, Position, Sheet
from netgame.games.options import Options
from netgame.games.table import CommonView, Dealer, Match

COUP_SECONDS = 4.0
COUP_PAUSE, SHEET_PAUSE = 1.0, 6.0


class MilleBornesMatch(Match[MilleBornesView, MilleBornesEvent]):
    def __init__(self, game: str, players: int, options: Options, dealer: Dealer) -> None:
        super().__init__(game, players, options, dealer)
        self._car_count = players // 2 if options["teams"] else players
        self._target = int(options["target"])
        self._deal = 0
        self._last_deal: Sheet | None = None
        self._begin_deal()

    @property
    def to_move(self) -> tuple[int, ...]:
        return self._to_move

    @property
    def reflex_seconds(self) -> float | None:
        return COUP_SECONDS if self._phase == "coup" else None

    def side(self, seat: int) -> int:
        return seat % self._car_count

    def timeout_moves(self, seat: int) -> list[str]:
        return [move for move in self.legal(seat) if move.split()[0] in ("discard", "pass", "finish")]

    def _begin_deal(self) -> None:
        starter = self._deal % self.players
        self._deal += 1
        self._trip = int(self.options["trip"])
        self._extended_by: int | None = None
        self._pending: Pending | None = None
        self._cars = [Car(list(range(car, self.players, self._car_count))) for car in range(self._car_count)]
        self._discards: list[str] = []
        self._seen: Counter[str] = Counter()
        self._draw_pile = self.dealer.next_deck()[::-1]
        self._hands: list[list[str]] = [[] for _ in range(self.players)]
        self._drawn: list[list[str]] = [[] for _ in range(self.players)]
        for count in range(HAND_SIZE * self.players):
            self._hands[(starter + count) % self.players].append(self._draw_pile.pop())
        self._log({"n": self._n, "kind": "deal", "deal": self._deal, "seat": starter})
        self._begin_turn(starter)

    def _await(self, phase: Phase, *seats: int) -> None:
        self._phase = phase
        self._to_move = seats

    def _begin_turn(self, first: int) -> None:
        """Give the turn to that seat, or to the next that has a card."""
        for step in range(self.players):
            seat = (first + step) % self.players
            self._draw(seat)
            if self._is_dead_end():
                break
            if self._hands[seat]:
                self._await("turn", seat)
                return
        self._end_deal(None)

    def _is_dead_end(self) -> bool:
        """Say whether no card that is left could change a score. The first edition had them all discarded."""
        if self._draw_pile or self.edition < 2:
            return False
        for car in self._cars:
            cards = {card for seat in car.seats for card in self._hands[seat]}
            if not cards.isdisjoint(SAFETIES) or can_drive_on(car.view(), cards, self._trip):
                return False
        return True

    def _draw(self, seat: int) -> None:
        if self._draw_pile:
            card = self._draw_pile.pop()
            self._hands[seat].append(card)
            self._drawn[seat].append(card)

    def _lay(self, seat: int, card: str, pile: list[str]) -> None:
        self._hands[seat].remove(card)
        self._drawn[seat].clear()
        self._seen[card] += 1
        pile.append(card)

    def _car_of(self, seat: int) -> Car:
        return self._cars[seat % self._car_count]

    def _legal(self, seat: int) -> list[str]:
        return legal_moves(self._position(seat))

    def _play(self, seat: int, move: str) -> float:
        if reason := broken_rule(self._position(seat), move):
            raise IllegalMove(reason)
        sheet = self._last_deal
        first, _, rest = move.partition(" ")
        if self._pending and move == "coup":
            self._coup(seat, self._pending)
        elif self._pending:
            self._pass(seat, self._pending)
        elif move == "finish":
            self._end_deal(seat)
        elif move == "extend":
            self._trip, self._extended_by = LONG_TRIP, seat
            self._log({"n": self._n, "kind": "extend", "seat": seat})
            self._begin_turn(seat + 1)
        elif first == "discard":
            self._lay(seat, rest, self._discards)
            self._log({"n": self._n, "kind": "discard", "seat": seat, "card": rest})
            self._begin_turn(seat + 1)
        elif first in HAZARDS:
            self._hit(seat, first, int(rest))
        else:
            self._play_on_own_car(seat, move)
        if self._last_deal is not sheet:
            return SHEET_PAUSE
        return COUP_PAUSE if move == "coup" else 0.0

    def _play_on_own_car(self, seat: int, card: str) -> None:
        car = self._car_of(seat)
        self._lay(seat, card, car.pile_for(card))
        if card in SAFETIES:
            self._log({"n": self._n, "kind": "safety", "seat": seat, "card": card})
            self._begin_turn(seat)
            return
        if card in DISTANCES:
            self._log({"n": self._n, "kind": "distance", "seat": seat, "card": card, "km": car.km})
        else:
            self._log({"n": self._n, "kind": "remedy", "seat": seat, "card": card})
        if car.km < self._trip:
            self._begin_turn(seat + 1)
        elif self._trip == SHORT_TRIP:
            self._await("extension", seat)
        else:
            self._end_deal(seat)

    def _hit(self, seat: int, hazard: str, target: int) -> None:
        car = self._cars[target]
        self._lay(seat, hazard, car.pile_for(hazard))
        self._log({"n": self._n, "kind": "hazard", "seat": seat, "card": hazard, "victims": list(car.seats)})
        self._pending = Pending(hazard=hazard, attacker=seat, car=target)
        # Every seat of the car, safety or not, so that the pause betrays nothing.
        self._await("coup", *car.seats)

    def _pass(self, seat: int, pending: Pending) -> None:
        self._to_move = tuple(other for other in self._to_move if other != seat)
        if not self._to_move:
            self._pending = None
            self._begin_turn(pending["attacker"] + 1)

    def _coup(self, seat: int, pending: Pending) -> None:
        car, hazard = self._car_of(seat), pending["hazard"]
        safety = SAFETY_FOR[hazard]
        self._discards.append(car.pile_for(hazard).pop())
        self._lay(seat, safety, car.safeties)
        car.coups.append(safety)
        self._log(
            {
                "n": self._n,
                "kind": "coup",
                "seat": seat,
                "card": safety,
                "hazard": hazard,
                "attacker": pending["attacker"],
            }
        )
        self._pending = None
        self._draw(seat)
        self._begin_turn(seat)

    def _end_deal(self, finisher: int | None) -> None:
        rows = score_deal(self._cars, finisher, self._extended_by, pile_empty=not self._draw_pile)
        self._last_deal = Sheet(
            deal=self._deal, trip=self._trip, finisher=finisher, extended_by=self._extended_by, cars=rows
        )
        points = [rows[seat % self._car_count]["total"] for seat in range(self.players)]
        self._scores = [score + gain for score, gain in zip(self._scores, points, strict=True)]
        self._log({"n": self._n, "kind": "score", "deal": self._deal, "seat": finisher, "points": points})
        if max(self._scores) < self._target:
            self._begin_deal()
            return
        self._await("over")
        self._crown(max(self._scores))
        self._log({"n": self._n, "kind": "over", "winners": list(self._winners)})

    def _position(self, seat: int | None) -> Position:
        return Position(
            phase=self._phase,
            hand=[] if seat is None else in_order(self._hands[seat]),
            car=None if seat is None else seat % self._car_count,
            cars=[car.view() for car in self._cars],
            trip=self._trip,
            pending=self._pending,
        )

    def _view(self, seat: int | None, common: CommonView[MilleBornesEvent]) -> MilleBornesView:
        return {
            **common,
            **self._position(seat),
            "deal": self._deal,
            "target": self._target,
            "extended_by": self._extended_by,
            "drawn": [] if seat is None else self._drawn[seat],
            "hand_sizes": [len(hand) for hand in self._hands],
            "draw_pile": len(self._draw_pile),
            "discard_top": self._discards[-1] if self._discards else None,
            "seen": dict(self._seen),
            "last_deal": self._last_deal,
        }

    def _adopt(self, view: MilleBornesView, rng: random.Random) -> None:
        self._deal, self._trip, self._extended_by = view["deal"], view["trip"], view["extended_by"]
        self._pending, self._last_deal, self._seen = view["pending"], view["last_deal"], Counter(view["seen"])
        self._await(view["phase"], *view["to_move"])
        hit = self._pending["car"] if self._pending and self._pending["hazard"] != "limit" else None
        self._cars = [Car.seen_as(car, just_hit=number == hit) for number, car in enumerate(view["cars"])]
        self._discards = [view["discard_top"]] if view["discard_top"] else []
        self._draw_pile = list((deck(self.players) - self._seen - Counter(view["hand"])).elements())
        rng.shuffle(self._draw_pile)
        for seat, size in enumerate(view["hand_sizes"]):
            own = seat == view["seat"]
            self._hands[seat] = view["hand"] if own else [self._draw_pile.pop() for _ in range(size)]
            self._drawn[seat] = view["drawn"] if own else []

    def _unshare(self) -> None:
        self._cars = [car.copy() for car in self._cars]
        self._hands, self._drawn = [hand[:] for hand in self._hands], [cards[:] for cards in self._drawn]
        self._discards, self._draw_pile, self._seen = self._discards[:], self._draw_pile[:], self._seen.copy()
