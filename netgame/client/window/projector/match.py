"""A match on the projector: its field or table, and the strip beside it."""

from collections.abc import Sequence

from netgame.client.window.boards import make_board
from netgame.client.window.boards.arena import banner
from netgame.client.window.boards.base import TableBoard
from netgame.client.window.boards.state import MatchState, TableState
from netgame.client.window.cup import cells
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import BODY, GOLD, LARGE, SMALL, TEXT
from netgame.client.window.match.live import LiveMatch
from netgame.client.window.match.table import table_of
from netgame.client.window.projector import side
from netgame.client.window.projector.director import CALL_SECONDS, Calls
from netgame.client.window.projector.side import Call, Cheer, Leader, Side
from netgame.client.window.projector.tables import draw_table
from netgame.client.window.ui import Ui
from netgame.client.window.visit import Visit
from netgame.present import seating, show
from netgame.present.cup import current
from netgame.present.model import Match, Result
from netgame.present.ways import way_title
from netgame.present.words import dotted, team_name
from netgame.protocol.rows import Highlight

_STRIP = 62


def split(ui: Ui) -> tuple[Box, Box]:
    """Return the room for the strip, and that for the field."""
    return ui.whole.inset(2).cut_right(side.WIDTH, 2)


class MatchShow:
    def __init__(self, visit: Visit, live: LiveMatch) -> None:
        self._visit, self.live = visit, live
        self._calls = Calls()
        self._board = make_board(live.state.room.game)

    def draw(self, ui: Ui, screen: Match | Result, url: str) -> None:
        visit, state = self._visit, self.live.refresh(ui.now)
        guest, (strip, box) = visit.guest, split(ui)
        call = self._call(self._calls.at(ui.now, guest.highlights), state)
        if guest.highlights and ui.now < guest.highlights[-1][0] + 2 * CALL_SECONDS:
            ui.again(0.25)
        if (table := table_of(state)) and isinstance(self._board, TableBoard):
            top, felt = box.cut_top(_STRIP, 2)
            _draw_line(ui, top, table, screen, call)
            draw_table(ui, felt, self._board, table)
            left, call = (table.game.progress(table.update.view).partition(",")[0], ""), None
        else:
            self.live.draw(ui, box, banners=isinstance(screen, Match))
            if isinstance(screen, Result) and not self.live.looking_again:
                banner(ui, box, screen.headline.title, GOLD, screen.headline.text or screen.heading)
            arena, board = state.arena, state.scoreboard
            left = show.time_left(board, arena.status, arena.tick) if arena and board else ("", "")
        event = current(guest.cup) if guest.cup and guest.played_in_cup else None
        is_final, leaders = bool(event and event.final), _leaders(state)
        where = "The final" if is_final else ""
        if guest.cup and event and len(guest.cup.tables) > 1:
            where = seating.table_name(guest.cup, state.room.name)
        titles = (dotted(where, way_title(state.room.game, state.room.options)), dotted(where, state.game.title))
        cheers = [(at, cheer) for at, cheer in guest.cheers if ui.now < at + side.CHEER_SECONDS]
        shown = Side(
            title=next((title for title in titles if ui.measure(title, SMALL, True) <= strip.w - 12), where),
            stakes=state.room.stakes if isinstance(screen, Match) else "",
            is_final=is_final,
            left=left,
            leaders=leaders,
            call=None if self.live.looking_again or isinstance(screen, Result) else call,
            notes=self._notes(leaders),
            crowd=show.cheer_text(cheers[-1][1]) if cheers else show.favourite(guest.audience),
            address=visit.address,
            url=url,
        )
        rising = [Cheer(at, *self._face(cheer.by)) for at, cheer in cheers]
        side.draw_side(ui, strip, shown, rising, ui.less_motion)

    def _face(self, name: str) -> tuple[str, theme.Colour]:
        colour = next((player.colour for player in self._visit.guest.players if player.name == name), None)
        return ("♥", GOLD) if colour is None else (theme.SYMBOLS[colour], theme.PLAYERS[colour])

    def _call(self, highlight: Highlight | None, state: MatchState) -> Call | None:
        if highlight is None:
            return None
        seat = next((seat for seat in state.room.seats if seat.name == highlight.name), None)
        return Call(highlight.title, highlight.text, theme.mix(theme.colour_of(seat), TEXT, 0.2) if seat else GOLD)

    def _notes(self, leaders: Sequence[Leader]) -> list[str]:
        """Say how the cup's other tables stand, or how many of a crowd are still in."""
        cup, here = self._visit.guest.cup, self.live.state.room.name
        if cup and len(cup.tables) > 1:
            return [show.tables_done(cup), *show.other_tables(cup, self._visit.guest.rooms, here)]
        alive = sum(not leader.is_out for leader in leaders)
        return [show.still_in(alive, len(leaders))] if len(leaders) > side.LEADERS else []


def _leaders(state: MatchState) -> list[Leader]:
    """List the players or the teams, best first."""
    board, seats = state.scoreboard, {seat.name: seat for seat in state.room.seats}
    scores = [(row.name, row.points) for row in board.rows] if board else []
    if state.table and not scores:
        unsorted = zip(state.table.names, show.scores_now(state.table.view), strict=True)
        scores = sorted(unsorted, key=lambda pair: -pair[1])
    is_on = state.arena and board and not board.final and not state.arena.status.limit
    alive = {line.seat for line in state.arena.alive} if state.arena and is_on else None
    leaders: dict[str, Leader] = {}
    for name, points in scores:
        if seat := seats.get(name):
            mark, name = ("⚑", team_name(seat.team)) if seat.team else (theme.SYMBOLS[seat.colour], name)
            is_out = alive is not None and seat.seat not in alive and (name not in leaders or leaders[name].is_out)
            leaders[name] = Leader(mark, name, theme.colour_of(seat), points, is_out)
    return list(leaders.values())


def _draw_line(ui: Ui, box: Box, table: TableState, screen: Match | Result, call: Call | None) -> None:
    """Draw what stands above a table: the call, or else the result or whose turn it is."""
    state = table.match
    if isinstance(screen, Result) and not (call and state.age < CALL_SECONDS / 2):
        call = Call(screen.headline.title, screen.headline.text, GOLD)
    ui.panel(box, call.colour if call else theme.PANEL, 8)
    box = box.inset(10, 2)
    if call is None:
        events = table.view["events"]
        told = table.game.tell(events[-1], table.names) if events and not table.hold else ""
        call = Call(state.held_status if table.hold else state.status, told, theme.PANEL)
        if table.hold and not state.room.paused:
            ui.again(table.hold)
    colour = TEXT if call.colour == theme.PANEL else theme.FIELD
    title, text = box.cut_top(34, 0) if call.text else (box, box)
    cells.name(ui, call.title, title, BODY if colour == TEXT else LARGE, colour, "centre", True)
    ui.text(call.text, text, SMALL, theme.MUTED if colour == TEXT else colour, "centre")
