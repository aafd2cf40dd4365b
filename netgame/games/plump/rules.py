"""A match of Plump: dealing, bidding, tricks and the score sheet."""

from collections.abc import Sequence

import msgspec

from netgame.games.contract import IllegalMove
from netgame.games.options import Options
from netgame.games.plump.cards import RANKS, in_order, read_card, suit_of
from netgame.games.plump.moves import legal_moves, objection, read_bid
from netgame.games.plump.view import HouseRules, Phase, Play, PlumpEvent, PlumpView, Position, SheetRow, Trick
from netgame.games.table import CommonView, Dealer, Match

TRICK_PAUSE = 1.0
DEAL_PAUSE = 4.0


def deal_sizes(rules: HouseRules) -> list[int]:
    down = list(range(rules["cards"], 0, -1))
    return down if rules["deals"] == "down" else down + down[::-1]


def bidding_order(dealer: int, players: int) -> list[int]:
    return [(dealer + step) % players for step in range(1, players + 1)]


def winning_play(plays: Sequence[Play], trump: str | None) -> Play:
    """The highest trump, or else the highest card of the suit led."""
    led = plays[0]["card"][1]

    def strength(play: Play) -> tuple[bool, bool, int]:
        rank, suit = play["card"][0], play["card"][1]
        return suit == trump, suit == led, RANKS.index(rank)

    return max(plays, key=strength)


def points(bid: int, taken: int, scoring: str) -> int:
    if scoring == "oh-hell":
        return taken + 10 * (taken == bid)
    if taken != bid:
        return 0
    return 10 + bid if bid else 5


class PlumpMatch(Match[PlumpView, PlumpEvent]):
    def __init__(self, game: str, players: int, options: Options, dealer: Dealer) -> None:
        super().__init__(game, players, options, dealer)
        self._rules = msgspec.convert(options, HouseRules)
        self._sizes = deal_sizes(self._rules)
        self._sheet: list[SheetRow] = []
        self._last_trick: Trick | None = None
        self._begin_deal()

    @property
    def to_move(self) -> tuple[int, ...]:
        return () if self._winners else (self._turn,)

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
        order = bidding_order(self._dealer_seat, self.players)
        deck, dealt = self.dealer.next_deck(), self._size * self.players
        self._hands = {seat: in_order(deck[place : dealt : self.players]) for place, seat in enumerate(order)}
        self._trump_card = deck[dealt] if self._rules["trump"] == "turned" else None
        self._bids: dict[int, int] = {}
        self._taken = [0] * self.players
        self._trick: list[Play] = []
        self._tricks: list[Trick] = []
        self._turn = order[0]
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

    def _legal(self, seat: int) -> list[str]:
        return legal_moves(self._position(seat))

    def _play(self, seat: int, move: str) -> float:
        if reason := objection(self._position(seat), move):
            raise IllegalMove(reason)
        self._turn = (seat + 1) % self.players
        if (bid := read_bid(move)) is not None:
            self._bid(seat, bid)
            return 0.0
        card = read_card(move) or move
        self._hands[seat].remove(card)
        self._trick.append(Play(seat=seat, card=card))
        self._log({"n": self._n, "kind": "card", "seat": seat, "card": card})
        if len(self._trick) < self.players:
            return 0.0
        self._finish_trick()
        if len(self._tricks) < self._size:
            return TRICK_PAUSE
        self._finish_deal()
        return DEAL_PAUSE

    def _bid(self, seat: int, bid: int) -> None:
        self._bids[seat] = bid
        self._log({"n": self._n, "kind": "bid", "seat": seat, "bid": bid})
        if self._phase == "playing" and self._rules["lead"] == "highest-bid":
            # The bids are kept in the order made, and max keeps the earliest of equals.
            self._turn = max(self._bids, key=self._bids.__getitem__)

    def _finish_trick(self) -> None:
        best = winning_play(self._trick, suit_of(self._trump_card))
        self._turn = winner = best["seat"]
        self._taken[winner] += 1
        self._last_trick = Trick(plays=self._trick, winner=winner, deal=self._deal, trump_card=self._trump_card)
        self._tricks.append(self._last_trick)
        self._trick = []
        self._log({"n": self._n, "kind": "trick", "seat": winner, "card": best["card"]})

    def _finish_deal(self) -> None:
        bids, taken = [self._bids[seat] for seat in range(self.players)], self._taken
        earned = [points(bid, took, self._rules["scoring"]) for bid, took in zip(bids, taken, strict=True)]
        self._sheet.append(SheetRow(size=self._size, bids=bids, taken=taken, points=earned))
        self._scores = [score + more for score, more in zip(self._scores, earned, strict=True)]
        self._log({"n": self._n, "kind": "score", "deal": self._deal, "bids": bids, "taken": taken, "points": earned})
        if len(self._sheet) < len(self._sizes):
            self._begin_deal()
        else:
            self._crown(max(self._scores))
            self._log({"n": self._n, "kind": "end", "winners": list(self._winners), "score": max(self._scores)})

    def _position(self, seat: int | None) -> Position:
        return Position(
            rules=self._rules.copy(),
            phase=self._phase,
            hand=[] if seat is None else list(self._hands[seat]),
            trump_card=self._trump_card,
            forbidden_bid=self._forbidden_bid,
            trick=[play.copy() for play in self._trick],
        )

    def _view(self, seat: int | None, common: CommonView[PlumpEvent]) -> PlumpView:
        seats = range(self.players)
        return {
            **common,
            **self._position(seat),
            "deal": self._deal,
            "deal_sizes": list(self._sizes),
            "dealer": self._dealer_seat,
            "hand_sizes": [len(self._hands[other]) for other in seats],
            "bids": [self._bids.get(other) for other in seats],
            "taken": list(self._taken),
            "tricks": [_copy_trick(trick) for trick in self._tricks],
            "last_trick": _copy_trick(self._last_trick) if self._last_trick else None,
            "sheet": [_copy_row(row) for row in self._sheet],
        }


def _copy_trick(trick: Trick) -> Trick:
    return {**trick, "plays": [play.copy() for play in trick["plays"]]}


def _copy_row(row: SheetRow) -> SheetRow:
    return {**row, "bids": list(row["bids"]), "taken": list(row["taken"]), "points": list(row["points"])}
