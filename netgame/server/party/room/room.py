"""What happens in a room: members come and go, the host changes, and matches follow one another."""

from netgame.games.arena.game import ArenaGame
from netgame.games.options import Value
from netgame.games.table import TableGame, counted
from netgame.protocol import updates
from netgame.protocol.codes import Kind, Title
from netgame.protocol.text import fold, numbered
from netgame.server.party.effects import Refused
from netgame.server.party.match.arena import RunningArena
from netgame.server.party.match.base import RunningMatch
from netgame.server.party.match.table import RunningTable
from netgame.server.party.outbox import Listing
from netgame.server.party.players import Player
from netgame.server.party.room.bans import Bans
from netgame.server.party.room.policy import Policy
from netgame.server.party.room.starter import RESULT_SECONDS
from netgame.server.party.room.state import RoomState
from netgame.server.party.seats import BOT_NAMES, STAND_IN, Seat
from netgame.store.records import SavedMatch, SavedMove

DESERTED_SECONDS = 30 * 60.0
HOST_AWAY_SECONDS = 15.0
READING_SECONDS = 20.0
"""How long a match waits at its start for someone who has the rules open."""


def _is_reading(player: Player) -> bool:
    return player.session is not None and player.session.reading


class Room(RoomState):
    _readers_until = 0.0

    # Coming and going

    def _admit(self, player: Player) -> None:
        if player.room != self.id:
            player.room = self.id
            self.members.append(player)

    def _seat_companions(self, player: Player) -> None:
        for name in player.companions if isinstance(self.game, ArenaGame) else ():
            if self.seating.named(fold(name)):
                continue  # They sit here by their phone.
            if self.seating.headcount < self.seating.size:
                self.add_seat(Seat(name, player, followed=True))
            else:
                self._outbox.tell(player, Kind.INFO, f"The room is full, so {name} has no seat here.")

    def take_in(self, player: Player, names: list[str], ready: bool = False) -> None:
        """The cup's way in: quietly, and with seats for just these names."""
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

    def let_go(self, player: Player) -> None:
        """Quietly, since another room follows."""
        self.members.remove(player)
        player.room = 0
        self.vacate(self.seating.of(player))

    def serve(self, policy: Policy) -> None:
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
            self._seat_companions(player)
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
        self.start_if_due()

    def dropped(self, player: Player) -> None:
        if not player.naps:  # A phone locks between any two turns.
            self.announce(Kind.DROPPED, f"{player.name} lost the connection.", about=player)
        self._hand_over(player)

    def returned(self, player: Player, was_away: bool) -> None:
        if was_away and not player.naps:
            self.announce(Kind.RETURNED, f"{player.name} is back.", but=player, about=player)
        self._hand_over(player)
        self.show(player)

    def _hand_over(self, player: Player) -> None:
        if self.match and self.playing:
            for seat in self.seating.seated(player):
                self.match.hand_over(seat)

    def need_space(self) -> None:
        """Bots do not count, since they give up their seats."""
        if self.seating.headcount >= self.seating.size:
            raise Refused(
                Title.ROOM_FULL,
                f"{self.game.title} has {counted(self.seating.size, 'seat')}. Watch, or open another room.",
            )

    def add_seat(self, seat: Seat) -> None:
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
        owners = [seat.owner for seat in self.seating.everyone if seat.owner]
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

    # Matches

    def start(self) -> None:
        seating, game = self.seating, self.game
        try:
            if not self.policy.fills_with_bots:
                game.check_players(min(len(seating.everyone), seating.size), self.options)
        except ValueError as error:
            raise Refused(Title.CANNOT_START_YET, f"{error} Add a bot, or wait for someone.") from None
        if self.match and self.playing:
            self.match.conclude()
        if self.playing:
            self.break_off("The host has restarted the match.")
        elif self.match and game.duel:
            seating.seats.reverse()
        seating.settle()
        if self.policy.fills_with_bots:
            self._fill()
        for seat in seating.seats:
            seat.ready = seat.idle = seat.walkover = False
        self._stop_waiting()
        self.powers.begin_match()
        self._attendance.expect([])
        self.paused, self._told_paused, self.resumes = False, False, 0.0
        if isinstance(game, ArenaGame):
            self.set_options(self.options)
        else:
            if game.seats_by_lot:
                self._context.random.shuffle(seating.seats)
            seating.renumber()
        self.match = self._new_match(None)
        self.readers = [player for player in self.members if _is_reading(player) and seating.seated(player)]
        self._readers_until = self._context.now + READING_SECONDS
        self.publish()
        self.match.begin()

    def resume(self, saved: SavedMatch, moves: list[SavedMove], owners: dict[str, Player]) -> None:
        """Take up a stored match, which waits for its players."""
        self.members = list(owners.values())
        self.host = owners.get(saved.host) or self.members[0]
        self.seating.seats = [Seat.restore(seat, owners.get(seat.owner)) for seat in saved.seats]
        self.paused = saved.paused
        self._attendance.expect(self.members)
        self.match = self._new_match(saved)
        self.match.resume(moves)

    def _new_match(self, saved: SavedMatch | None) -> RunningMatch:
        if isinstance(self.game, ArenaGame):
            return RunningArena(self._context, self, self.game, saved)
        assert isinstance(self.game, TableGame)
        return RunningTable(self._context, self, self.game, saved)

    def begin_round(self) -> int:
        self.publish()
        self._rounds += 1
        return self._rounds

    def _fill(self) -> None:
        """Bots up to the game's minimum, and none that an earlier match needed and this one does not."""
        seating = self.seating
        needed = self.game.enough_players(sum(not seat.filler for seat in seating.seats), self.options)
        for seat in [seat for seat in seating.seats if seat.filler][: max(0, len(seating.seats) - needed)]:
            seating.remove(seat)
        while len(seating.seats) < needed:
            self.add_bot(STAND_IN, filler=True)

    def start_if_due(self) -> None:
        deadline = self.starter.deadline
        if (
            deadline is not None
            and self._context.now >= deadline
            and self.attended
            and not self.playing
            and self.policy.hosted
        ):
            self.start()

    def abandon(self, message: str) -> None:
        if self.match:
            self.match.discard()
        self.match = None
        self._clear_up(set())
        if message:
            self.announce(Kind.ABANDONED, message)

    def stop(self, message: str, host: Player | None = None) -> None:
        """End the match as it stands."""
        if self.match and self.playing:
            self.announce(Kind.ABANDONED, message)
            self.match.stop(message, host)

    def break_off(self, void_message: str = "") -> None:
        """By the host's word: with no result if there is a message for that and it is free, or else as it stands."""
        assert self.match and self.host
        others = self.match.concerns_others(self.host)
        self.match.conclude()
        if void_message and self.free_restart:
            self.powers.restarts += others
            self.abandon(void_message)
        else:
            price = ", and so finishes last" if others and self.seating.seated(self.host) else ""
            self.stop(f"{self.host.name} has ended the match as it stands{price}.", self.host)

    def void(self, message: str) -> None:
        """End the match without a result, unless it is decided already."""
        if self.match and self.playing:
            self.match.conclude()
        if self.playing:
            self.abandon(message)

    def match_over(self) -> None:
        self._clear_up({seat.number for seat in self.seating.seats})
        self.starter.unanimous = self.game.duel and all(seat.played for seat in self.seating.seats)
        self.starter.read_by = self._context.now + RESULT_SECONDS
        self.powers.restarts = 0
        self.publish()

    def _clear_up(self, in_result: set[int]) -> None:
        for seat in self.seating.seats:
            seat.idle, seat.played = False, True
        self.paused = self.starter.unanimous = False
        self.seating.settle(in_result)

    def pause(self, paused: bool, message: str) -> None:
        if paused != self.paused:
            self.paused = paused
            self.announce(Kind.PAUSE, message)
            self._save()

    def tick(self, seconds: float) -> None:
        now, host = self._context.now, self.host
        if self._context.on_break:
            if self.match and self.playing:
                self.match.tick(0.0)
            return
        if self.readers:
            waits = self.playing and now < self._readers_until
            self.readers = [
                reader for reader in self.readers if waits and _is_reading(reader) and reader.room == self.id
            ]
            self.publish()
        if self._attendance.is_stale(now):
            self.publish()
        is_away = host and host.session is None and now >= host.gone_since + HOST_AWAY_SECONDS
        if is_away and self.attended and not self._attendance.awaits(host, now):
            self._pass_host()
            self.publish()
        if self.paused and self.others_wait:
            self.powers.pause_seconds -= seconds
            if self.powers.pause_seconds <= 0:
                self.pause(False, "The time for pauses is used up, so the match goes on.")
                self.publish()
        if self.match is None or self.match.final:
            self.start_if_due()
        elif self.policy.hosted and not self.attended and now >= self.attended_changed + DESERTED_SECONDS:
            self._give_up()
        else:
            self.match.tick(seconds if self.running else 0.0)

    def _give_up(self) -> None:
        """Those who wait for a seat, if any, get the room."""
        absent = dict.fromkeys(seat.owner for seat in self.seating.seats if seat.owner)
        end = self.stop if self.match and self.match.has_excuses else self.abandon
        end("No player came back for 30 minutes, so the match has ended.")
        for player in absent:
            if player in self.members:
                self.leave(player)
