"""Why a hint suggests its move. Each reason states only what the view shows."""

from netgame.games.millebornes.bot import is_dead
from netgame.games.millebornes.cards import DISTANCES, HAZARDS, SAFETIES
from netgame.games.millebornes.moves import own_car
from netgame.games.millebornes.view import MilleBornesView

_FIXED = {
    "coup": "It throws the hazard off, scores 300 more and gives you the turn.",
    "pass": "You do not hold the safety against this hazard.",
    "finish": "It ends the deal with the trip's points safe.",
    "go": "Your car needs a green light to drive.",
    "end-limit": "It lets you drive more than 50 km a turn again.",
}


def reason(view: MilleBornesView, move: str) -> str:
    card, _, rest = move.partition(" ")
    if move in _FIXED:
        return _FIXED[move]
    if card == "discard":
        return _for_discard(view, rest)
    if card in SAFETIES:
        return "A safety scores 100, and protects you for the rest of the deal."
    if card in HAZARDS:
        return "It holds a rival to 50 km a turn." if card == "limit" else "It stops a rival who is moving."
    if card not in DISTANCES:
        return "It cures what has stopped your car."
    if own_car(view)["km"] + DISTANCES[card] == view["trip"]:
        return "It completes the trip."
    return "It is the longest distance that you may drive."


def _for_discard(view: MilleBornesView, card: str) -> str:
    stuck = all(move.startswith("discard") for move in view["legal"])
    start = "You have no card to play" if stuck else "No hazard of yours is worth playing yet"
    if is_dead(view, card):
        return f"{start}, and this one can never be of use."
    if view["hand"].count(card) > 1:
        return f"{start}, and you hold another of these."
    return f"{start}, and this one is the easiest to spare."
