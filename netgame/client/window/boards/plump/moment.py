"""What the table shows just now. The view runs ahead of it while a finished trick or deal is held."""

from dataclasses import dataclass, replace
from typing import Literal

from netgame.client.window.boards.state import TableState
from netgame.games.plump.view import Play, PlumpView, SheetRow

_TRICK_SHARE = 1 / 3
"""Of the hold at a deal's end, the part that shows the last trick. The result has the rest."""
_FINAL_TRICK_SECONDS = 1.8
"""The server holds nothing once the match is over."""


@dataclass(frozen=True)
class Moment:
    phase: Literal["bidding", "playing", "trick", "result", "over"]
    view: PlumpView
    deal: int
    trump_card: str | None
    hand: list[str]
    hand_sizes: list[int]
    bids: list[int | None]
    taken: list[int]
    plays: list[Play]
    sheet: list[SheetRow]
    winner: int | None = None
    """Of the finished trick that is on show."""
    seconds: float = 0.0
    """How long a held trick or result stays."""

    @property
    def size(self) -> int:
        return self.view["deal_sizes"][self.deal]

    @property
    def dealer(self) -> int:
        return (self.view["dealer"] + self.deal - self.view["deal"]) % self.view["players"]

    @property
    def scores(self) -> list[int]:
        return [sum(row["points"][seat] for row in self.sheet) for seat in range(self.view["players"])]


def latest_event(table: TableState[PlumpView]) -> str:
    events = table.view["events"]
    return events[-1]["kind"] if events else ""


def moment_of(table: TableState[PlumpView], skips: int) -> Moment:
    """Work out what the table shows just now.

    `skips` is how often the player has asked to go on since the last move.
    """
    view, state = table.view, table.match
    now = Moment(
        phase="over" if state.scoreboard and state.scoreboard.final else view["phase"],
        view=view,
        deal=view["deal"],
        trump_card=view["trump_card"],
        hand=view["hand"],
        hand_sizes=view["hand_sizes"],
        bids=view["bids"],
        taken=view["taken"],
        plays=view["trick"],
        sheet=view["sheet"],
    )
    last, event, hold = view["last_trick"], latest_event(table), table.hold
    if last is None:
        return now
    trick = replace(now, phase="trick", plays=last["plays"], winner=last["winner"])
    if event == "end" and state.age < _FINAL_TRICK_SECONDS and not skips:
        return replace(trick, sheet=view["sheet"][:-1], seconds=_FINAL_TRICK_SECONDS - state.age)
    if not hold or now.phase == "over":
        return now
    if event == "trick" and not skips:
        return replace(trick, seconds=hold)
    if event != "deal" or skips > 1:
        return now
    row = view["sheet"][-1]
    ended = replace(
        trick,
        deal=last["deal"],
        trump_card=last["trump_card"],
        hand=[],
        hand_sizes=[0] * view["players"],
        bids=list(row["bids"]),
        taken=row["taken"],
    )
    trick_seconds = (state.age + hold) * _TRICK_SHARE - state.age
    if trick_seconds > 0 and not skips:
        return replace(ended, sheet=view["sheet"][:-1], seconds=trick_seconds)
    return replace(ended, phase="result", seconds=hold)


def skips_past(moment: Moment) -> int:
    """The `skips` with which `moment_of` gives what follows this moment."""
    return 2 if moment.phase == "result" else 1
