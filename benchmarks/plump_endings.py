"""Solves the last tricks of a deal of Plump from one seat's view, over all the cards that the others might hold."""

from collections.abc import Iterator
from itertools import groupby

from netgame.games.plump import GAME
from netgame.games.plump.cards import RANKS, SUITS, suit_of
from netgame.games.plump.guesses import voids
from netgame.games.plump.rules import winning_play
from netgame.games.plump.view import Play, PlumpView

LOST, OPEN, SAFE = range(3)
"""The bid cannot be made; it depends on the others; it is made whatever they hold and do."""


def verdicts(view: PlumpView) -> dict[str, int]:
    """For each legal card."""
    me, players, trump = view["to_move"][0], view["players"], suit_of(view["trump_card"])
    owed = trump if view["rules"]["must_trump"] else None
    played = [play["card"] for trick in view["tricks"] for play in trick["plays"]]
    unseen = {rank + suit for rank in RANKS for suit in SUITS} - {view["trump_card"], *view["hand"], *played}
    unseen -= {play["card"] for play in view["trick"]}

    def distinct(cards: set[str], marks: set[str]) -> Iterator[str]:
        """Of cards with no mark between them, the lowest and the highest stand for all."""
        for suit in SUITS:
            ranked = [rank + suit for rank in RANKS if rank + suit in cards or rank + suit in marks]
            for is_mark, group in groupby(ranked, marks.__contains__):
                if not is_mark:
                    run = list(group)
                    yield from {run[0], run[-1]}

    def made(sure: bool, seat: int, trick: list[Play], hand: set[str], need: int, out: set[str], lacks: list) -> bool:
        if len(trick) == players:
            seat = winning_play(trick, trump)["seat"]
            trick, need = [], need - (seat == me)
            if not hand or not 0 <= need <= len(hand):
                return need == 0
        led, after = trick[0]["card"][1] if trick else None, (seat + 1) % players
        if seat == me:
            legal = [c for c in hand if c[1] == led] or [c for c in hand if led and c[1] == owed] or hand
            return any(made(sure, after, [*trick, Play(seat=me, card=c)], hand - {c}, need, out, lacks) for c in legal)

        held = len(hand) + any(play["seat"] == me for play in trick)

        def outcomes() -> Iterator[bool]:
            for card in distinct({c for c in out if c[1] not in lacks[seat]}, hand | {p["card"] for p in trick}):
                shown = lacks[seat] | ({led, owed} - {card[1]} if led and card[1] != led else set())
                if sum(c[1] not in shown for c in out) >= held:
                    known = [*lacks[:seat], shown, *lacks[seat + 1 :]]
                    yield made(sure, after, [*trick, Play(seat=seat, card=card)], hand, need, out - {card}, known)

        return all(outcomes()) if sure else any(outcomes())

    def verdict(card: str) -> int:
        trick, hand = [*view["trick"], Play(seat=me, card=card)], set(view["hand"]) - {card}
        state = ((me + 1) % players, trick, hand, (view["bids"][me] or 0) - view["taken"][me], unseen, voids(view))
        return SAFE if made(True, *state) else OPEN if made(False, *state) else LOST

    return {card: verdict(card) for card in view["legal"]}


def endings(matches: int) -> Iterator[tuple[PlumpView, str, dict[str, int]]]:
    """The normal bot's choices between its last two cards, or three against one rival, where they differ."""
    for seed in range(matches):
        players = 2 + seed % 2
        match, bot = GAME.start(players, {"cards": 6, "deals": "down"}, seed), GAME.bot("normal")
        while match.to_move:
            view = match.view(match.to_move[0])
            move = bot.choose(view)
            if view["phase"] == "playing" and len(view["legal"]) > 1 and len(view["hand"]) <= 5 - players:
                found = verdicts(view)
                if len(set(found.values())) > 1:
                    yield view, move, found
            match.play(match.to_move[0], move)
