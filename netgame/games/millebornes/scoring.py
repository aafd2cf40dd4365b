"""The score table."""

from collections.abc import Sequence

from netgame.games.millebornes.car import Car
from netgame.games.millebornes.cards import SAFETIES
from netgame.games.millebornes.view import SheetRow

ITEM_NAMES = {
    "distance": "Distance",
    "safeties": "Safeties",
    "all_safeties": "All four safeties",
    "coups": "Coups",
    "trip": "Trip completed",
    "no_200": "No 200",
    "pile_empty": "Draw pile empty",
    "shutout": "Shutout",
    "extension": "Extension",
}


def earned(km: int, safeties: int, coups: int) -> dict[str, int]:
    """Return the items that a car has earned however its deal ends."""
    all_four = 300 if safeties == len(SAFETIES) else 0
    return {"distance": km, "safeties": 100 * safeties, "all_safeties": all_four, "coups": 300 * coups}


def score_deal(cars: Sequence[Car], finisher: int | None, extended_by: int | None, pile_empty: bool) -> list[SheetRow]:
    """A row per car. `finisher` and `extended_by` are the seats that completed and extended the trip."""
    caller = next((car for car in cars if extended_by in car.seats), None)
    extension_made = caller is not None and finisher in caller.seats
    rows = []
    for car in cars:
        completed = finisher in car.seats
        extension_won = car is caller if extension_made else caller is not None and car is not caller
        points = {
            **earned(car.km, len(car.safeties), len(car.coups)),
            "trip": 400 * completed,
            "no_200": 300 * (completed and "200" not in car.distance),
            "pile_empty": 300 * (completed and pile_empty),
            "shutout": 500 * (completed and all(other.km == 0 for other in cars if other is not car)),
            "extension": 200 * extension_won,
        }
        rows.append(SheetRow(seats=list(car.seats), points=points, total=sum(points.values())))
    return rows
