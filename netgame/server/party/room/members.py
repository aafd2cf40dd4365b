"""The members of a room: they come, take seats, drop, return and leave, and the role of host passes among them."""

from netgame.games.arena.game import ArenaGame
from netgame.games.options import Value
from netgame.games.table import counted
from netgame.protocol import COLOURS, updates
from netgame.protocol.codes import Kind, Title
from netgame.protocol.text import fold, numbered
from netgame.server.party.effects import Refused
from netgame.server.party.outbox import Listing
from netgame.server.party.players import Player
from netgame.server.party.room.bans import Bans
from netgame.server.party.room.policy import Policy
from netgame.server.party.room.state import RoomState
from netgame.server.party.seats import BOT_NAMES, Seat
from netgame.store.records import SavedRoom


class Members(RoomState):
    def _admit(self, player: Player) -> None:
        if player.room != self.id:
            player.room = self.id
            self.members.append(player)

    def seat_companions(self, player: Player) -> None:
        for name in player.companions if isinstance(self.game, ArenaGame) else ():
            if self.seating.named(fold(name)):
                continue  # They sit here by their phone.
            if self.seating.headcount < self.seating.size:
                self.add_seat(Seat(name, player, followed=True))
            else:
                self._outbox.tell(player, Kind.INFO, f"The room is full, so {name} has no seat here.")

    def take_in(self, player: Player, names: list[str], ready: bool = False) -> None:
        """Bring a player in for a cup, with no notice to the room, and with seats for just these names."""
        if player.room != self.id:
            self._admit(player)
            self._told = None
            if self.match and self.playing:
                self.publish()
                self.match.show(player)
        if not self.playing:
            self.vacate([seat for seat in self.seating.of(player) if seat.name not in names])
            for name in names:
                if not self.seating.named(fold(name)):
                    self.add_seat(Seat(name, player, followed=name != player.name))
            for seat in self.seating.of(player):
                seat.ready = ready

    def release(self, player: Player) -> None:
        """Take a player out with no notice, since the cup puts them in another room at once."""
        self.members.remove(player)
        player.room = 0
        self.vacate(self.seating.of(player))

    def restore(self, saved: SavedRoom, members: dict[str, Player]) -> None:
        """Bring back a stored room's members, by name, and the seats that no running match has brought back."""
        for member in members.values():
            self._admit(member)
        for seat in saved.seats:
            if (seat.bot or seat.owner in members) and not self.seating.named(fold(seat.name)):
                self.seating.queue.append(Seat.restore(seat, members.get(seat.owner)))
        if not self.playing:
            self.seating.restore()
            self.host = members.get(saved.host) or next((seat.owner for seat in self.seating.people), None)

    def serve(self, policy: Policy) -> None:
        """Put the room under another policy."""
        self.policy = policy
        self.host = self.host if policy.hosted else None

    def enter(self, player: Player, watch: bool) -> None:
        self._admit(player)
        at_a_keyboard = any(
            seat.owner not in (None, player) and seat.name == player.name for seat in self.seating.everyone
        )
        watch |= at_a_keyboard or not self.policy.hosted
        if not watch:
            self.host = self.host or player
            self.add_seat(Seat(player.name, player))
            self.seat_companions(player)
        elif player.projector and self.host:
            self.seat_companions(player)
        if watch or self.seating.seated(player):
            self.announce(
                Kind.JOINED, f"{player.name} {'is watching' if watch else 'joined'}.", but=player, about=player
            )
        else:
            later = "from the next round" if isinstance(self.game, ArenaGame) else "in the next match"
            when = later if self.seating.headcount <= self.seating.size else "when a seat is free: the room is full"
            self.announce(Kind.JOINED, f"{player.name} is watching, and plays {when}.", about=player)
        self._told = None
        self.publish()
        if self.match:
            self.match.show(player)

    def dropped(self, player: Player) -> None:
        if not player.naps:  # A phone locks between any two turns.
            self.announce(Kind.DROPPED, f"{player.name} lost the connection.", about=player)
        self._change_driver(player)

    def returned(self, player: Player, was_away: bool) -> None:
        if was_away and not player.naps:
            self.announce(Kind.RETURNED, f"{player.name} is back.", but=player, about=player)
        self._change_driver(player)
        self.show(player)

    def _change_driver(self, player: Player) -> None:
        if self.match and self.playing:
            for seat in self.seating.seated(player):
                self.match.change_driver(seat)

    def need_space(self) -> None:
        """Refuse if no further person can sit here. Bots do not count, since they give up their seats."""
        if self.seating.headcount >= self.seating.size:
            raise Refused(
                Title.ROOM_FULL,
                f"{self.game.title} has {counted(self.seating.size, 'seat')}. Watch, or open another room.",
            )

    def add_seat(self, seat: Seat) -> None:
        faces = self._context.faces
        unworn = set(range(COLOURS)) - faces.taken - {other.colour for other in self.seating.everyone}
        face = None if seat.bot else faces.of(seat.name)
        seat.colour = min(unworn, default=0) if face is None else face
        self.seating.queue.append(seat)
        if not self.playing:
            self._reopen()

    def add_bot(self, level: str, filler: bool = False) -> None:
        if len(self.seating.everyone) >= self.seating.size:
            raise Refused(
                Title.ROOM_FULL, f"{self.game.title} has {counted(self.seating.size, 'seat')}. Remove someone first."
            )
        names = (numbered(f"{name}-bot", number) for number in range(1, 1000) for name in BOT_NAMES)
        name = next(n for n in names if fold(n) not in self._players and not self.seating.named(fold(n)))
        self.add_seat(Seat(name, bot=level, filler=filler))

    def _reopen(self) -> None:
        """Seat those who wait. The last match's result no longer fits the seats then."""
        if self.seating.settle():
            self.match, self.starter.unanimous = None, False

    def vacate(self, seats: list[Seat], removed_by: Player | None = None) -> None:
        """Give up seats for good. One in a running match stays there, marked as left."""
        if self.match and self.playing and set(seats) & set(self.seating.seats):
            self.match.conclude()
        playing = [seat for seat in seats if self.playing and seat in self.seating.seats]
        for seat in seats:
            if self.match and seat in playing:
                seat.walkover = not self.match.has_played(seat)
                if removed_by:
                    self.match.excuse(seat, removed_by, removed=True)
                elif self.paused and self.host and seat.owner is not self.host:
                    self.match.excuse(seat, self.host, removed=False)
                seat.left = True
            else:
                self.seating.remove(seat)
            seat.owner = None
        if playing and self.match:
            self.match.vacated()
        elif not self.playing:
            self._reopen()

    def leave(self, player: Player, message: str = "", removed_by: Player | None = None) -> None:
        in_duel = self.game.duel and bool(self.seating.seated(player))
        in_match = self.playing and bool(self.seating.seated(player))
        self.members.remove(player)
        player.room = 0
        self._outbox.send(player, updates.Left(message))
        self.announce(Kind.LEFT, f"{player.name} {'was removed' if removed_by else 'left'}.", about=player)
        self.vacate(self.seating.of(player), removed_by)
        if in_match:
            self._outbox.hold([player])
        if self.host is player:
            self._pass_host()
        no_rival = in_duel and self.match is not None and len(self.seating.seats) < self.seating.size
        if (fresh := self.policy.fresh_options) is None:
            if self.policy.hosted and (no_rival or not self.host):
                self.close(f"{player.name} left, so the room has closed.")
        elif not self.host:
            self._reset(fresh)

    def _pass_host(self) -> None:
        owners = [seat.owner for seat in self.seating.everyone if seat.owner and not seat.owner.projector]
        self.host = max(owners, key=lambda owner: owner.online, default=None)
        self.bans = Bans()
        if self.host:
            self.announce(Kind.HOST, f"{self.host.name} is the host now.")
            if self.playing:
                self.pause(False, "The match goes on.")  # No match waits for someone who has gone.
            self._save()

    def _save(self) -> None:
        if self.match and self.playing:
            self.match.save(with_record=False)

    def _reset(self, options: dict[str, Value]) -> None:
        self.match, self.paused, self.starter.unanimous = None, False, False
        self.seating.seats, self.seating.queue = [], []
        self.set_options(options)

    def close(self, message: str) -> None:
        if self.match and self.playing:
            self.match.discard()
        self._outbox.send(self.members, updates.Left(message))
        for member in self.members:
            member.room = 0
        self.members, self.host, self.match = [], None, None
        self._outbox.outdate(Listing.ROOMS, Listing.PLAYERS)
        if (fresh := self.policy.fresh_options) is None:
            self.closed = True
        else:
            self._reset(fresh)

    def pause(self, paused: bool, message: str) -> None:
        if paused != self.paused:
            self.paused = paused
            self.announce(Kind.PAUSE, message)
            self._save()
