"""What is certain from the cards that have gone, and from the suits that others have shown to lack."""

from itertools import accumulate

from netgame.games.plump.cards import RANKS, SUITS, beats, suit_of
from netgame.games.plump.guesses import unseen, voids
from netgame.games.plump.rules import winning_play
from netgame.games.plump.view import Play, PlumpView

_ENDING = 3
"""Cards in hand from which a sure trick is better than keeping the choice."""


def _rank(card: str) -> int:
    return RANKS.index(card[0])


class Count:
    """Counts the cards for the seat that is to play one."""

    def __init__(self, view: PlumpView) -> None:
        self._view, self._trump = view, suit_of(view["trump_card"])
        self._seat, players = view["to_move"][0], view["players"]
        self._lacks, self._out = voids(view), unseen(view)
        others = [(self._seat + step) % players for step in range(1, players)]
        self._later = others[: players - 1 - len(view["trick"])]
        self._theirs, self._to_come = self._held_by(others), self._held_by(self._later)

    def _held_by(self, seats: list[int]) -> list[str]:
        """The cards that one of them may have."""
        suits = {suit for seat in seats for suit in SUITS if suit not in self._lacks[seat]}
        return [card for card in self._out if card[1] in suits]

    def choices(self, need: int) -> tuple[list[str], int]:
        """The legal cards that do not throw the bid away, and how many tricks are then still to be fought for."""
        hand, spans = self._view["hand"], {card: self._span(card) for card in self._view["legal"]}
        if certain := [card for card, span in spans.items() if span == (need, need)]:
            return certain, 0
        enough = [card for card, (least, _) in spans.items() if least == need]
        if enough and (len(hand) <= _ENDING or self._sure_trumps(hand) >= need):
            return enough, 0
        return [card for card, (least, most) in spans.items() if least <= need <= most] or list(spans), need

    def _span(self, card: str) -> tuple[int, int]:
        """The least and the most tricks that the hand can still take if it plays this card."""
        rest, trick = [other for other in self._view["hand"] if other != card], self._view["trick"]
        trumps = self._sure_trumps(rest)
        ahead = winning_play([*trick, Play(seat=self._seat, card=card)], self._trump)
        if ahead["card"] != card:
            leads = self._held_by([ahead["seat"], *self._later]) if len(rest) == 1 else self._theirs
            return trumps, len(rest) if any(self._can_take_over(other, leads) for other in rest) else 0
        if self._can_be_beaten(card, self._to_come):
            return trumps, 1 + len(rest)
        runs = not any(self._can_be_beaten(other, self._theirs) for other in rest)
        return 1 + (len(rest) if runs else trumps), 1 + len(rest)

    def _can_be_beaten(self, card: str, by: list[str]) -> bool:
        return any(beats(other, card, self._trump) for other in by)

    def _can_take_over(self, card: str, leads: list[str]) -> bool:
        """Whether it could win a trick that begins with one of those."""
        return card[1] == self._trump or any(o[1] == card[1] and _rank(o) < _rank(card) for o in leads)

    def _sure_trumps(self, hand: list[str]) -> int:
        """Count the trumps that are sure to take a trick. Each higher trump that is out can catch only one of ours."""
        trumps = sorted((card for card in hand + self._theirs if card[1] == self._trump), key=_rank, reverse=True)
        return max(accumulate((1 if card in hand else -1 for card in trumps), initial=0))
