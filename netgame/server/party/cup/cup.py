"""One cup, from phase to phase.

    gathering -> briefing -> playing -> standings -> ceremony
                    ^______________________|

One game for everyone is a cup with no title, which is put away when its matches are over.
"""

from netgame.games.events import BRIEFING_SECONDS, STANDINGS_SECONDS, Event, make_event
from netgame.protocol.codes import EventState, Kind, Phase
from netgame.server.party.context import Context
from netgame.server.party.cup import points, words
from netgame.server.party.cup.draw import Meetings
from netgame.server.party.cup.entrants import Entrants
from netgame.server.party.cup.tables import Tables
from netgame.server.party.players import Players
from netgame.server.party.room.rooms import Rooms
from netgame.store.cups import SavedCup, SavedEvent

CEREMONY_SECONDS = 600.0
_WAITS = {Phase.BRIEFING: BRIEFING_SECONDS, Phase.STANDINGS: STANDINGS_SECONDS, Phase.CEREMONY: CEREMONY_SECONDS}


def event_of(saved: SavedEvent) -> Event:
    return make_event(saved.game, saved.options)


class Cup:
    def __init__(self, context: Context, players: Players, rooms: Rooms, saved: SavedCup, wanted: int = 0) -> None:
        self._context = context
        self._players = players
        self._rooms = rooms
        self.saved = saved
        self.wanted = wanted
        """How many guests end the gathering."""
        self.entrants = Entrants(context, saved, players, rooms)
        self.tables: Tables | None = None
        self.deadline: float | None = None
        """When the phase ends. None while the cup stands still, after which the wait begins again."""
        self._meetings = Meetings(())
        self._looked = context.now
        self.revision = 0
        """Counts the changes of `saved`, but for its entrants."""
        self.written = 0
        """Its latest call to the store that is news."""
        self._awaits_all = False
        """After a restart, being ready does not start an event without those who are still on their way back."""

    @property
    def current(self) -> SavedEvent | None:
        """The event that is being briefed or played."""
        return next((event for event in self.saved.events if event.state == EventState.ON), None)

    @property
    def coming(self) -> list[SavedEvent]:
        return [event for event in self.saved.events if event.state == EventState.COMING]

    def save(self, is_news: bool = True) -> None:
        self.revision += 1
        id, text = self.saved.id, self.saved.body()
        call = self._context.outbox.store(lambda store: store.save_cup(id, text))
        if is_news:
            self.written = call
            self._context.outbox.hold(self._players.values(), call)

    def _enter(self, phase: Phase | None, text: str = "") -> None:
        self.saved.phase = phase
        self.deadline = self._context.now + _WAITS[phase] if phase in _WAITS else None
        self.save()
        if text:
            self._context.outbox.tell(self._players.values(), Kind.CUP, text)

    def resume(self) -> None:
        """Go on from what a restart found in the store."""
        self._awaits_all = True
        if event := self.current:
            self._open_tables(event).resume()
            if self.saved.phase != Phase.PLAYING or not all(table.match for table in event.tables):
                self.brief_again("")  # It was stopped while its matches were being started.

    def review(self) -> None:
        now, phase = self._context.now, self.saved.phase
        seconds, self._looked = now - self._looked, now
        self.entrants.enrol()
        running = not self._context.on_break and any(player.online for player in self.entrants.present)
        if not running:
            self.deadline, seconds = None, 0.0
        elif self.deadline is None and phase in _WAITS:
            self.deadline = now + _WAITS[phase]
        due = self.deadline is not None and now >= self.deadline
        if phase == Phase.GATHERING:
            due = running and 0 < self.wanted <= self.entrants.heads
        elif phase == Phase.BRIEFING and self.tables:
            self.tables.seat_everyone(self._meetings)
            self.tables.count_down_to(self.deadline)
            due |= running and self.tables.all_are_ready and (self.entrants.all_are_back or not self._awaits_all)
        elif phase == Phase.PLAYING and self.tables:
            if self.tables.follow(seconds):
                self.save()
            due = running and self.tables.are_over
        if due:
            self.go_on()

    def go_on(self) -> None:
        """End this phase."""
        phase, event = self.saved.phase, self.current
        if phase == Phase.BRIEFING and event:
            self._play(event)
        elif phase == Phase.PLAYING and event:
            self._count(event)
        elif phase == Phase.CEREMONY:
            self._enter(None)
        else:
            self._next()

    def _open_tables(self, event: SavedEvent) -> Tables:
        self._meetings = Meetings(self.saved.played)
        self.tables = Tables(self._context, self._rooms, self.entrants, event_of(event), event)
        return self.tables

    def close_tables(self, message: str) -> None:
        if self.tables:
            self.tables.close(message)
        self.tables = None

    def _next(self) -> None:
        if not self.coming:
            self.saved.decided = self.saved.titled and bool(self.saved.played)
            self._enter(Phase.CEREMONY if self.saved.decided else None, words.ending(self.saved))
            return
        event = self.coming[0]
        event.state, self.saved.decided = EventState.ON, False
        self._open_tables(event)
        self._enter(Phase.BRIEFING, words.briefing(self.saved, event))
        self.review()

    def brief_again(self, message: str) -> None:
        """Drop the briefing or the matches that are on, and go to whichever event now comes first."""
        self.close_tables(message)
        if event := self.current:
            event.state, event.tables, event.excused = EventState.COMING, [], []
        self._next()

    def _play(self, event: SavedEvent) -> None:
        tables = self.tables
        assert tables
        tables.seat_everyone(self._meetings)
        people = sum(map(len, tables.lineup.seats.values()))
        if people < (2 if event.final else 1):
            event.state = EventState.SKIPPED
            self._context.outbox.tell(self._players.values(), Kind.INFO, words.nobody(event))
            self.brief_again("")
            return
        self._awaits_all = False
        # The rooms' names are stored before their matches, so that a restart knows every match for the cup's.
        tables.settle()
        self._enter(Phase.PLAYING)
        tables.start()
        self.save()

    def _count(self, event: SavedEvent) -> None:
        game = event_of(event).game
        if game.max_players == 1:
            points.compare_tables(game, event)
        void_final = event.final and not any(placing.place for placing in event.placings)
        event.state = EventState.SKIPPED if void_final else EventState.PLAYED
        self.close_tables(f"{game.title} is over.")
        if self.saved.titled and self.coming:
            self._enter(Phase.STANDINGS, words.standings(self.saved, event))
        else:
            self._next()
