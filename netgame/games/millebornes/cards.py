"""The 19 kinds of card: how many there are, what answers what, and what people call them."""

from collections import Counter
from collections.abc import Iterable

DISTANCES = {"25": 25, "50": 50, "75": 75, "100": 100, "200": 200}
REMEDY_FOR = {"stop": "go", "limit": "end-limit", "empty": "fuel", "flat": "spare", "accident": "repairs"}
SAFETY_FOR = {
    "stop": "right-of-way",
    "limit": "right-of-way",
    "empty": "extra-tank",
    "flat": "puncture-proof",
    "accident": "driving-ace",
}
HAZARD_FOR = {remedy: hazard for hazard, remedy in REMEDY_FOR.items()}

HAZARDS = tuple(REMEDY_FOR)
REMEDIES = tuple(HAZARD_FOR)
SAFETIES = tuple(dict.fromkeys(SAFETY_FOR.values()))
CARDS = (*DISTANCES, *REMEDIES, *HAZARDS, *SAFETIES)
"""In the order in which a hand is shown."""

HAND_SIZE = 6
SPEED_LIMIT = 50
MOST_200S = 2
SHORT_TRIP, LONG_TRIP = 700, 1000

CARD_NAMES = {card: f"{card} km" for card in DISTANCES} | {
    "go": "Go",
    "end-limit": "End of limit",
    "fuel": "Fuel",
    "spare": "Spare tyre",
    "repairs": "Repairs",
    "stop": "Stop",
    "limit": "Speed limit",
    "empty": "Out of fuel",
    "flat": "Flat tyre",
    "accident": "Accident",
    "right-of-way": "Right of way",
    "extra-tank": "Extra tank",
    "puncture-proof": "Puncture-proof",
    "driving-ace": "Driving ace",
}

_FULL_DECK = Counter(
    {"25": 10, "50": 10, "75": 10, "100": 12, "200": 4}
    | {"go": 14, "end-limit": 6, "fuel": 6, "spare": 6, "repairs": 6}
    | {"stop": 5, "limit": 4, "empty": 3, "flat": 3, "accident": 3}
    | dict.fromkeys(SAFETIES, 1)
)


def deck(players: int) -> Counter[str]:
    """Return the deck. With 2 or 3 players one of each hazard is taken out."""
    return _FULL_DECK - Counter(HAZARDS if players <= 3 else ())


def in_order(cards: Iterable[str]) -> list[str]:
    return sorted(cards, key=CARDS.index)
