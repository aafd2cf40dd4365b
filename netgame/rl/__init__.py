"""PettingZoo environments over the games' own engines: see docs/bots.md."""

from collections.abc import Mapping
from typing import Any

try:
    from pettingzoo import AECEnv
    from pettingzoo.utils import conversions, wrappers
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("netgame.rl needs PettingZoo. Run: pip install pettingzoo", name=error.name) from error

from netgame import games
from netgame.games.arena.game import ArenaGame
from netgame.games.table import TableGame
from netgame.rl.arenas import ArenaEnv
from netgame.rl.encodings import ENCODINGS
from netgame.rl.tables import TableEnv

__all__ = ["env"]


def env(
    game: str,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    *,
    ticks: int = 4,
    cell: int = 10,
    render_mode: str | None = None,
) -> AECEnv[str, Any, Any]:
    """Make a game's turn-based environment.

    In an arena an action holds for `ticks`, and the observation's grid has cells of `cell` units.
    """
    rules = games.load(game)
    players = min(2, rules.max_players) if players is None else players
    made: AECEnv[str, Any, Any]
    if isinstance(rules, ArenaGame):
        arena = ArenaEnv(rules, players, options, ticks, cell, render_mode)
        made = wrappers.OrderEnforcingWrapper(conversions.parallel_to_aec_wrapper(arena))
    elif isinstance(rules, TableGame) and rules.name in ENCODINGS:
        made = TableEnv(rules, ENCODINGS[rules.name], players, options, render_mode)
    else:
        raise ValueError(f"{rules.title} has no environment.")
    if render_mode not in (None, *made.metadata["render_modes"]):
        raise ValueError(f"render_mode must be None or {made.metadata['render_modes'][0]!r}, not {render_mode!r}.")
    return made
