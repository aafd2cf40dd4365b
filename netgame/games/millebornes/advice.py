"""Words for someone who has never played: what a card does, and why it cannot be played."""

from netgame.games.millebornes import moves
from netgame.games.millebornes.cards import (
    CARD_NAMES,
    DISTANCES,
    HAZARD_FOR,
    HAZARDS,
    REMEDY_FOR,
    SAFETIES,
    SAFETY_FOR,
    SPEED_LIMIT,
)
from netgame.games.millebornes.view import Hit, MilleBornesView

_EFFECTS = {
    "go": "A green light: it starts your car, and cures Stop.",
    "end-limit": "Lifts the speed limit from your car.",
    "limit": f"Holds an opponent to {SPEED_LIMIT} km a turn.",
    "200": "Drives 200 km. A car may use two in a deal.",
}


def effect(card: str) -> str:
    if card in _EFFECTS:
        return _EFFECTS[card]
    if card in DISTANCES:
        return f"Drives your car {card} km."
    if card in HAZARDS:
        return f"Halts a moving opponent until they play {CARD_NAMES[REMEDY_FOR[card]]}."
    if card in SAFETIES:
        blocked = " and ".join(CARD_NAMES[hazard] for hazard in HAZARDS if SAFETY_FOR[hazard] == card)
        return f"Cures and blocks {blocked}, and you play again. Or keep it for when you are hit: 300 points more."
    return f"Cures {CARD_NAMES[HAZARD_FOR[card]]}. Then you need Go."


def targets(view: MilleBornesView, card: str) -> list[int]:
    """The cars that a hazard may hit now."""
    return [int(move.split()[1]) for move in view["legal"] if move.startswith(f"{card} ")]


def obstacle(view: MilleBornesView, card: str) -> str | None:
    """Why the card could not be played on the table as it is, whoever has the turn. It may name a seat by number."""
    position = view.copy()
    position["phase"], position["pending"] = "turn", None
    if card not in HAZARDS:
        return moves.broken_rule(position, card)
    reasons = [moves.broken_rule(position, f"{card} {car['seats'][0]}") for car in moves.opponents(view)]
    if len(reasons) == 1:
        return reasons[0]
    if None in reasons:
        return None
    state = "limited already" if card == "limit" else "stopped"
    return f"Nobody can be hit: every opponent is {state} or has {CARD_NAMES[SAFETY_FOR[card]]}."


def standing_hit(view: MilleBornesView) -> Hit | None:
    """Return the last hazard on this seat's car, while it lies there and the seat has played no card since."""
    if view["car"] is None or view["phase"] == "over":
        return None
    car = moves.own_car(view)
    for event in reversed(view["events"]):
        if event["kind"] == "hazard" and view["seat"] in event["victims"]:
            return event if event["card"] in (car["battle_top"], car["limit_top"]) else None
        if event["kind"] == "deal" or event.get("seat") == view["seat"]:
            break
    return None


def outlook(view: MilleBornesView, hazard: str) -> str:
    """What a hazard that was not answered means for its car."""
    safety = SAFETY_FOR[hazard]
    if safety in view["hand"]:
        return f"It is too late for a coup fourré, but your {CARD_NAMES[safety]} still cures it."
    needs = "Only 25 and 50 until you play End of limit." if hazard == "limit" else moves.needs(view)
    return f"{needs} Had you held {CARD_NAMES[safety]}, you could have called a coup fourré."
