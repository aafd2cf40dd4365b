"""Plays a deal to its end at many imagined tables at once. Arrays are indexed by seat, then by table."""

from collections.abc import Sequence

import numpy as np

from netgame.games.plump.bits import EVERY_CARD, PLACE, SUIT_AT, Flags, Ints, either, highest
from netgame.games.plump.cards import suit_of
from netgame.games.plump.guesses import Guesses
from netgame.games.plump.moves import read_bid
from netgame.games.plump.rules import bidding_order, winning_play
from netgame.games.plump.tactics import Tactics
from netgame.games.plump.view import Play, PlumpView


class Playout:
    """A table for every pair of a move and a guess. All moves meet the same guesses and the same luck."""

    def __init__(
        self,
        view: PlumpView,
        tactics: Tactics,
        guesses: Guesses,
        moves: Sequence[str],
        rng: np.random.Generator,
    ) -> None:
        self._view, self._tactics, self._moves, self._random = view, tactics, moves, rng
        self._guesses = guesses.hands.shape[1]
        self._tables = np.arange(self._guesses * len(moves))
        self._hands: Ints = np.tile(guesses.hands, len(moves))
        self._careless: Flags = np.tile(guesses.careless, len(moves))
        self._strength = np.tile(tactics.strength(guesses.hands), len(moves))
        self._tricks_left = len(view["hand"])

    def run(self) -> tuple[Ints, Ints]:
        """The bids and the tricks taken at the end. The tables of the first move come first."""
        view = self._view
        bids = self._finish_bidding()
        need = bids - np.array(view["taken"])[:, None]
        if view["phase"] == "bidding":
            order = np.array(bidding_order(view["dealer"], view["players"]))
            by_bid = view["rules"]["lead"] == "highest-bid"
            leader = order[bids[order].argmax(axis=0) * by_bid]
        else:
            leader = self._finish_trick(need)
        for tricks in range(len(view["hand"]) - (view["phase"] == "playing"), 0, -1):
            self._tricks_left = tricks
            card = self._play(leader, need, None, None, last=False)
            leader = self._follow(leader, 1, SUIT_AT[card], card, leader, need)
        return bids, bids - need

    def _finish_bidding(self) -> Ints:
        view, size = self._view, self._tactics.size
        bids = np.zeros(self._hands.shape, np.int64)
        for seat in bidding_order(view["dealer"], view["players"]):
            if (made := view["bids"][seat]) is not None:
                bids[seat] = made
            elif seat == view["seat"]:
                bids[seat] = np.repeat(np.array([read_bid(move) for move in self._moves]), self._guesses)
            else:
                aim = np.where(self._careless[seat], self._luck(size + 1), self._strength[seat].clip(0, size))
                bid = aim.round()
                if seat == view["dealer"] and view["rules"]["hook"]:
                    upwards = (bid == 0) | (aim > bid) & (bid < size)
                    bid += (bids.sum(axis=0) + bid == size) * np.where(upwards, 1, -1)
                bids[seat] = bid
        return bids

    def _finish_trick(self, need: Ints) -> Ints:
        """Make each table's own move, play the current trick out and return who takes it."""
        view = self._view
        me, trump, hands = view["to_move"][0], suit_of(view["trump_card"]), self._hands
        tricks = [[*view["trick"], Play(seat=me, card=move)] for move in self._moves]
        ahead = [winning_play(trick, trump) for trick in tricks]

        def spread(values: list[int]) -> Ints:
            return np.repeat(np.array(values, np.int64), self._guesses)

        card = spread([PLACE[move] for move in self._moves])
        hands[me] ^= 1 << card
        self._strength[me] -= self._tactics.worth[card]
        return self._follow(
            leader=spread([trick[0]["seat"] for trick in tricks]),
            played=len(tricks[0]),
            led=SUIT_AT[spread([PLACE[trick[0]["card"]] for trick in tricks])],
            best=spread([PLACE[play["card"]] for play in ahead]),
            winner=spread([play["seat"] for play in ahead]),
            need=need,
        )

    def _follow(self, leader: Ints, played: int, led: Ints, best: Ints, winner: Ints, need: Ints) -> Ints:
        players = self._view["players"]
        for step in range(played, players):
            seat = np.roll(np.arange(players), -step)[leader]
            card = self._play(seat, need, led, best, last=step == players - 1)
            beats = self._tactics.beaten_by[best] >> card & 1
            best, winner = best + (card - best) * beats, winner + (seat - winner) * beats
        need[winner, self._tables] -= 1
        return winner

    def _play(self, seat: Ints, need: Ints, led: Ints | None, best: Ints | None, last: bool) -> Ints:
        at = seat * len(self._tables) + self._tables
        tactics, hands, strength = self._tactics, self._hands.take(at), self._strength.take(at)
        playable = tactics.playable(hands, led)
        if best is None:
            card = tactics.lead(playable, need.take(at), strength, self._tricks_left)
        else:
            card = tactics.follow(playable, best, need.take(at), strength, last)
        card += (self._any_card(playable) - card) * self._careless.take(at)
        self._hands.put(at, hands ^ 1 << card)
        self._strength.put(at, strength - tactics.worth[card])
        return card

    def _any_card(self, sets: Ints) -> Ints:
        """Nearly even odds: drop a random half of each set a few times, and take the best that is left."""
        for _ in range(4):
            sets = either(sets & self._luck(EVERY_CARD + 1), sets)
        return highest(sets)

    def _luck(self, below: int) -> Ints:
        return np.tile(self._random.integers(below, size=self._guesses), len(self._moves))
