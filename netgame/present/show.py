"""What makes a match a show: the audience's choices, the time left, the tension, and the ceremony's running order."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from netgame.games.arena.line import RATE
from netgame.games.arena.status import Status
from netgame.games.events import CEREMONY_SECONDS
from netgame.games.table import counted
from netgame.present.highlights import weightiest
from netgame.present.knowledge import Knowledge
from netgame.present.model import Action, Question, Reveal, Row, Section
from netgame.present.records import with_crowns
from netgame.present.words import few, length
from netgame.protocol import requests, updates
from netgame.protocol.rows import RoomInfo

_OFFERED = 12
"""Of a crowd, only the best placed are offered as picks."""
_HIGHLIGHT_SECONDS, _AWARD_SECONDS = 4.0, 3.5


def audience_actions(audience: updates.Audience) -> list[Action]:
    actions = []
    if audience.names:
        picks = [Action("pick", name, requests.Pick(name)) for name in audience.names[:_OFFERED]]
        who = Question("Who will win?", "Right picks count towards an award, and give no points.", picks)
        actions.append(Action("pick", "Pick a winner…", question=who))
    if audience.may_cheer:
        actions.append(Action("cheer", f"Cheer for {audience.pick}" if audience.pick else "Cheer", requests.Cheer()))
    return actions


def aside(known: Knowledge) -> str:
    """Say whom a guest has picked, or else the last thing that was called out."""
    if known.audience.pick:
        return f"You picked {known.audience.pick}"
    last = weightiest(each for at, each in known.highlights if at == known.highlights[-1][0])
    return f"{last.title}: {last.text}" if last else ""


def cheer_text(cheer: updates.Cheered) -> str:
    return f"{cheer.by} ♥ {cheer.name}" if cheer.name else f"{cheer.by} cheers!"


def favourite(audience: updates.Audience) -> str:
    """Say whom the most have picked."""
    name = max(audience.backed, key=audience.backed.__getitem__, default="")
    return name and f"{counted(audience.backed[name], 'pick')}: {name}"


def break_heading(seconds: float) -> str:
    return f"A break, for {length(int(seconds // 60))} so far" if seconds >= 60 else "A break has just begun"


def reigning(desk: updates.Desk) -> str:
    return f"♛ The last cup went to {few(desk.reigning)}" if desk.reigning else ""


def party_list(known: Knowledge, ranking: Section) -> Section:
    """Return the party's ranking, or until there is one a list of who is here."""
    here = [Row(player.name, colour=player.colour) for player in known.players]
    online = f"{len(here)} online"
    people = Section("Party ranking" if ranking.rows else "Who is here", online, ranking.rows or here, "Nobody yet.")
    return with_crowns(people, *known.desk.reigning)


def _clock(ticks: int) -> str:
    minutes, seconds = divmod(math.ceil(ticks / RATE), 60)
    return f"{minutes}:{seconds:02}"


def time_left(board: updates.Scoreboard, status: Status, tick: int) -> tuple[str, str]:
    """Say how long an arena's match has to go: what matters most, and a word beside it."""
    counts = board.round <= board.rounds
    if board.final:
        return "Result", ""
    if status.limit:
        return _clock(max(status.limit - max(tick, 0), 0)), f"{board.round} of {board.rounds}" if counts else ""
    if board.time_up is not None and board.time_up > tick:
        return _clock(board.time_up - tick), "left"
    if board.time_up is not None:
        return "Last round", ""
    return f"Round {board.round}", f"of {board.rounds}" if counts else f"to {board.target}" if board.target else ""


def tension(status: Status, tick: int, players: int, stakes: str) -> float:
    """Say from 0 to 1 how near an arena's round is to its end. A round that can decide the match begins tighter."""
    if status.ended is not None:
        return 0.0
    if status.limit:
        near = (max(tick, 0) / status.limit) ** 2
    else:
        near = max(len(status.crashes) / max(players - 2, 1), max(tick, 0) / status.closing)
    least = 0.5 if stakes else 0.2
    return least + (1 - least) * min(near, 1)


def reveals(cup: updates.Cup) -> list[Reveal]:
    """List what the ceremony shows before the podium: the best moments, and then the awards."""
    return [
        *(
            Reveal("Best of the evening", each.title, each.text, seconds=_HIGHLIGHT_SECONDS, highlight=each)
            for each in cup.highlights
        ),
        *(
            Reveal(f"Award {number} of {len(cup.awards)}", award.title, few(award.names), award.text, _AWARD_SECONDS)
            for number, award in enumerate(cup.awards, 1)
        ),
    ]


def podium_due(known: Knowledge, cup: updates.Cup) -> float | None:
    """Return when a ceremony's reveals are over. The server's clock says so, so that all screens keep step."""
    ends = known.deadline(updates.Cup, cup.seconds)
    return None if ends is None else ends - CEREMONY_SECONDS + sum(reveal.seconds for reveal in reveals(cup))


def still_in(alive: int, players: int) -> str:
    return f"{alive} of {players} still in" if alive < players else counted(players, "player")


def tables_done(cup: updates.Cup) -> str:
    return f"{sum(table.done for table in cup.tables)} of {len(cup.tables)} tables done"


def other_tables(cup: updates.Cup, rooms: Sequence[RoomInfo], here: str) -> list[str]:
    """Give a short line for each other table of a cup that has a winner, or something at stake."""
    stakes = {room.name: room.stakes for room in rooms}
    lines = []
    for number, table in enumerate(cup.tables, 1):
        news = stakes.get(table.room)
        if table.winners and len(table.names) + table.bots > 1:
            news = f"♛ {table.winners[0]}" if len(table.winners) == 1 else f"♛ {len(table.winners)} share it"
        if news and table.room != here:
            lines.append(f"{number}: {news}")
    return lines


def scores_now(view: Mapping[str, Any]) -> list[int]:
    """Return the scores at a table. A race counts what has been driven so far, or nobody would lead its first deal."""
    cars = view["cars"] if view["game"] == "millebornes" and view["to_move"] else []
    driven = {seat: car["km"] for car in cars for seat in car["seats"]}
    return [score + driven.get(seat, 0) for seat, score in enumerate(view["scores"])]
