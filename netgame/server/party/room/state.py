"""The state of a room, and the updates that tell its members of it.

No action has to say that it has changed the room: `Rooms` ends each one with `publish`, which finds that out.
"""

from msgspec.structs import replace

from netgame.games.arena.game import ArenaGame
from netgame.games.contract import Game
from netgame.games.options import Value
from netgame.games.table import join_names
from netgame.protocol import updates
from netgame.protocol.codes import Kind, Stop
from netgame.protocol.rows import RoomInfo, State
from netgame.server.party.allowances import NOTICES
from netgame.server.party.context import Context
from netgame.server.party.match.base import RunningMatch
from netgame.server.party.outbox import Listing
from netgame.server.party.players import Player, Players
from netgame.server.party.room.attendance import RETURN_SECONDS, Attendance
from netgame.server.party.room.bans import Bans
from netgame.server.party.room.policy import Policy
from netgame.server.party.room.powers import Powers
from netgame.server.party.room.starter import Starter
from netgame.server.party.seats import Seat, Seating
from netgame.store.records import SavedMatch, SavedPlayer, SavedRoom


class RoomState:
    def __init__(
        self, context: Context, players: Players, id: int, name: str, game: Game, options: dict[str, Value]
    ) -> None:
        self._context = context
        self._outbox = context.outbox
        self._players = players
        self.id = id
        self.name = name
        self.game = game
        self.seating = Seating(game.max_players)
        self.starter = Starter()
        self.policy = Policy()
        self.powers = Powers()
        self.bans = Bans()
        self.closed = False
        self.members: list[Player] = []
        self.host: Player | None = None
        self.match: RunningMatch | None = None
        """The match that is on, or the last one."""
        self.paused = False
        """Whether the host has paused the match."""
        self.readers: list[Player] = []
        """Those who had the rules open when the match began, and still have."""
        self._resumes = 0.0
        """When the match moves again after it has stood still."""
        self._rounds = 0
        self._attendance = Attendance()
        self.stop_changed = context.now
        self._told: object = None
        self._told_cause: Stop | None = None
        self.is_unsaved = False
        """Whether its members have been told of a change since `Rooms.save` last looked."""
        self.connections: list[int] = []
        self.unmanned: list[Seat] = []
        self.set_options(options)

    @property
    def state(self) -> State:
        return "waiting" if self.match is None else "over" if self.match.final else "playing"

    @property
    def playing(self) -> bool:
        return self.match is not None and self.match.final is None

    @property
    def attended(self) -> bool:
        """Whether any of its players is connected."""
        return self._attendance.attended

    def awaits(self, seat: Seat) -> bool:
        return self._attendance.awaits(seat.owner, self._context.now)

    @property
    def in_event(self) -> bool:
        return not self.policy.hosted

    @property
    def for_title(self) -> bool:
        return self.policy.for_title

    @property
    def stopped(self) -> Stop | None:
        """Why the match that is on stands still, or None if it runs."""
        return self._cause or (Stop.RESUMING if self._context.now < self._resumes else None)

    @property
    def _cause(self) -> Stop | None:
        """What keeps the match from going on, as opposed to the countdown that follows that."""
        if self._context.on_break:
            return Stop.BREAK
        if self.policy.missing:
            return Stop.OUTAGE
        if self.paused:
            return Stop.PAUSE
        if self.readers:
            return Stop.READING
        return None if self.attended or self._attendance.is_waived else Stop.DESERTED

    @property
    def progress(self) -> str:
        return self.match.progress if self.match and self.playing else ""

    @property
    def stakes(self) -> str:
        return self.match.stakes if self.match and self.playing else ""

    @property
    def free_restart(self) -> bool:
        match, host = self.match, self.host
        return bool(match and host and self.playing and self.powers.is_free_to_restart(match, host))

    @property
    def others_wait(self) -> bool:
        """Whether a pause keeps anyone but the host from playing."""
        return any(seat.present and seat.owner is not self.host for seat in self.seating.everyone)

    def keeps_busy(self, player: Player) -> bool:
        """Say whether the player is playing here, and so cannot be invited."""
        rematch = self.game.duel and self.state == "over" and len(self.seating.seats) == self.seating.size
        return self.game.ranked and (self.playing or rematch) and bool(self.seating.seated(player))

    def holds(self, player: Player) -> bool:
        """Say whether an absent player's seat must be kept. Without it a duel's room would close, result and all."""
        needed = self.playing or (self.game.duel and self._context.now < self.starter.read_by)
        return needed and bool(self.seating.seated(player))

    def set_options(self, options: dict[str, Value]) -> None:
        self.options = options
        self.seating.split(int(options["teams"]) if isinstance(self.game, ArenaGame) else 0)

    def _stop_waiting(self) -> None:
        self.starter.stop()
        self.policy.stop_waiting()

    # Telling everyone

    def publish(self) -> None:
        """Work out what follows from the members, the seats and the state, and tell whatever is new."""
        seats, now = self.seating.seats, self._context.now
        if self.match:
            self._outbox.hold(self.members, self.match.written)  # Whoever has just come must wait too.
        self.connections = [m.session.id for m in self.members if m.session and not m.session.terminal]
        self.unmanned = [seat for seat in seats if not seat.present]
        stop_has_changed = self._review_stop()
        if self._context.on_break:
            self._stop_waiting()
        elif not self.playing:
            enough = self.policy.fills_with_bots or self.game.enough_players(len(seats), self.options) == len(seats)
            self.starter.review(self.policy, self.seating, now, enough and self.policy.hosted)
        update = self._describe()
        # A countdown is no news for as long as it leads to the same moment.
        told = replace(update, starts_in=self._deadline)
        if told != self._told:
            self._told, self.is_unsaved = told, True
            self._outbox.send(self.members, update)
            self._outbox.outdate(Listing.ROOMS, Listing.PLAYERS)
        if stop_has_changed and self.match and self.playing:
            self.match.show_clocks()

    def _review_stop(self) -> bool:
        """Follow a change in why the match stands still, and return whether there is one."""
        seats, now, attendance = self.seating.seats, self._context.now, self._attendance
        players = [seat.owner for seat in seats if seat.owner]
        if self.host and self.playing and all(seat.bot for seat in seats):
            players = [self.host]  # Bots among themselves play for as long as the watcher who set them up is there.
        was_attended = self.attended
        has_changed = attendance.review(players, now)
        if Stop.OUTAGE in (self._told_cause, self._cause):
            attendance.expect([])  # The cup does the waiting, for all of its tables at once.
        if not has_changed and self._told_cause == self._cause:
            return False
        self._told_cause, self.stop_changed, self._resumes = self._cause, now, 0.0
        if self.match and self.playing and self._cause is None:
            self._resumes = now + self.match.resume_seconds
            if self.match.resume_seconds:  # A table goes on until it is the turn of someone who is missing.
                self._resumes = max(self._resumes, attendance.waits_until)
            if attendance.missing and not was_attended:
                names = join_names([player.name for player in attendance.missing])
                self.announce(Kind.PAUSE, f"Waiting up to {RETURN_SECONDS:g} s for {names} to come back.")
        return True

    @property
    def _awaited(self) -> list[str]:
        if self.policy.missing or not self.playing:
            return self.policy.missing
        return [seat.name for seat in self.seating.people if self.awaits(seat) or self._cause == Stop.DESERTED]

    @property
    def _deadline(self) -> float | None:
        return self._resumes if self.playing else self.starter.deadline

    @property
    def _watchers(self) -> list[str]:
        owners = {seat.owner for seat in self.seating.everyone}
        return [member.name for member in self.members if member.online and member not in owners]

    @property
    def _minutes(self) -> int:
        players = self.game.enough_players(max(len(self.seating.seats), 1), self.options)
        return max(round(self.game.minutes(players, self.options)), 1)

    def _heading(self) -> tuple[int, str, str, State, str]:
        return self.id, self.name, self.game.name, self.state, self.host.name if self.host else ""

    def _describe(self) -> updates.Room:
        deadline, now = self._deadline, self._context.now
        return updates.Room(
            *self._heading(),
            options=self.options,
            seats=[seat.info() for seat in self.seating.seats],
            queue=[seat.name for seat in self.seating.queue],
            watchers=self._watchers,
            match=self.match.id if self.match else 0,
            paused=self.playing and self._cause is not None,
            stopped=(self.playing and self.stopped) or "",
            awaited=self._awaited,
            starts_in=deadline - now if deadline is not None and deadline > now else None,
            wanted=self.starter.wanted,
            readers=[reader.name for reader in self.readers],
            free_restart=self.free_restart,
            unanimous=self.starter.unanimous and len(self.seating.people) > 1,
            minutes=self._minutes,
            progress=self.progress,
            stakes=self.stakes,
        )

    def summary(self) -> RoomInfo:
        people = self.seating.headcount
        return RoomInfo(
            *self._heading(),
            people=people,
            bots=len(self.seating.everyone) - people,
            watchers=len(self._watchers),
            open=self.policy.hosted
            and people < self.seating.size
            and (not self.playing or isinstance(self.game, ArenaGame)),
            minutes=self._minutes,
            progress=self.progress,
            stakes=self.stakes,
        )

    def saved(self, match: int) -> SavedMatch:
        owners = dict.fromkeys(seat.owner for seat in self.seating.seats if seat.owner) or filter(None, [self.host])
        return SavedMatch(
            id=match,
            game=self.game.name,
            room=self.name,
            host=self.host.name if self.host else "",
            options=dict(self.options),
            seats=[seat.saved() for seat in self.seating.seats],
            players=[SavedPlayer(owner.name, owner.code_hash, owner.program) for owner in owners],
            preset=self.policy.is_preset,
            paused=self.paused,
        )

    def saved_room(self) -> SavedRoom:
        return SavedRoom(
            name=self.name,
            game=self.game.name,
            options=dict(self.options),
            host=self.host.name if self.host else "",
            members=[member.name for member in self.members],
            seats=[replace(seat.saved(), moves=0, missed=0) for seat in self.seating.everyone if not seat.filler],
            preset=self.policy.fresh_options,
        )

    def show(self, player: Player) -> None:
        """Send someone who comes back the room and its match."""
        self.publish()
        self._outbox.send(player, self._describe())
        if self.match:
            self.match.show(player)

    def announce(self, kind: Kind, text: str, but: Player | None = None, about: Player | None = None) -> None:
        """Tell the room. News `about` a projector, or someone who keeps coming and going, is left unsaid."""
        if about is None or (not about.projector and self._context.allows(about, NOTICES)):
            self._outbox.tell([member for member in self.members if member is not but], kind, text)
