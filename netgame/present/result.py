"""A finished match. Places and teams are the server's, so the result stays whatever the room does next."""

from collections.abc import Sequence

from msgspec.structs import replace

from netgame import games
from netgame.games.table import TableGame, counted, join_names
from netgame.present import cup as cups
from netgame.present import room as rooms
from netgame.present.knowledge import Knowledge
from netgame.present.match import score_row, table_status
from netgame.present.model import Action, Banner, Look, Result, Row, Section, Status
from netgame.present.words import ordinal, team_name
from netgame.protocol import updates
from netgame.protocol.rows import Score


def result_key(board: updates.Scoreboard) -> str:
    return f"result {board.match}"


def result(known: Knowledge, played: updates.Room, board: updates.Scoreboard, look: Look) -> Result:
    game, room, cup = games.load(played.game), known.room, known.cup
    # At a shared keyboard "you" could be anyone.
    me = known.name if len(known.seats_in(played)) <= 1 else ""
    away = cups.dismissing(look, result_key(board))
    leave = replace(rooms.LEAVE, look=away)
    if cup and room and known.played_in_cup:
        status, actions = cups.after_match(cup, played.name), []
    elif room and not known.played_in_cup:
        status = rooms.awaited(known, room)
        actions = [*rooms.go(known, room, again=True), Action("room", "Players and options", look=away), leave]
    else:
        status = Status("That was it. The owner picks what is next" if known.played_in_cup else "The room has closed")
        actions = [Action("leave", "To the lobby", leave.request if room else None, look=away, tone="primary")]
    title = headline(played.game, board, me)
    if not title.text and isinstance(game, TableGame) and known.table and not known.table.view["to_move"]:
        title = replace(title, text=table_status(played, known.table, board))
    return Result(
        key=result_key(board),
        heading=game.title,
        subheading=_own_place(board.rows, me),
        status=status,
        # Party points would be taken for the cup's.
        main=Section(rows=places(board, awards=not (cup and cup.titled and known.played_in_cup))),
        actions=actions,
        headline=title,
    )


def places(board: updates.Scoreboard, awards: bool = True) -> list[Row]:
    """Best first, with team-mates together. Someone who played alone has beaten nobody, and has no place."""
    return [
        replace(
            score_row(row),
            place=row.place if len(board.rows) > 1 else 0,
            gained=(gained := board.awards.get(row.name, 0) if awards else 0),
            aside=f"+{counted(gained, 'party point')}" if gained else "",
        )
        for row in sorted(board.rows, key=lambda row: (row.place, row.team))
    ]


def _sides(rows: Sequence[Score]) -> int:
    return len({row.team or row.name for row in rows})


def headline(game: str, board: updates.Scoreboard, me: str = "") -> Banner:
    """Who has won, and in the banner's text why the match ended early, if it did."""
    rows, why = board.rows, board.ending
    firsts = [row for row in rows if row.name in board.winners]
    if len(rows) == 1 and not why:
        return Banner(f"{counted(rows[0].points, 'second')} survived" if board.round else "Well done!")
    if not firsts or len(rows) == 1:
        return Banner("The match is over", why)
    if _sides(firsts) > 1:
        return Banner("A draw" if len(firsts) == len(rows) else "A shared win!", why)
    first = firsts[0]
    if first.team and not isinstance(games.load(game), TableGame):
        return Banner(f"{team_name(first.team)} wins!", why, team=first.team)
    names = sorted((row.name for row in firsts), key=lambda name: name != me)
    if names[0] == me:
        return Banner(f"{join_names(['You', *names[1:]])} win!", why)
    return Banner(f"{join_names(names)} win!" if len(names) > 1 else f"{first.name} wins!", why)


def _own_place(rows: Sequence[Score], me: str) -> str:
    own = next((row for row in rows if row.name == me), None)
    level = [row for row in rows if own and row.place == own.place]
    if own is None or len(level) == len(rows):
        return "The result"
    if _sides(level) > 1:
        return f"You share {ordinal(own.place)} place"
    return f"Your team came {ordinal(own.place)}" if own.team else f"You came {ordinal(own.place)}"
