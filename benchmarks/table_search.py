"""What someone who searches or trains at a table waits for, beside OpenSpiel and PettingZoo. It needs both."""

import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

import pyspiel
from pettingzoo.classic.tictactoe import tictactoe

from netgame import games, rl

PLUMP = games.load("plump")
OH_HELL = {"lead": "first-bidder", "must_trump": False, "scoring": "oh-hell", "deals": "down"}
_RUNS = 7


def _pair(ours: Callable[[], object], theirs: Callable[[], object], calls: int) -> tuple[float, float, float]:
    """The CPU microseconds of a call of each, and their ratio: medians over runs that take turns."""

    def timed(call: Callable[[], object]) -> float:
        began = time.process_time()
        for _ in range(calls):
            call()
        return (time.process_time() - began) / calls * 1e6

    runs = [(timed(ours), timed(theirs)) for _ in range(_RUNS)]
    return median(own for own, _ in runs), median(other for _, other in runs), median(a / b for a, b in runs)


def _oh_hell_deal(game, rng):
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def _oh_hell_moves(state, rng, moves=-1):
    while moves and not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
        moves -= 1
    return state


def _plump_moves(match, rng, moves=-1):
    while moves and match.to_move:
        seat = match.to_move[0]
        match.play(seat, rng.choice(match.legal(seat)))
        moves -= 1
    return match


def _plump_rows(players: int, cards: int, scale: float) -> Iterator[tuple[str, str, str]]:
    rng, options, table = random.Random(1), OH_HELL | {"cards": cards}, f"{players} players, {cards} cards"
    deals = [pyspiel.load_game("oh_hell", {"players": players, "num_tricks_fixed": n}) for n in range(cards, 0, -1)]
    match = _plump_moves(PLUMP.start(players, options, 1), rng, players * cards // 2)
    state = _oh_hell_moves(_oh_hell_deal(deals[0], rng), rng, players * cards // 2)
    view, left = match.view(match.to_move[0]), players * (cards + 1) - players * cards // 2
    for what, ours, theirs, calls, goal in (
        (
            "A random match of Plump",
            lambda: _plump_moves(PLUMP.start(players, options, rng.getrandbits(32)), rng),
            lambda: [_oh_hell_moves(_oh_hell_deal(game, rng), rng) for game in deals],
            40,
            "3×",
        ),
        (
            "A random play-out of half a deal, from a copy",
            lambda: _plump_moves(match.copy(), rng, left),
            lambda: _oh_hell_moves(state.clone(), rng),
            400,
            "3×",
        ),
        ("`copy()`", match.copy, state.clone, 5000, "8×"),
        (
            "`imagine(view)`, beside `resample_from_infostate`",
            lambda: PLUMP.imagine(view, 1),
            lambda: state.resample_from_infostate(state.current_player(), rng.random),
            300,
            "",
        ),
    ):
        own, other, ratio = _pair(ours, theirs, max(round(calls * scale), 1))
        yield f"{what} ({table}), in times `oh_hell`'s", f"{ratio:.1f}×: {own:.1f} µs against {other:.1f}", goal


def _episode(env, pick) -> None:
    """PettingZoo's own loop for an agent."""
    env.reset()
    for agent in env.agent_iter():
        seen, _, terminated, truncated, _ = env.last()
        env.step(None if terminated or truncated else pick(env, agent, seen["action_mask"]))


_PICKS = {
    "by the action space's `sample`": lambda env, agent, mask: env.action_space(agent).sample(mask),
    "by `random.choice`": lambda env, agent, mask: random.choice(mask.nonzero()[0].tolist()),
}


def rows(scale: float = 1) -> Iterator[tuple[str, str, str]]:
    yield from _plump_rows(4, 10, scale)
    yield from _plump_rows(3, 4, scale)
    ours, theirs = rl.env("tictactoe"), tictactoe.env()
    for how, pick in _PICKS.items():
        episodes = (partial(_episode, env, pick) for env in (ours, theirs))
        own, other, ratio = _pair(*episodes, max(round(200 * scale), 1))
        what = f"TicTacToe through `rl.env` with moves {how}, in times as fast as PettingZoo's own"
        yield what, f"{1 / ratio:.1f}×: {own:.0f} µs an episode against {other:.0f}", "2×"
