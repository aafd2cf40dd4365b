import random

from netgame.games.plump import GAME
from netgame.games.plump.cards import DECK

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed"]


def stacked(hands, turned):
    """The top of a deck that deals these hands, in bidding order, and then turns a card up."""
    return [card for cards in zip(*map(str.split, hands), strict=True) for card in cards] + [turned]


def dealt(hands, turned, moves="", **options):
    """A match whose first deal is these hands, after the moves."""
    deck = stacked(hands, turned)
    match = GAME.start(len(hands), {"cards": len(hands[0].split()), **options}, seed=0, decks=[deck])
    return play(match, moves)


def play(match, moves):
    """Cards and bids in turn, a bid as its bare number."""
    for move in moves.split():
        match.play(match.to_move[0], f"bid {move}" if move.isdigit() else move)
    return match


def random_moves(match, seed):
    """Play the match out, yielding the seat and its move just before each is made."""
    rng = random.Random(seed)
    while match.to_move:
        seat = match.to_move[0]
        move = rng.choice(match.legal(seat))
        yield seat, move
        match.play(seat, move)


def cards_in(value):
    """Every card anywhere in a view."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return set().union(*map(cards_in, value))
    return {value} & set(DECK)
