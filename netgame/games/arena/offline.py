"""An arena match with no server: the server's own rounds, moved on a tick at a time by the caller."""

from collections.abc import Mapping

from netgame.games.arena.copying import twin
from netgame.games.arena.keys import Keys
from netgame.games.arena.match import ArenaMatch
from netgame.games.arena.view import Arena
from netgame.games.arena.words import Steering, check_word


class OfflineMatch:
    def __init__(self, rules: ArenaMatch, sides: Mapping[int, int]) -> None:
        self.rules = rules
        self.finished = False
        self._keys = {seat: Keys() for seat in sides}
        self._sides = sides
        self._arena = Arena()
        self._begin_round()

    def _begin_round(self) -> None:
        self.rules.begin_round(self._keys, self._sides)
        self._steering = {seat: Steering(self.rules.round.plan.square) for seat in self._keys}
        self._unseen = True

    def take_over(self, arena: Arena) -> None:
        """Go on with this arena, whose round the rules have taken over."""
        self._keys = {driver.line.seat: driver.keys for driver in self.rules.round.drivers}
        self._arena, self._unseen = arena, False
        arena.go_on_with(*self.snapshot)

    def step(self, directions: Mapping[int, str | None] | None = None) -> None:
        """One tick. Raises ValueError, and changes nothing, for an unknown seat or word or a finished match."""
        if self.finished:
            raise ValueError("The match is over.")
        if directions is not None:
            self._steer(directions)
        if not self.rules.shown:
            self.rules.step()
            self._unseen = True
        elif self.rules.winners:
            self.finished = True
        else:
            self._begin_round()

    def _steer(self, directions: Mapping[int, str | None]) -> None:
        if not isinstance(directions, Mapping):
            raise ValueError("step takes a dict of seat to direction, such as {0: 'left'}.")
        for seat, word in directions.items():
            if seat not in self._keys:
                raise ValueError(f"seat must be from 0 to {max(self._keys)}, not {seat!r}.")
            if word is not None:
                check_word(word)
        for seat, word in directions.items():
            if (keys := self._steering[seat].keys(word)) is not None:
                self._keys[seat].waiting.append(keys)

    @property
    def arena(self) -> Arena:
        """Read from the same pages that a client gets, and only when someone asks."""
        if self._unseen:
            self._unseen = False
            self._arena.show(*self.snapshot)
        return self._arena

    @property
    def snapshot(self) -> tuple[tuple[int, int], tuple[bytes, ...]]:
        """The key and the pages that `Arena.show` takes."""
        return (self.rules.number, self.rules.round.epoch), self.rules.round.pages

    @property
    def scores(self) -> list[int]:
        points = self.rules.points
        return [points[self._sides[seat]] if seat in self._sides else 0 for seat in range(max(self._sides) + 1)]

    @property
    def winners(self) -> tuple[int, ...]:
        sides = self.rules.winners if self.finished else ()
        return tuple(seat for seat, side in self._sides.items() if side in sides)

    @property
    def traps(self) -> dict[tuple[int, int], int]:
        return self.rules.traps

    def copy(self) -> "OfflineMatch":
        """Return an independent match with the same future. What it costs does not grow with the lines."""
        arena = self.arena.copy()
        other = twin(self)
        other.rules, other._arena = self.rules.copy(), arena
        playing = {driver.line.seat: driver.keys for driver in other.rules.round.drivers}
        other._keys = {seat: playing.get(seat) or held.copy() for seat, held in self._keys.items()}
        other._steering = {seat: twin(steering) for seat, steering in self._steering.items()}
        return other
