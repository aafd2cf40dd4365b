"""Stack a deck so that a written-out game can be played, and play it through the public interface.

A script is "0 go, 1 -, 0 100, 1 flat 0, 0 pass": a seat and its move, where "-" discards a card of no interest.
"""

import random
from collections import Counter

import pytest

from netgame import games
from netgame.games.millebornes.cards import CARDS, SAFETIES, SAFETY_FOR, deck
from netgame.games.millebornes.moves import refusal
from netgame.games.table import EDITION

GAME = games.load("millebornes")
TABLES = [(players, False) for players in range(2, 7)] + [(4, True), (6, True)]


def stacked(script="", players=2, holding=None, edition=EDITION, **options):
    """The match after the script. `holding` gives seats up to five more cards, which stay in their hands."""
    steps = [(int(step.split()[0]), step.split()[1:]) for step in script.split(",") if step.strip()]
    wanted = {seat: (holding or {}).get(seat, "").split() for seat in range(players)}
    receivers = list(range(players)) * 6
    hazard = None
    for seat, words in steps:
        if words[0] not in ("pass", "finish", "extend"):
            card = words[-1] if words[0] == "discard" else SAFETY_FOR[hazard] if words == ["coup"] else words[0]
            wanted[seat].append(card)
            receivers.append(seat)
            hazard = card
    rest = deck(players) - Counter(card for cards in wanted.values() for card in cards)
    filler = sorted(rest.elements(), key=CARDS.index, reverse=True)
    dull = {seat: [] for seat in wanted}
    top = []
    for seat in receivers[: deck(players).total()]:
        card = wanted[seat].pop(0) if wanted[seat] else "-"
        if card == "-":
            card = filler.pop()
            dull[seat].append(card)
        top.append(card)
    match = GAME.start(players, options, seed=0, decks=[top + filler[::-1]])
    match.edition = edition
    for seat, words in steps:
        match.play(seat, f"discard {dull[seat].pop(0)}" if words == ["-"] else " ".join(words))
    return match


def solo(cards):
    """Seat 0 of two plays these cards while seat 1 discards. It ends on seat 0's last card."""
    *first, last = cards.split()
    return "".join(f"0 {card}, " + "1 -, " * (card not in SAFETIES) for card in first) + f"0 {last}, "


def idle(turns, players=2, first=0):
    return "".join(f"{(first + turn) % players} -, " for turn in range(turns))


def car(match, index=0):
    return match.view(None)["cars"][index]


def points(match, index=0):
    row = match.view(None)["last_deal"]["cars"][index]
    return {item: value for item, value in row["points"].items() if value}


def refused(match, seat, move, reason):
    """The move is refused for that reason, the view alone says the same, and nothing changes."""
    before = [match.view(other) for other in range(match.players)]
    with pytest.raises(games.IllegalMove, match=reason) as error:
        match.play(seat, move)
    assert refusal(before[seat], move) == str(error.value)
    assert move not in match.legal(seat)
    assert [match.view(other) for other in range(match.players)] == before


def random_play(match, seed):
    """Yield before each random move and at the end. Plays are favoured, or no car would get far."""
    rng = random.Random(seed)
    while match.to_move:
        yield
        seat = rng.choice(match.to_move)
        legal = match.legal(seat)
        plays = [move for move in legal if not move.startswith("discard")]
        match.play(seat, rng.choice(plays if plays and rng.random() < 0.9 else legal))
    yield
