"""A game's rules, with the controls of the guest who reads them."""

from collections.abc import Mapping
from functools import lru_cache

from netgame import games
from netgame.games.arena.game import ArenaGame
from netgame.games.contract import Game, Rules
from netgame.games.options import Value
from netgame.games.table import TableGame
from netgame.present.model import Controls


def how_to_play(game: Game, controls: Controls) -> str:
    """One sentence on what to do with one's hands."""
    if isinstance(game, TableGame):
        by_kind = {"touch": "Tap to pick, and again to play.", "typed": game.how_to_type}
        return by_kind.get(controls.kind, "Click to pick, and again to play.")
    compass = isinstance(game, ArenaGame) and game.compass
    if controls.kind == "touch":
        return (
            "Tap the screen's left or right half to turn."
            if compass
            else "Hold the screen's left or right half to curve."
        )
    if compass and controls.compass:
        return f"Press {' '.join(controls.compass)} for the way that you want to go."
    left, right = controls.turns or ("left", "right")
    return f"Press {left} or {right} to turn." if compass else f"Hold {left} or {right} to curve."


def rules_for(game: str, options: Mapping[str, Value], controls: Controls) -> Rules:
    """The rules with these options. The step about steering ends with the guest's own controls."""
    return _rules_for(game, tuple(options.items()), controls)


@lru_cache(maxsize=64)
def _rules_for(name: str, options: tuple[tuple[str, Value], ...], controls: Controls) -> Rules:
    if name not in games.NAMES:
        return Rules([])
    game = games.load(name)
    rules = game.rules(game.configure() | dict(options))
    own = how_to_play(game, controls)
    return rules._replace(
        steps=[step._replace(text=f"{step.text} {own}") if step.picture == "steer" else step for step in rules.steps]
    )
