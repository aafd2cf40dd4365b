"""How to play Mille Bornes, as a room's options have it."""

from netgame.games.contract import Rules, Step
from netgame.games.millebornes.cards import CARD_NAMES, HAZARDS, LONG_TRIP, REMEDY_FOR, SAFETY_FOR
from netgame.games.options import Options
from netgame.games.table import clock_rules


def rules(options: Options) -> Rules:
    steps = [
        Step(
            "drive",
            "Drive",
            f"Each turn, play or discard one card. Play Go, then distance, to exactly {options['trip']} km.",
        ),
        Step("hazard", "Hit", "A hazard stops or slows a rival's car."),
        Step("remedy", "Mend", "When you are hit, play the remedy, and then Go again."),
        Step(
            "safety",
            "Be safe",
            "A safety cures its hazard, keeps it off for the whole deal, and gives you another turn.",
        ),
    ]
    details = [
        "Stop, Out of fuel, Flat tyre and Accident hit only a moving car. Under a Speed limit you may play only 25 and "
        "50. With Right of way you never need Go again. A car may play at most two 200s.",
        "Hit while you hold the matching safety? Call coup fourré at once: the hazard is thrown away, you score 300 "
        "more, and it is your turn.",
        "You score 1 a km, 100 a safety (300 more for all four) and 400 for the trip: 300 more with no 200, 300 more "
        "if the draw pile is empty, and 500 more if no opponent has moved.",
    ]
    if options["trip"] != LONG_TRIP:
        details.append(
            f"Whoever completes the trip may extend it to {LONG_TRIP}: 200 points for getting there first, or else 200 "
            "to each opponent."
        )
    if options["teams"]:
        details.append("Opposite seats are a team, and share one car and its score.")
    if target := options["target"]:
        details.append(f"Deals go on until someone has {target} points. Then the highest total wins.")
    else:
        details.append("There is one deal, and the highest score wins.")
    chart = [[hazard, REMEDY_FOR[hazard], SAFETY_FOR[hazard]] for hazard in HAZARDS]
    return Rules(
        steps,
        [*details, *clock_rules(options, "a card is discarded for you")],
        "The cards",
        ("Hazard", "Remedy", "Safety"),
        [[Step(card, CARD_NAMES[card], "") for card in row] for row in chart],
    )
