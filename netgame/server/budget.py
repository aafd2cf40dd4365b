"""Which rooms send fewer snapshots, so that all of them fit the network."""

from collections.abc import Mapping

from netgame.games.arena.line import RATE

LONGEST_STRIDE = 3


def strides(costs: Mapping[int, int], max_mbit: float) -> dict[int, int]:
    """Ticks between snapshots for each room, from the bytes that one of its snapshots takes to all its clients."""
    chosen = dict.fromkeys(costs, 1)
    excess = sum(costs.values()) - max_mbit * 1e6 / 8 / RATE
    while max_mbit and excess > 0:
        slowable = [room for room, stride in chosen.items() if stride < LONGEST_STRIDE]
        if not slowable:
            break
        room = max(slowable, key=lambda room: costs[room] / chosen[room])
        excess -= costs[room] / chosen[room] - costs[room] / (chosen[room] + 1)
        chosen[room] += 1
    return chosen
