"""One cup, from phase to phase.

    gathering -> briefing -> playing -> standings -> ceremony
                    ^______________________|

One game for everyone is a cup with no title, which is put away when its matches are over.
"""

from netgame import games
from netgame.games.events import (
    BRIEFING_SECONDS,
    CEREMONY_SECONDS,
    STANDINGS_SECONDS,
    Event,
    for_cup,
    make_event,
    play_off,
)
from netgame.protocol.codes import EventState, Kind, Phase
from netgame.server.party.context import Context
from netgame.server.party.cup import points, words
from netgame.server.party.cup.entrants import Entrants
from netgame.server.party.cup.outage import Outage
from netgame.server.party.cup.referee import Referee
from netgame.server.party.cup.tables import Tables
from netgame.server.party.players import Players
from netgame.server.party.room.rooms import Rooms
from netgame.store.cups import SavedCup, SavedEvent

MOST_PLAY_OFFS = 3
"""After so many the title is shared. Two people who know TicTacToe would draw for ever."""
_WAITS = {Phase.BRIEFING: BRIEFING_SECONDS, Phase.STANDINGS: STANDINGS_SECONDS, Phase.CEREMONY: CEREMONY_SECONDS}


def event_of(saved: SavedEvent) -> Event:
    return make_event(saved.game, saved.options)


class Cup:
    def __init__(self, context: Context, players: Players, rooms: Rooms, saved: SavedCup, wanted: int = 0) -> None:
        self.context = context
        self.players = players
        self._rooms = rooms
        self.saved = saved
        self.wanted = wanted
        """How many guests end the gathering."""
        self.entrants = Entrants(context, saved, players, rooms)
        self.outage = Outage(context, players, self.entrants)
        self.tables: Tables | None = None
        self.referee: Referee | None = None
        """Set while the matches are on."""
        self._deadline: float | None = None
        """When the phase ends. None while the cup stands still, after which the wait begins again."""
        self._looked = context.now
        self._running = False
        self.revision = 0
        """Counts the changes of `saved`."""
        self.written = 0
        """Its latest call to the store that guests must wait for."""
        self.restarts = 0
        """How often an owner who plays has had the present event begun again at no cost."""

    @property
    def current(self) -> SavedEvent | None:
        """The event that is being briefed or played."""
        return next((event for event in self.saved.events if event.state == EventState.ON), None)

    @property
    def coming(self) -> list[SavedEvent]:
        return [event for event in self.saved.events if event.state == EventState.COMING]

    @property
    def deadline(self) -> float | None:
        """When the cup next moves on by itself, if that is known."""
        return self.outage.deadline if self.outage.missing else self._deadline

    def save(self, is_news: bool = True) -> None:
        """Store the cup. If the change `is_news`, nobody hears anything more until it is stored."""
        self.revision += 1
        self.entrants.changed = False
        id, text = self.saved.id, self.saved.body()
        call = self.context.outbox.store(lambda store: store.save_cup(id, text))
        if is_news:
            self.written = call
            self.context.outbox.hold(self.players.values(), call)

    def _enter(self, phase: Phase | None, text: str = "") -> None:
        self.saved.phase = phase
        self._deadline = self.context.now + _WAITS[phase] if phase in _WAITS else None
        self.save()
        if text:
            self.context.outbox.tell(self.players.values(), Kind.CUP, text)

    def resume(self) -> None:
        """Go on from what a restart found in the store."""
        self.entrants.enrol()
        if event := self.current:
            tables = self._open_tables(event)
            tables.resume()
            if self.saved.phase == Phase.PLAYING and all(table.match for table in event.tables):
                self.referee = Referee(self.context, self.entrants, tables)
            else:  # It was stopped in the briefing, or while its matches were being started.
                self.brief_again("")
        self.review()

    # Time

    def review(self) -> None:
        """Let the time since the last review pass, and move on if the phase is over."""
        now, phase, tables = self.context.now, self.saved.phase, self.tables
        seconds, self._looked = now - self._looked if self._running else 0.0, now
        self.entrants.enrol(seconds)
        if tables and phase == Phase.BRIEFING:
            tables.seat_everyone()
        self._review_outage()
        anyone = any(player.online for player in self.entrants.present)
        self._running = anyone and not self.context.on_break and not self.outage.missing
        if not self._running:
            self._deadline, seconds = None, 0.0
        elif self._deadline is None and phase in _WAITS:
            self._deadline = now + _WAITS[phase]
        if tables:
            tables.tell_rooms(self._deadline if phase == Phase.BRIEFING else None, self.outage.missing)
        due = self._deadline is not None and now >= self._deadline
        if phase == Phase.GATHERING:
            due = 0 < self.wanted <= self.entrants.heads
        elif phase == Phase.BRIEFING and tables:
            due |= tables.all_are_ready
        elif self.referee:
            self._follow(self.referee, seconds)
            due = self.referee.is_over
        if due and self._running:
            self.go_on()
        elif self.entrants.changed:
            self.save(is_news=False)

    def _follow(self, referee: Referee, seconds: float) -> None:
        has_result = referee.follow(seconds)
        if has_result or referee.needs_saving:
            referee.needs_saving = False
            self.save(is_news=has_result)
        if referee.ends_in is None or not self._running:
            self._deadline = None
        elif self._deadline is None:
            self._deadline = self.context.now + referee.ends_in

    def _review_outage(self) -> None:
        outage, tables, event = self.outage, self.tables, self.current
        playing = self.entrants.active if self.saved.phase not in (Phase.GATHERING, Phase.CEREMONY) else []
        is_final = bool(event and event.final and not (self.referee and self.referee.has_all_results))
        if tables and (is_final or self.referee):
            seated = {name for table in tables.all for name in table.saved.names} - tables.leavers
            playing = [name for name in playing if name in seated] or ([] if is_final else playing)
        outage.review(playing, is_final, self._running)
        if (lost := outage.take_unnoticed_seconds()) and tables:
            tables.each_room(lambda room: room.give_back(lost))

    # From phase to phase

    def go_on(self) -> None:
        """End this phase."""
        phase, event = self.saved.phase, self.current
        if phase == Phase.BRIEFING and event:
            self._play(event)
        elif phase == Phase.PLAYING and event:
            self.count(event)
            if self.saved.titled and self.coming and not event.final:
                self._enter(Phase.STANDINGS, words.standings(self.saved, event))
            else:
                self._next()
        elif phase == Phase.CEREMONY:
            self._enter(None)
        else:
            self._next()

    def _open_tables(self, event: SavedEvent) -> Tables:
        played = for_cup(event_of(event), event.final) if self.saved.titled else event_of(event)
        event.options = played.options
        self.tables = Tables(self._rooms, self.entrants, self.saved, played, event)
        return self.tables

    def close_tables(self, message: str) -> None:
        if self.tables:
            self.tables.close(message)
        self.tables = self.referee = None

    def _next(self) -> None:
        saved = self.saved
        saved.reopen()
        if not self.coming:
            if saved.titled and saved.played:
                saved.decide()
            self._enter(Phase.CEREMONY if saved.decided else None, words.ending(saved))
            return
        event = self.coming[0]
        event.state = EventState.ON
        self.entrants.enrol()
        self.entrants.recall_idlers()
        self._open_tables(event)
        self._enter(Phase.BRIEFING, words.briefing(saved, event))
        self.review()

    def brief_again(self, message: str) -> None:
        """Drop the briefing or the matches that are on, and go to whichever event now comes first."""
        self.close_tables(message)
        if event := self.current:
            event.state, event.tables, event.excused, event.ends_in = EventState.COMING, [], [], None
        self._next()

    def _play(self, event: SavedEvent) -> None:
        tables = self.tables
        assert tables
        tables.seat_everyone()
        if not tables.lineup.seats:
            event.state = EventState.SKIPPED
            self.context.outbox.tell(self.players.values(), Kind.INFO, words.nobody(event))
            self.brief_again("")
            return
        # The rooms' names are stored before their matches, so that a restart knows every match for the cup's.
        tables.settle()
        self._enter(Phase.PLAYING)
        tables.start()
        self.referee = Referee(self.context, self.entrants, tables)
        self.save()

    def count(self, event: SavedEvent) -> None:
        """Count an event whose tables all have their results. A final that has decided nothing gets a sequel."""
        game = games.load(event.game)
        if game.max_players == 1:
            points.compare_tables(game, event)
            points.apply_caps(event)
        event.state, self.restarts = EventState.PLAYED, 0
        self.close_tables(f"{game.title} is over.")
        if not event.final:
            return
        results = [result for table in event.tables if (result := self.context.results.get(table.match))]
        play_offs = sum(bool(each.contenders) for each in self.saved.played)
        if not results and game.max_players > 1 and any(placing.points for placing in event.placings):  # Voided.
            event.state = EventState.REPLAYED
            self.saved.events.append(
                SavedEvent(event.game, event.options, True, caps=event.caps, contenders=event.contenders)
            )
        elif (tied := points.tied_for_first(event, results)) and play_offs < MOST_PLAY_OFFS:
            self.saved.events.append(SavedEvent(event.game, play_off(event_of(event)).options, True, contenders=tied))
