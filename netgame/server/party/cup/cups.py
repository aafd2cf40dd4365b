"""The party's cup, if it has one: starting it, taking it up after a restart, and keeping everyone told."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from netgame.games.events import Programme
from netgame.games.table import join_names
from netgame.protocol import updates
from netgame.protocol.codes import Phase, Title
from netgame.server.party.allowances import SECOND_THOUGHTS
from netgame.server.party.context import Context
from netgame.server.party.cup import orders
from netgame.server.party.cup.cup import Cup
from netgame.server.party.cup.view import View
from netgame.server.party.effects import Refused
from netgame.server.party.players import Player, Players
from netgame.server.party.room.rooms import Rooms
from netgame.server.party.setup import CupPreset
from netgame.store.cups import SavedCup
from netgame.store.records import Saved

_REVIEW_SECONDS = 0.1
_NAMED_ROOMS = 5


class Cups:
    def __init__(
        self, context: Context, players: Players, rooms: Rooms, saved: Saved, preset: CupPreset | None
    ) -> None:
        self._context = context
        self._players = players
        self._rooms = rooms
        self._next_id = saved.next_cup
        self._cup: Cup | None = None
        self._told: tuple[updates.Cup, float | None] = (updates.Cup(), None)
        self._review_at = context.now
        self._unsaved = False
        self._view = View()
        self._take_up(saved.cups, preset)

    def _take_up(self, stored: list[SavedCup], preset: CupPreset | None) -> None:
        """A cup that other flags made stays in the store, for a start with those."""
        newest = next(reversed(stored), None)
        if preset and not (newest and newest.phase and not newest.flags):
            newest = next((cup for cup in reversed(stored) if cup.flags == preset.flags), None)
        if newest and newest.phase:
            self._cup = Cup(self._context, self._players, self._rooms, newest, preset.players if preset else 0)
            self._guarded(self._cup.resume)
        elif preset:
            self._begin(preset.programme, titled=True, flags=preset.flags, wanted=preset.players).save()

    @property
    def running(self) -> Cup:
        if self._cup is None:
            raise Refused(Title.NO_CUP, "No cup is on. The owner starts one.")
        return self._cup

    @property
    def needs_everyone(self) -> bool:
        return self._cup is not None and self._cup.saved.phase != Phase.CEREMONY

    def _begin(self, programme: Programme, titled: bool, flags: str = "", wanted: int = 0) -> Cup:
        events = [orders.saved_event(event) for event in programme.events]
        if programme.final:
            events.append(orders.saved_event(programme.final, final=True))
        saved = SavedCup(self._next_id, titled, events, flags=flags)
        self._next_id += 1
        self._cup = Cup(self._context, self._players, self._rooms, saved, wanted)
        return self._cup

    def start(self, programme: Programme, titled: bool, confirm: bool) -> None:
        old = self._cup
        if old and old.saved.titled and old.saved.phase not in (Phase.CEREMONY, Phase.GATHERING):
            raise Refused(Title.CUP_ON, "A cup is on. Add the game to it, or end it first.")
        if self._context.on_break:
            raise Refused(Title.ON_BREAK, "It is a break. Lift it first.")
        rooms = [room for room in self._rooms.values() if room.playing and room.game.ranked]
        if rooms and not confirm:
            names = [room.name for room in rooms[:_NAMED_ROOMS]]
            if more := len(rooms) - len(names):
                names.append(f"{more} more")
            what = "The matches in {} are on, and" if len(rooms) > 1 else "The match in {} is on, and"
            raise Refused(Title.MATCHES_ON, f"{what.format(join_names(names))} would end without a result.")
        self.put_away()
        for room in rooms:
            if room.playing:
                self._rooms.act(room, partial(room.void, "The owner has ended the match, for a game for everyone."))
        self._begin(programme, titled).go_on()

    def put_away(self) -> None:
        if cup := self._cup:
            cup.close_tables("")
            cup.saved.phase, self._cup = None, None
            cup.save()

    def sit_out(self, player: Player, out: bool) -> None:
        cup = self.running
        cup.entrants.enrol()
        if entrant := cup.entrants.get(player.name):
            if out and not entrant.out and not self._context.allows(player, SECOND_THOUGHTS):
                raise Refused(Title.TOO_OFTEN, "You have changed your mind too often. Wait five seconds.")
            if cup.tables and not out:
                cup.tables.take_back(player)
            if entrant.out != out:
                entrant.out = out
                self._unsaved = True

    def _guarded(self, action: Callable[[], None]) -> None:
        """A fault stops the cup and nothing else. It stays in the store as it was."""
        try:
            action()
        except Exception as error:
            self._context.outbox.log("A fault in the cup", error)
            cup, self._cup = self._cup, None
            if cup:
                cup.close_tables("The cup has stopped because of a fault in the server. A restart takes it up again.")

    def tick(self) -> None:
        if self._cup and self._context.now >= self._review_at:
            self.review()

    def review(self) -> None:
        """Let the cup move on, and tell everyone what has changed."""
        now = self._context.now
        self._review_at = now + max(_REVIEW_SECONDS, len(self._players) / 200)
        if self._cup and self._unsaved:
            self._cup.save(is_news=False)
        self._unsaved = False
        if self._cup and self._cup.saved.phase:
            self._guarded(self._cup.review)
        if self._cup and not self._cup.saved.phase:
            self._cup = None
        update = self._view.describe(self._cup, now) if self._cup else updates.Cup()
        told = (replace(update, seconds=None), self._cup.deadline if self._cup else None)
        if told != self._told:
            self._told = told
            self._context.outbox.send(self._players.values(), update)

    def show(self, player: Player) -> None:
        update, deadline = self._told
        if self._cup:
            self._context.outbox.hold([player], self._cup.written)
        if update.phase:
            seconds = None if deadline is None else max(deadline - self._context.now, 0.0)
            self._context.outbox.send(player, replace(update, seconds=seconds))
