"""A match of Plump: dealing, bidding, tricks and the score sheet."""

import random
from collections.abc import Sequence

import msgspec

from netgame.games.contract import IllegalMove
from netgame.games.options import Options
from netgame.games.plump.cards import DECK, beats, in_order, read_card, suit_of
from netgame.games.plump.guesses import draw_hands
from netgame.games.plump.moves import legal_bids, legal_cards, objection, read_bid, trump_owed
from netgame.games.plump.view import HouseRules, Phase, Play, PlumpEvent, PlumpView, Position, SheetRow, Trick
from netgame.games.table import CommonView, Dealer, Match

TRICK_PAUSE = 1.0
DEAL_PAUSE = 4.0
_BIDS = {f"bid {bid}": bid for bid in range(len(DECK))}


def deal_sizes(rules: HouseRules) -> list[int]:
    down = list(range(rules["cards"], 0, -1))
    return down if rules["deals"] == "down" else down + down[::-1]


def bidding_order(dealer: int, players: int) -> list[int]:
    return [(dealer + step) % players for step in range(1, players + 1)]


def winning_play(plays: Sequence[Play], trump: str | None) -> Play:
    """The highest trump, or else the highest card of the suit led."""
    best = plays[0]
    for play in plays[1:]:
        if beats(play["card"], best["card"], trump):
            best = play
    return best


def points(bid: int, taken: int, scoring: str) -> int:
    if scoring == "oh-hell":
        return taken + 10 * (taken == bid)
    if taken != bid:
        return 0
    return 10 + bid if bid else 5


class PlumpMatch(Match[PlumpView, PlumpEvent]):
    """Searches copy it and play on by the thousand, so a turn's legal moves are worked out once, as it begins."""

    to_move: tuple[int, ...] = ()

    def __init__(self, game: str, players: int, options: Options, dealer: Dealer) -> None:
        super().__init__(game, players, options, dealer)
        self._rules = msgspec.convert(options, HouseRules)
        self._sizes = deal_sizes(self._rules)
        self._sheet: list[SheetRow] = []
        self._last_trick: Trick | None = None
        self._begin_deal()

    @property
    def _phase(self) -> Phase:
        if self._winners:
            return "over"
        return "bidding" if len(self._bids) < self.players else "playing"

    @property
    def _forbidden_bid(self) -> int | None:
        if not self._rules["hook"] or len(self._bids) != self.players - 1:
            return None
        unclaimed = self._size - sum(self._bids.values())
        return unclaimed if unclaimed >= 0 else None

    def _begin_deal(self) -> None:
        self._deal = len(self._sheet)
        self._size = self._sizes[self._deal]
        self._dealer_seat = (self._deal - 1) % self.players
        players, first = self.players, self._deal % self.players
        deck, dealt = self.dealer.next_deck(), self._size * players
        self._hands = [in_order(deck[(seat - first) % players : dealt : players]) for seat in range(players)]
        self._turn_up(deck[dealt] if self._rules["trump"] == "turned" else None)
        self._bids: dict[int, int] = {}
        self._taken = [0] * self.players
        self._trick: list[Play] = []
        self._tricks: list[Trick] = []
        self._give_turn(first)
        self._log(
            {
                "n": self._n,
                "kind": "deal",
                "deal": self._deal,
                "size": self._size,
                "seat": self._dealer_seat,
                "trump_card": self._trump_card,
            }
        )

    def _turn_up(self, card: str | None) -> None:
        self._trump_card, self._owed_trump = card, trump_owed(self._rules, card)

    def _give_turn(self, seat: int) -> None:
        self.to_move = (seat,)
        if self._trick:
            self._moves = legal_cards(self._hands[seat], self._trick[0]["card"][1], self._owed_trump)
        elif len(self._bids) == self.players:
            self._moves = self._hands[seat]
        else:
            self._moves = legal_bids(self._size, self._forbidden_bid)

    def _legal(self, seat: int) -> list[str]:
        return self._moves[:]

    def play(self, seat: int, move: str) -> None:
        if type(seat) is int and seat in self.to_move and type(move) is str and move in self._moves:
            self.pause = self._make(seat, move)  # It needs no tidying, and no second look at the rules.
        else:
            super().play(seat, move)

    def _play(self, seat: int, move: str) -> float:
        if reason := objection(self._position(seat), move):
            raise IllegalMove(reason)
        return self._make(seat, read_card(move) or f"bid {read_bid(move)}")

    def _make(self, seat: int, move: str) -> float:
        """Make a legal move, spelt as in the list of them."""
        if move in _BIDS:
            self._bid(seat, _BIDS[move])
            return 0.0
        self._hands[seat] = hand = self._hands[seat][:]  # Copies of the match share the old one.
        hand.remove(move)
        self._trick.append({"seat": seat, "card": move})
        self._log({"n": self._n, "kind": "card", "seat": seat, "card": move})
        if len(self._trick) < self.players:
            self._give_turn((seat + 1) % self.players)
            return 0.0
        self._finish_trick()
        if len(self._tricks) < self._size:
            return TRICK_PAUSE
        self._finish_deal()
        return DEAL_PAUSE

    def _bid(self, seat: int, bid: int) -> None:
        self._bids[seat] = bid
        self._log({"n": self._n, "kind": "bid", "seat": seat, "bid": bid})
        if len(self._bids) == self.players and self._rules["lead"] == "highest-bid":
            # The bids are kept in the order made, and max keeps the earliest of equals.
            self._give_turn(max(self._bids, key=self._bids.__getitem__))
        else:
            self._give_turn((seat + 1) % self.players)

    def _finish_trick(self) -> None:
        best = winning_play(self._trick, suit_of(self._trump_card))
        winner = best["seat"]
        self._taken[winner] += 1
        self._last_trick = {"plays": self._trick, "winner": winner, "deal": self._deal, "trump_card": self._trump_card}
        self._tricks.append(self._last_trick)
        self._trick = []
        self._log({"n": self._n, "kind": "trick", "seat": winner, "card": best["card"]})
        self._give_turn(winner)

    def _finish_deal(self) -> None:
        bids, taken = [self._bids[seat] for seat in range(self.players)], self._taken
        earned = [points(bid, took, self._rules["scoring"]) for bid, took in zip(bids, taken, strict=True)]
        self._sheet = [*self._sheet, SheetRow(size=self._size, bids=bids, taken=taken, points=earned)]
        self._scores = [score + more for score, more in zip(self._scores, earned, strict=True)]
        self._log({"n": self._n, "kind": "score", "deal": self._deal, "bids": bids, "taken": taken, "points": earned})
        if len(self._sheet) < len(self._sizes):
            self._begin_deal()
        else:
            self.to_move = ()
            self._crown(max(self._scores))
            self._log({"n": self._n, "kind": "end", "winners": list(self._winners), "score": max(self._scores)})

    def _position(self, seat: int | None) -> Position:
        return Position(
            rules=self._rules,
            phase=self._phase,
            hand=[] if seat is None else self._hands[seat],
            trump_card=self._trump_card,
            forbidden_bid=self._forbidden_bid,
            trick=self._trick,
        )

    def _view(self, seat: int | None, common: CommonView[PlumpEvent]) -> PlumpView:
        seats = range(self.players)
        return {
            **common,
            **self._position(seat),
            "deal": self._deal,
            "deal_sizes": self._sizes,
            "dealer": self._dealer_seat,
            "hand_sizes": [len(self._hands[other]) for other in seats],
            "bids": [self._bids.get(other) for other in seats],
            "taken": self._taken,
            "tricks": self._tricks,
            "last_trick": self._last_trick,
            "sheet": self._sheet,
        }

    def _adopt(self, view: PlumpView, rng: random.Random) -> None:
        self._deal, self._dealer_seat, self._sheet = view["deal"], view["dealer"], view["sheet"]
        self._size, self._taken = self._sizes[self._deal], view["taken"]
        self._trick, self._tricks, self._last_trick = view["trick"], view["tricks"], view["last_trick"]
        order = bidding_order(self._dealer_seat, self.players)
        self._bids = {seat: bid for seat in order if (bid := view["bids"][seat]) is not None}
        self._hands, self.to_move = draw_hands(view, rng), ()
        self._turn_up(view["trump_card"])
        for seat in view["to_move"]:
            self._give_turn(seat)

    def _unshare(self) -> None:
        self._hands, self._bids, self._taken = self._hands[:], self._bids.copy(), self._taken[:]
        self._trick, self._tricks = self._trick[:], self._tricks[:]
