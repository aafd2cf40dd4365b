"""How to play Kurve, as a room's options have it."""

from itertools import zip_longest

from netgame.games.arena.guide import arena_details, outlive
from netgame.games.arena.status import Power
from netgame.games.contract import Rules, Step
from netgame.games.kurve.powerups import NAMES, chosen
from netgame.games.kurve.rules import WALLS_CLOSE
from netgame.games.options import Options

_COLUMNS = {"taker": "Green: you", "others": "Red: your rivals", "all": "Blue: everyone"}
_POWERS = {
    Power.FASTER: "Faster",
    Power.SLOWER: "Slower",
    Power.THINNER: "Thinner",
    Power.GHOST: "Pass through lines",
    Power.OTHERS_FASTER: "Faster",
    Power.OTHERS_SLOWER: "Slower",
    Power.OTHERS_THICKER: "Thicker",
    Power.OTHERS_REVERSED: "Keys reversed",
    Power.OTHERS_SQUARE: "Right angles only",
    Power.WRAP: "Walls wrap round",
    Power.CLEAR: "All lines cleared",
}


def rules(options: Options) -> Rules:
    steps = [
        Step("steer", "Steer", "Your head moves by itself and leaves a line. Hold left or right to curve."),
        Step("gap", "Touch nothing", "A line or a wall ends your round. Slip through the gaps.")
        if options["gaps"]
        else Step("crash", "Touch nothing", "A line or a wall ends your round. The lines have no gaps."),
        outlive(options),
    ]
    details = ["Both keys together go straight.", *arena_details(options, WALLS_CLOSE)]
    if not options["powerups"]:
        return Rules(steps, details)
    steps.append(Step("powers", "Power-ups", "Run into one. Green acts on you, red on your rivals, blue on everyone."))
    details.append(f"A power-up appears about every {options['power_seconds']:g} s, and lasts 5 to 7 s.")
    powers = chosen(str(options["powers"]))
    cells = {
        heading: [
            Step(name, _POWERS[power], "")
            for name, power in NAMES.items()
            if power in powers and power.target == target
        ]
        for target, heading in _COLUMNS.items()
    }
    columns = {heading: column for heading, column in cells.items() if column}
    return Rules(
        steps,
        details,
        "Power-ups",
        tuple(columns),
        [list(row) for row in zip_longest(*columns.values(), fillvalue=Step("", "", ""))],
    )
