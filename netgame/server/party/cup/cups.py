"""Holds the party's cup, if it has one: starts it, takes it up after a restart, and keeps everyone told."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from netgame.games.events import Programme
from netgame.games.table import counted, join_names
from netgame.protocol import requests, updates
from netgame.protocol.codes import Phase, Title
from netgame.protocol.rows import Awaited
from netgame.server.party.allowances import SECOND_THOUGHTS
from netgame.server.party.context import Context
from netgame.server.party.cup import orders, view
from netgame.server.party.cup.cup import Cup
from netgame.server.party.effects import Refused
from netgame.server.party.players import Player, Players
from netgame.server.party.room.rooms import Rooms
from netgame.server.party.setup import CupPreset
from netgame.store.cups import EDITION, SavedCup
from netgame.store.records import Saved

_REVIEW_SECONDS = 0.1
_TOUCHES = (
    *(requests.Move, requests.Ready, requests.GetHint, requests.MoreTime, requests.Say),
    *(requests.Join, requests.Create, requests.Invite, requests.Answer, requests.AddSeat, requests.SetColour),
    requests.Share,
)
"""The requests that only a person at their device makes. A key that is pressed in an arena is one too."""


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
        self.awaited: list[Awaited] = []
        """For the desk: those whom the party is waiting for."""
        self.without_device: list[str] = []
        """For the desk: those who could not play the final."""
        self._view = view.View()
        self._take_up(saved.cups, preset)

    def _take_up(self, stored: list[SavedCup], preset: CupPreset | None) -> None:
        """Go on with the stored cup, or begin that of `--cup`. One that other flags made stays in the store."""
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
    def current(self) -> Cup | None:
        return self._cup

    @property
    def needs_everyone(self) -> bool:
        return self._cup is not None and self._cup.saved.phase != Phase.CEREMONY

    def _begin(self, programme: Programme, titled: bool, flags: str = "", wanted: int = 0) -> Cup:
        events = [orders.saved_event(event) for event in programme.events]
        if programme.final:
            events.append(orders.saved_event(programme.final, final=True))
        lot = self._context.random.getrandbits(31)
        saved = SavedCup(self._next_id, titled, events, flags=flags, lot=lot, edition=EDITION)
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
            titles = join_names(list(dict.fromkeys(room.game.title for room in rooms)))
            what = (
                f"{counted(len(rooms), 'match', 'matches')} of {titles} are" if rooms[1:] else f"A match of {titles} is"
            )
            raise Refused(Title.MATCHES_ON, f"{what} on, and would end without a result.")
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
        """Let a guest sit out by their own wish, or bring them back, also after they were sat out."""
        cup = self.running
        cup.entrants.enrol()
        if entrant := cup.entrants.get(player.name):
            if out and not entrant.out and not self._context.allows(player, SECOND_THOUGHTS):
                raise Refused(Title.TOO_OFTEN, "You have changed your mind too often. Wait five seconds.")
            if cup.tables and not out:
                cup.tables.take_back(player)
            cup.entrants.changed |= entrant.out != out
            entrant.out = out
            if not out:
                cup.entrants.touch(player)
            if cup.tables and (room := self._rooms.of(player)) in cup.tables.open_rooms and room:
                self._rooms.act(room, partial(room.set_idle, player.name, out))

    def notice(self, player: Player, request: requests.Request) -> None:
        """Take note of a request that shows a guest to be at their device."""
        if self._cup and (isinstance(request, _TOUCHES) or (isinstance(request, requests.Keys) and request.held)):
            self._cup.entrants.touch(player)

    def remove(self, name: str, removed: bool = True) -> None:
        """Note that the owner has removed a guest, who can then hold no title and no award, or has undone that."""
        if (cup := self._cup) and (entrant := cup.entrants.get(name)) and (removed or entrant.lapse == "removed"):
            cup.entrants.set_lapse([name], "removed" if removed else "gone")
            cup.save()

    def _guarded(self, action: Callable[[], None]) -> None:
        """Run an action of the cup. A fault in it stops the cup and nothing else, and leaves it stored as it was."""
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
        if self._cup and self._cup.saved.phase:
            self._guarded(self._cup.review)
        if self._cup and not self._cup.saved.phase:
            self._cup = None
        self.awaited = view.awaited(self._cup) if self._cup else []
        self.without_device = view.without_device(self._cup) if self._cup else []
        update = self._view.describe(self._cup, now) if self._cup else updates.Cup()
        if update.titled and update.champion:
            self._context.reigning = update.champion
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
