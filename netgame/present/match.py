"""A match that is on: what is said around its board, and what its menu offers."""

from netgame import games
from netgame.games.table import HINTS, TableGame, counted
from netgame.present.cup import event_name, go_on
from netgame.present.knowledge import Knowledge
from netgame.present.model import Action, Banner, Match, Question, Row, Section, Status
from netgame.present.sharing import shared
from netgame.present.words import dotted, few, ordinal, team_name
from netgame.protocol import requests, updates
from netgame.protocol.codes import Stop
from netgame.protocol.rows import Score

_SHEET_PACES = 2
"""A longer hold than this shows a score sheet."""


def match(known: Knowledge, room: updates.Room) -> Match:
    game, board, table = games.load(room.game), known.scoreboard, known.table
    actions = []
    if any(seat.away == "idle" for seat in known.seats_in(room)):
        actions.append(Action("wake", "Take my seat back", requests.Ready(), tone="primary"))
    elif known.may_move and room.options.get(HINTS.key):
        actions.append(Action("hint", "Hint", requests.GetHint()))
    if known.is_owner and known.cup and known.cup.missing:
        actions += go_on(known.cup)
    status = Status(table_status(room, table, board) if table else "")
    cup = known.cup
    if table and cup and cup.seconds is not None and known.is_cup_table(room) and not room.paused:
        status = Status(f"Last call! {status.text}")
    if not isinstance(game, TableGame) and room.starts_in is not None:
        status = Status("Goes on in {} s", known.deadline(updates.Room, room.starts_in))
    goal = board and (f"first to {board.target}" if board.target else board.rounds and f"of {board.rounds}")
    watching = "you play next" if known.name in room.queue else not known.seats and "you are watching"
    if not known.seats and any(seat.name == known.name and seat.away != "left" for seat in room.seats):
        watching = "you play at the other screen"
    in_cup = known.cup and known.cup.titled and known.is_cup_table(room) and event_name(known.cup)
    return Match(
        key=f"match {room.match}",
        heading=round_name(board) if board and board.round else game.title,
        subheading=dotted(not (board and is_sudden_death(board)) and goal, in_cup, watching),
        status=status,
        main=_scores(board) if board else Section(),
        actions=actions,
        rank=_rank(board, known.name) if board else "",
        time_up=board.time_up if board else None,
        my_turn=known.may_move,
        held_status=table_status(room, table, board, held=True) if table else "",
        hint=hint_text(known.hint) if known.hint and known.may_move else "",
        halt=None if known.desk.on_break else halt(room),
        verdict=verdict(board) if board else None,
    )


def is_sudden_death(board: updates.Scoreboard) -> bool:
    return board.round > board.rounds > 0


def round_name(board: updates.Scoreboard) -> str:
    return "Sudden death" if is_sudden_death(board) else f"Round {board.round}"


@shared
def _scores(board: updates.Scoreboard) -> Section:
    return Section(rows=[score_row(row) for row in board.rows])


def _rank(board: updates.Scoreboard, me: str) -> str:
    sides = {row.team or row.name: row.points for row in board.rows}
    own = next((row.points for row in board.rows if row.name == me), None)
    if own is None or len(sides) == 1 or not any(sides.values()):
        return ""
    return f"{ordinal(1 + sum(points > own for points in sides.values()))} of {len(sides)}"


def score_row(score: Score) -> Row:
    return Row(score.name, points=score.points, gained=score.gained, colour=score.colour, team=score.team)


def hint_text(hint: updates.Hint) -> str:
    return f"Hint: {hint.words}. {hint.reason}"


def halt(room: updates.Room) -> Banner | None:
    """Why the match stands still, if it does."""
    if readers := room.readers:
        who = f"{readers[0]} is" if len(readers) == 1 else f"{len(readers)} players are"
        return Banner("In a moment", f"{who} reading the rules.")
    if room.stopped == Stop.OUTAGE:
        return Banner("The cup waits", f"Waiting for {few(room.awaited, 3)} to come back.")
    if room.stopped == Stop.DESERTED and room.awaited:
        return Banner("Paused", f"Waiting for {few(room.awaited, 3)} to come back.")
    return Banner("Paused", "The match is paused.") if room.paused else None


def table_status(room: updates.Room, table: updates.Table, board: updates.Scoreboard | None, held: bool = False) -> str:
    """The line above a table. While the last move is `held` on show, the view is at the next turn already."""
    game, view = games.load(room.game), table.view
    assert isinstance(game, TableGame)
    if board and board.final and view["to_move"]:
        return board.ending or "The match has ended early."
    if board and board.final and (ahead := {table.names[seat] for seat in view["winners"]} - set(board.winners)):
        return f"Only a player's own play can win, so the match does not go to {few(sorted(ahead))}."
    if stopped := halt(room):
        return stopped.text
    if view["to_move"] and any(seat.seat == view["seat"] and seat.away == "idle" for seat in room.seats):
        return "A bot is playing for you."
    if not (held and view["to_move"] and view["events"]):
        return game.status(view, table.names)
    if table.hold > _SHEET_PACES * float(room.options.get("pace", 0)):
        return "The deal is over."
    return game.tell(view["events"][-1], table.names)


def verdict(board: updates.Scoreboard) -> Banner:
    """How an arena's round has gone, once it is decided."""
    if len(board.rows) == 1:
        return Banner(counted(board.rows[0].points, "second"), "survived")
    winners = [row for row in board.rows if row.name in board.winners]
    if len({row.team or row.name for row in winners}) != 1:
        return Banner("A draw", f"Nobody wins round {board.round}")
    first = winners[0]
    title = team_name(first.team) if first.team else first.name
    return Banner(title, f"wins round {board.round}", first.colour, first.team)


def menu(known: Knowledge, room: updates.Room) -> list[Action]:
    """What else a guest can do during the match."""
    actions, table = [], known.table
    others = [seat.name for seat in room.seats if seat.owner not in ("", known.name)]
    if known.is_host:
        costs = bool(others and known.seats)
        actions += [
            Action("pause", "Resume" if room.paused else "Pause for everyone", requests.Pause(not room.paused)),
            _cut_short("restart", "Restart the match", requests.Start(), costs and not room.free_restart),
            _cut_short("options", "Back to the options", requests.EndMatch(void=True), costs and not room.free_restart),
            _cut_short("end", "End it as it stands", requests.EndMatch(), costs),
        ]
    if table and known.seats and room.options.get("turn_seconds") and known.seats[0] not in table.extra:
        actions.append(Action("time", "Ask for two more minutes", requests.MoreTime()))
    if known.is_host and others:
        removals = [Action("remove", name, requests.Remove(name)) for name in others]
        whom = Question("Remove whom?", "You will finish behind them.", removals)
        actions.append(Action("remove", "Remove a player…", question=whom))
    leave = Action("leave", "Leave the match", requests.Leave(), tone="danger")
    if known.seats and others and games.load(room.game).ranked:
        sure = Question("Leave the match?", "Whoever leaves a match loses it.", [leave], cancel="Stay")
        leave = Action("leave", "Leave, and lose the match…", question=sure, tone="danger")
    return [*actions, leave]


def _cut_short(id: str, label: str, request: requests.Request, costs: bool) -> Action:
    """The action asks first, if it would cost the host their place."""
    action = Action(id, label, request)
    text = "The match counts as it stands, except that you finish last and get no points."
    return Action(id, f"{label}…", question=Question(f"{label}?", text, [action])) if costs else action
