"""The highlights of a match: what happens in it that is worth telling, and what is at stake.

The server works them out once, from what it sends anyway, and they travel in the scoreboard or the table. Their
texts are in the past tense, so that the ceremony can tell them again.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, cast

from netgame.games.arena.line import FINE, Line
from netgame.games.arena.match import LEAD, SUDDEN_DEATH
from netgame.games.arena.status import Crash, Status
from netgame.games.millebornes.cards import CARD_NAMES
from netgame.games.millebornes.view import MilleBornesView
from netgame.games.plump.view import PlumpView
from netgame.games.table import counted
from netgame.present.words import team_name
from netgame.protocol.rows import Highlight, Score
from netgame.protocol.updates import Scoreboard

CALLED = 3
"""The least weight of a highlight that is called out. Lesser ones are only crashes that a close-up may show."""
STREAK = 3
DEEDS = {"trap", "streak", "rounds", "bid", "coup", "stopped", "trip"}
"""The kinds that are to someone's credit, and that a ceremony may tell again."""
_NEAR_UNITS = 150
"""A trap is better to watch if the head that laid it is this near."""
_NEAR_KM = 200
_MOST_AT_ONCE = 4

Side = int | str
"""A team's number, or the name of someone who plays alone."""


def weightiest(highlights: Iterable[Highlight]) -> Highlight | None:
    """Return the highlight to call out, if there is one. Of equals it is the last."""
    called = [highlight for highlight in highlights if highlight.weight >= CALLED]
    return max(reversed(called), key=lambda highlight: highlight.weight, default=None)


def _side(row: Score) -> Side:
    return row.team or row.name


def _called(side: Side) -> str:
    return team_name(side) if isinstance(side, int) else side


def _leader(points: Mapping[Side, int]) -> Side | None:
    best = max(points.values(), default=0)
    leaders = [side for side, own in points.items() if own == best]
    return leaders[0] if len(leaders) == 1 < len(points) else None


class ArenaCaller:
    """Follows one match in an arena, from scoreboard to scoreboard."""

    def __init__(self) -> None:
        self.stakes = ""
        """What the round that is on decides, if anything."""
        self._has_begun = False
        self._tick = 0
        """Of the last crash that has been heard."""
        self._traps: Counter[tuple[int, int]] = Counter()
        """By seat, and by the tick at which its line was born."""
        self._leader: Side | None = None
        self._standing = 0
        self._winners: list[Side | None] = []

    def begin_round(self) -> None:
        self._has_begun, self._tick, self._traps = False, 0, Counter()

    def hear(self, board: Scoreboard, status: Status, alive: Sequence[Line]) -> list[Highlight]:
        """Return what has happened since the last scoreboard, or in a pile-up the best of it."""
        rows, points = {row.seat: row for row in board.rows}, {_side(row): row.points for row in board.rows}
        standing = list(dict.fromkeys(_side(rows[line.seat]) for line in alive))
        highlights: list[Highlight] = []
        if not self._has_begun:
            self._has_begun = True
            opening = _opening(board, status, points, standing)
            self.stakes = opening.title if opening else ""
            highlights += [opening] if opening else []
        elif not status.limit and status.ended is None and len(standing) == 2 < self._standing:
            first, second = map(_called, standing)
            highlights.append(Highlight("last two", "The last two", f"{first} against {second}", weight=6))
        self._standing = len(standing)
        crashes = [crash for crash in status.crashes if crash.tick > self._tick]
        for tick in sorted({crash.tick for crash in crashes}):
            highlights += self._crashes([crash for crash in crashes if crash.tick == tick], rows, status, alive)
            self._tick = tick
        leader = _leader(points)
        if leader is not None and self._leader not in (None, leader):
            highlights.append(Highlight("lead", "New leader", f"{_called(leader)} took the lead", _name(leader), 5))
        self._leader = self._leader if leader is None else leader
        if status.ended is not None and len(points) > 1:
            highlights += self._won(next((_side(row) for row in board.rows if row.name in board.winners), None))
        return sorted(highlights, key=lambda highlight: highlight.weight)[-_MOST_AT_ONCE:]

    def _crashes(
        self, crashes: list[Crash], rows: Mapping[int, Score], status: Status, alive: Sequence[Line]
    ) -> Iterator[Highlight]:
        """Tell the crashes of one tick. A line that has crashed can still trap, but is on no streak."""
        causes, heads = {crash.seat: crash.cause for crash in crashes}, {line.seat: line for line in alive}
        for crash in crashes:
            own, other = rows[crash.seat], rows.get(crash.cause)
            deciding = 2 if crash.tick == status.ended and not status.limit else 0
            if other is None or _side(other) == _side(own):
                text = crash_text(own.name, other.name if other else None).removesuffix(".")
                yield Highlight("crash", "Crash", text, own.name, 1 + deciding, crash.seat, crash.tick)
            elif causes.get(crash.cause) == crash.seat:
                text = f"{own.name} and {other.name} crashed into each other"
                if crash.seat < crash.cause:
                    yield Highlight("collision", "Collision", text, own.name, 4 + deciding, crash.seat, crash.tick)
            else:
                head = heads.get(crash.cause)
                count = 0
                if head and head.born < crash.tick:
                    count = self._traps[head.seat, head.born] = self._traps[head.seat, head.born] + 1
                near = head and math.dist((head.x / FINE, head.y / FINE), (crash.x, crash.y)) < _NEAR_UNITS
                weight = (5 if near else 3) + deciding
                kind, title, text = "trap", "Trapped", f"{other.name} trapped {own.name}"
                if count >= STREAK:
                    kind, title, weight = "streak", f"{count} in a row", weight + count
                yield Highlight(kind, title, text, other.name, weight, crash.seat, crash.tick)

    def _won(self, winner: Side | None) -> Iterator[Highlight]:
        self._winners = [*self._winners, winner] if winner in self._winners else [winner]
        if winner is not None and (count := len(self._winners)) >= STREAK:
            text = f"{_called(winner)} won {count} rounds in a row"
            yield Highlight("rounds", "On a streak", text, _name(winner), min(4 + count, 9))


def _name(side: Side) -> str:
    return side if isinstance(side, str) else ""


def crash_text(name: str, into: str | None) -> str:
    """Say what someone has crashed into. `into` is whose line it was, or None for a wall."""
    what = "the wall" if into is None else "their own line" if into == name else f"{into}'s line"
    return f"{name} crashed into {what}."


def _opening(
    board: Scoreboard, status: Status, points: Mapping[Side, int], playing: Sequence[Side]
) -> Highlight | None:
    """Say what a round that begins can decide."""
    if status.mode == SUDDEN_DEATH:
        return Highlight("sudden death", "Sudden death", "Whoever is left wins the match", weight=9)
    if board.round == board.rounds > 1:
        return Highlight("last round", "Last round", "The most points win the match", weight=7)
    if status.limit or not board.target or (leader := _leader(points)) is None:
        return None
    # A classic round's winner gains a point for each rival, and the runner-up one less.
    lead = points[leader] - max(own for side, own in points.items() if side != leader)
    if points[leader] + len(playing) - 1 < board.target or lead + 1 < LEAD:
        return None
    return Highlight("match point", "Match point", f"{_called(leader)} needs only this round", _name(leader), 8)


def at_table(before: Mapping[str, Any], view: Mapping[str, Any], names: Sequence[str]) -> list[Highlight]:
    """Return the highlights of the move that led from one onlooker's view to the next."""
    known = before["events"][-1]["n"] if before["events"] else 0
    fresh = {**view, "events": [event for event in view["events"] if event["n"] > known]}
    highlights: list[Highlight] = []
    if view["game"] == "plump":
        highlights += _in_plump(cast(PlumpView, fresh), names)
    elif view["game"] == "millebornes":
        highlights += _in_mille_bornes(cast(MilleBornesView, before), cast(MilleBornesView, fresh), names)
    was, leader = (dict[Side, int](zip(names, each["scores"], strict=True)) for each in (before, view))
    if (name := _leader(leader)) is not None and was[name] < max(was.values()):
        highlights.append(Highlight("lead", "New leader", f"{name} took the lead", _name(name), 5))
    return highlights


def _in_plump(view: PlumpView, names: Sequence[str]) -> Iterator[Highlight]:
    for event in view["events"]:
        if event["kind"] == "score" and view["last_trick"]:
            seat = view["last_trick"]["winner"]
            name, bid, taken = names[seat], event["bids"][seat], event["taken"][seat]
            if taken == bid:
                text = f"{name} made a bid of {bid} on the last trick"
                yield Highlight("bid", "Just made", text, name, min(4 + bid, 9))
            elif taken == bid + 1:
                yield Highlight("plump", "Plump", f"The last trick was one too many for {name}", name, 4)


def _in_mille_bornes(before: MilleBornesView, view: MilleBornesView, names: Sequence[str]) -> Iterator[Highlight]:
    for event in view["events"]:
        if event["kind"] == "coup":
            name = names[event["seat"]]
            text = f"{name} answered {CARD_NAMES[event['hazard']]} with {CARD_NAMES[event['card']]}"
            yield Highlight("coup", "Coup fourré", text, name, 9)
        elif event["kind"] == "hazard" and event["card"] != "limit":
            left = before["trip"] - next(car["km"] for car in before["cars"] if car["seats"] == event["victims"])
            name, victim = names[event["seat"]], names[event["victims"][0]]
            if left <= _NEAR_KM:
                yield Highlight("stopped", "So near", f"{name} hit {victim} {left} km from the finish", name, 6)
        elif event["kind"] == "score" and event["seat"] is not None:
            name, points = names[event["seat"]], counted(event["points"][event["seat"]], "point")
            yield Highlight("trip", "Finished", f"{name} completed the trip, for {points}", name, 6)


def stakes_at_table(view: Mapping[str, Any]) -> str:
    """Say in a few words what is about to be decided, or return "" if nothing is."""
    if not view["to_move"]:
        return ""
    if view["game"] == "plump":
        plump = cast(PlumpView, view)
        is_last = plump["deal"] + 1 == len(plump["deal_sizes"]) and plump["phase"] == "playing"
        return "Last tricks" if is_last and max(plump["hand_sizes"]) <= 3 else ""
    if view["game"] == "millebornes":
        race = cast(MilleBornesView, view)
        return "Home straight" if any(race["trip"] - car["km"] <= _NEAR_KM for car in race["cars"]) else ""
    return ""
