"""Follows an event's matches to their shared end, and takes their results.

The first table that is played out gives the last call. From then on turns are short, and when its time is up the
other tables end as they stand.
"""

from netgame.games.events import LAST_CALL_SECONDS, RESULT_SECONDS
from netgame.protocol.codes import Stop
from netgame.server.party.context import Context
from netgame.server.party.cup import points
from netgame.server.party.cup.entrants import Entrants
from netgame.server.party.cup.tables import Table, Tables
from netgame.server.party.room.room import Room

OVERTIME = 3
"""If no table has finished, the last call comes after so many times the expected length, and a minute."""
_SAVE_SECONDS = 5.0
"""The time that is left after the last call is stored this often, so that a restart does not add to it."""


class Referee:
    def __init__(self, context: Context, entrants: Entrants, tables: Tables) -> None:
        self._context = context
        self._entrants = entrants
        self._tables = tables
        self._event = tables.saved
        self._began = context.now
        self._seconds = 0.0
        game, options = tables.event
        most = max((len(table.saved.names) + table.saved.bots for table in tables.all), default=1)
        self._overtime = (OVERTIME * game.minutes(most, options) + 1) * 60
        self.needs_saving = False
        if self._event.ends_in is not None:
            tables.each_room(lambda room: room.hurry(""))

    @property
    def _unfinished(self) -> list[Table]:
        return [table for table in self._tables.all if table.saved.placings is None]

    @property
    def ends_in(self) -> float | None:
        """The seconds until the tables that still play are ended, once the last call has been given."""
        return self._event.ends_in if self._unfinished else None

    @property
    def has_all_results(self) -> bool:
        return not self._unfinished

    @property
    def is_over(self) -> bool:
        """Whether every table has its result, and has had time to read it."""
        return not self._unfinished and all(t.room is None or t.read >= RESULT_SECONDS for t in self._tables.all)

    def follow(self, seconds: float) -> bool:
        """Let `seconds` of play pass, and return whether a table has got its result."""
        tables, before = self._tables, len(self._unfinished)
        for table in tables.all:
            if table.saved.placings is not None:
                table.read += seconds
        self.take_results()
        if seconds and self._unfinished:
            self._keep_time(seconds)
        if tables.liveliest:
            for table in tables.all:
                if table.room and table.read >= RESULT_SECONDS:
                    tables.move_on(table)
            tables.bring_watchers()
        return len(self._unfinished) != before

    def _keep_time(self, seconds: float) -> None:
        self._seconds += seconds
        event = self._event
        if event.ends_in is None:
            if self._seconds >= self._overtime:
                self._call_last("This event has taken too long")
            return
        self.needs_saving |= event.ends_in // _SAVE_SECONDS != (event.ends_in - seconds) // _SAVE_SECONDS
        event.ends_in = max(event.ends_in - seconds, 0.0)
        if not event.ends_in or not any(_is_played(table.room) for table in self._unfinished):
            self.finish("The time for this event is up, so the match ends as it stands.")

    def _call_last(self, why: str) -> None:
        if self._event.ends_in is None:
            self._event.ends_in = LAST_CALL_SECONDS
            text = f"{why}. Play on quickly: in {LAST_CALL_SECONDS:g} s this match ends as it stands."
            self._tables.each_room(lambda room: room.hurry(text))

    def finish(self, message: str) -> None:
        """End every match as it stands."""
        self._tables.each_room(lambda room: room.stop(message))
        self.take_results()

    def take_results(self) -> None:
        for table in self._unfinished:
            if not (table.room and table.room.playing):
                self._take_result(table)
                points.apply_caps(self._event)

    def _take_result(self, table: Table) -> None:
        saved, room = table.saved, table.room
        is_solo = self._tables.event.game.max_players == 1
        conduct = room.conduct if room else ()
        result = self._context.results.get(saved.match)
        was_played_out = bool(result) and not (room and room.match and room.match.final and room.match.final.ending)
        if result:
            saved.placings = points.placings(result)
            for placing in saved.placings:
                placing.name = self._entrants.spelling(placing.name)
                placing.score = 0 if is_solo and not placing.place else placing.score
        else:
            absent = {one.name for one in conduct if one.absent or one.left}
            saved.placings = [points.without_result(name, name not in absent, is_solo) for name in saved.names]
        # A walkover is no reason to hurry the others, or one guest could cut every table short.
        if was_played_out and sum(bool(placing.place) for placing in saved.placings) >= (1 if is_solo else 2):
            self._call_last("Another table has finished")
        for one in conduct:
            had_time = one.missed > 0 or was_played_out
            walked_off = one.absent and had_time and not self._entrants.touched_since(one.name, self._began)
            if not one.left and (one.idle or walked_off):
                self._entrants.sit_out(one.name, "You seem to have stopped playing, so you are sat out.")


def _is_played(room: Room | None) -> bool:
    """Say whether anyone at a table may still make a move of their own."""
    if room is None:
        return False
    return room.stopped == Stop.DESERTED or any(seat.present and not seat.idle for seat in room.seating.people)
