"""Which moves are allowed, and why the others are not. The match and the interfaces share this."""

from netgame.games.millebornes.cards import (
    CARD_NAMES,
    DISTANCES,
    HAZARD_FOR,
    HAZARDS,
    MOST_200S,
    REMEDIES,
    REMEDY_FOR,
    SAFETY_FOR,
    SPEED_LIMIT,
)
from netgame.games.millebornes.view import CarView, MilleBornesView, Position

_WANTED = {
    None: "a green light",
    "stop": "a green light",
    "empty": "fuel",
    "flat": "a spare tyre",
    "accident": "repairs",
}
_TROUBLE = {
    "limit": "under a speed limit",
    "empty": "out of fuel",
    "flat": "stopped by a flat tyre",
    "accident": "stopped by an accident",
}


def own_car(position: Position) -> CarView:
    if position["car"] is None:
        raise ValueError("A spectator has no car.")
    return position["cars"][position["car"]]


def opponents(position: Position) -> list[CarView]:
    return [car for index, car in enumerate(position["cars"]) if index != position["car"]]


def legal_moves(position: Position) -> list[str]:
    """List the moves of a seat that is to move: its plays in the order of the hand, then its discards."""
    if position["phase"] == "coup":
        tries = ["coup", "pass"]
    elif position["phase"] == "extension":
        tries = ["finish", "extend"]
    else:
        cards = list(dict.fromkeys(position["hand"]))
        tries = []
        for card in cards:
            tries += [f"{card} {car['seats'][0]}" for car in opponents(position)] if card in HAZARDS else [card]
        tries += [f"discard {card}" for card in cards]
    return [move for move in tries if broken_rule(position, move) is None]


def can_drive_on(car: CarView, cards: set[str], trip: int) -> bool:
    """Whether these cards, safeties apart, could take the car any further if nobody hit it again."""
    hazard = car["hazard"] or "stop"
    has_light = "go" in cards or "right-of-way" in car["safeties"]
    mended = car.copy()
    mended["moving"] = car["moving"] or (REMEDY_FOR[hazard] in cards and has_light)
    mended["limited"] = car["limited"] and "end-limit" not in cards
    return any(_distance_rule(mended, km, trip) is None for card, km in DISTANCES.items() if card in cards)


def refusal(view: MilleBornesView, move: str) -> str | None:
    """The reason that `play` would give for refusing this move, or None if it is legal."""
    if not view["to_move"]:
        return "The match is over."
    if view["seat"] not in view["to_move"]:
        return "It is not your turn."
    return broken_rule(view, " ".join(move.lower().split()))


def needs(view: MilleBornesView, car: int | None = None) -> str:
    """What a car needs next, as a sentence. By default the viewer's own, which is spoken to as "you"."""
    state = own_car(view) if car is None else view["cars"][car]
    mine = car in (None, view["car"])
    left = view["trip"] - state["km"]
    if not left:
        return "You have arrived." if mine else "Has arrived."
    if state["moving"]:
        wanted = f"{left} km more" + f", at most {SPEED_LIMIT} at a time" * state["limited"]
    else:
        wanted = _WANTED[state["hazard"]]
        if state["hazard"] not in (None, "stop") and "right-of-way" not in state["safeties"]:
            wanted += ", then a green light"
    return f"{'You need' if mine else 'Needs'} {wanted}."


def broken_rule(position: Position, move: str) -> str | None:
    """The rule that a seat which is to move would break. It never repeats what was typed."""
    if pending := position["pending"]:
        safety = SAFETY_FOR[pending["hazard"]]
        if move == "coup" and safety not in position["hand"]:
            return f"A coup needs the matching safety, {CARD_NAMES[safety]}, in your hand."
        return None if move in ("coup", "pass") else "Your car was just hit: first answer coup or pass."
    if position["phase"] == "extension":
        return None if move in ("finish", "extend") else "You have reached 700 km: choose finish or extend."
    if move in ("coup", "pass"):
        return f"You can only {move} just after your car is hit. Play or discard a card."
    if move in ("finish", "extend"):
        return f"You can only {move} on reaching 700 km in a 700 km trip."

    first, _, rest = move.partition(" ")
    card = rest if first == "discard" else first
    if card not in CARD_NAMES:
        return "A move is a card from your hand, a hazard and whom it hits, or discard and a card."
    if card not in position["hand"]:
        return f"You hold no {CARD_NAMES[card]} card."
    if first == "discard":
        return None
    if card in HAZARDS:
        return _hazard_rule(position, card, rest)
    if rest:
        return f"Only a hazard is played on someone else. Play {card} by itself."
    if card in DISTANCES:
        return _distance_rule(own_car(position), DISTANCES[card], position["trip"])
    return _remedy_rule(own_car(position), card) if card in REMEDIES else None


def _distance_rule(car: CarView, km: int, trip: int) -> str | None:
    if not car["moving"]:
        return f"Distance needs a moving car: you need {_WANTED[car['hazard']]}."
    if car["limited"] and km > SPEED_LIMIT:
        return "That is over the speed limit: only 25 and 50 may be played."
    if km == 200 and car["distance"].count("200") >= MOST_200S:
        return "A car may not play a third 200 in one deal."
    if car["km"] + km > trip:
        return f"That would overshoot the trip: you need exactly {trip - car['km']} km more."
    return None


def _remedy_rule(car: CarView, remedy: str) -> str | None:
    if remedy == "go":
        if car["moving"]:
            return "Go is only for a stopped car, and yours is already moving."
        if car["hazard"] not in (None, "stop"):
            return f"Your car is {_TROUBLE[car['hazard']]}: you need {_WANTED[car['hazard']]} before Go."
        return None
    hazard = HAZARD_FOR[remedy]
    if car["limited"] if hazard == "limit" else car["hazard"] == hazard:
        return None
    return f"A remedy is played only against its hazard, and your car is not {_TROUBLE[hazard]}."


def _hazard_rule(position: Position, hazard: str, target: str) -> str | None:
    car = next((car for car in position["cars"] if target in map(str, car["seats"])), None)
    if car is None:
        example = opponents(position)[0]["seats"][0]
        return f"Say whom it hits: {hazard}, then an opponent such as seat {example}."
    if car is own_car(position):
        return f"A hazard hits an opponent, never your own {'team' if len(car['seats']) > 1 else 'car'}."
    seat = car["seats"][0]
    if target != str(seat):
        return f"A hazard names the lower seat of a team's car, which is seat {seat}."
    if SAFETY_FOR[hazard] in car["safeties"]:
        return f"You cannot hit seat {seat}, who is protected by {CARD_NAMES[SAFETY_FOR[hazard]]}."
    if hazard == "limit":
        return f"You cannot hit seat {seat}, who is already under a speed limit." if car["limited"] else None
    if not car["moving"]:
        return f"You cannot hit seat {seat}, who is stopped: {CARD_NAMES[hazard]} hits only a moving car."
    return None
