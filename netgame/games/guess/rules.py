"""The rules of Guess."""

import random
from collections import deque

from netgame.games.contract import IllegalMove
from netgame.games.guess.view import Answer, GuessEvent, GuessView, Try
from netgame.games.options import Options
from netgame.games.table import CommonView, Dealer, Match

LOWEST, HIGHEST = 0, 100
NUMBERS = tuple(str(number) for number in range(LOWEST, HIGHEST + 1))

# A guess may be repeated without end, and a view must still fit a message.
_GUESSES_KEPT = 100


class GuessMatch(Match[GuessView, GuessEvent]):
    def __init__(self, game: str, players: int, options: Options, dealer: Dealer) -> None:
        super().__init__(game, players, options, dealer)
        self._secret = int(dealer.next_deck()[0])
        self._low, self._high = LOWEST, HIGHEST
        self._guesses: deque[Try] = deque(maxlen=_GUESSES_KEPT)
        self._tries = 0

    @property
    def to_move(self) -> tuple[int, ...]:
        return () if self._winners else (0,)

    def _legal(self, seat: int) -> list[str]:
        return list(NUMBERS)

    def _play(self, seat: int, move: str) -> float:
        if move not in NUMBERS:
            fault = "out of range" if move.removeprefix("-").isdecimal() else "not a whole number"
            raise IllegalMove(f"That is {fault}: guess from {LOWEST} to {HIGHEST}.")
        number = int(move)
        answer: Answer = "higher" if self._secret > number else "lower" if self._secret < number else "right"
        self._tries += 1
        if answer == "higher":
            self._low = max(self._low, number + 1)
        elif answer == "lower":
            self._high = min(self._high, number - 1)
        else:
            self._low = self._high = number
            self._scores[seat] = self._tries
            self._winners = (seat,)
        self._guesses.append(Try(number=number, answer=answer))
        self._log(
            {"n": self._n, "kind": "guess", "seat": seat, "number": number, "answer": answer, "tries": self._tries}
        )
        return 0.0

    def _view(self, seat: int | None, common: CommonView[GuessEvent]) -> GuessView:
        return GuessView(
            **common,
            guesses=list(self._guesses),
            tries=self._tries,
            low=self._low,
            high=self._high,
            secret=self._secret if self._winners else None,
        )

    def _adopt(self, view: GuessView, rng: random.Random) -> None:
        self._low, self._high, self._tries = view["low"], view["high"], view["tries"]
        self._guesses = deque(view["guesses"], _GUESSES_KEPT)
        self._secret = rng.randint(self._low, self._high)
