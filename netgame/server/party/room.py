"""A room: its members, its host, and its matches one after another."""

from netgame.games.arena.game import ArenaGame
from netgame.games.contract import Game
from netgame.games.options import Value
from netgame.games.table import TableGame
from netgame.protocol import updates
from netgame.protocol.text import numbered
from netgame.server.party.arena_play import ArenaPlay
from netgame.server.party.effects import Refused, refusing
from netgame.server.party.hall import Hall
from netgame.server.party.players import Player
from netgame.server.party.seats import BOT_NAMES, Seat, Seating
from netgame.server.party.starter import Starter
from netgame.server.party.table_play import TablePlay

DESERTED_SECONDS = 30 * 60.0
HOST_AWAY_SECONDS = 15.0
RESUME_SECONDS = 2.0
"""The warning before an arena moves again."""


class Room:
    def __init__(self, hall: Hall, id: int, name: str, game: Game, options: dict[str, Value]) -> None:
        self.hall = hall
        self.id = id
        self.name = name
        self.game = game
        self.seating = Seating(game.max_players)
        self.starter = Starter()
        self.members: list[Player] = []
        self.host: Player | None = None
        self.play: ArenaPlay | TablePlay | None = None
        """The match that is on, or the last one."""
        self.paused = False
        self.rounds = 0
        self.deserted_until = hall.now
        """The last time at which no seated client was connected."""
        self._attended_until = hall.now
        self._resumes = 0.0
        self._attended = False
        self._sent: updates.Room | None = None
        self.connections: list[int] = []
        self.unmanned: list[Seat] = []
        """The seats that need a bot in an arena."""
        self.set_options(options)

    @property
    def state(self) -> updates.State:
        return "waiting" if self.play is None else "over" if self.play.final else "playing"

    @property
    def playing(self) -> bool:
        return self.play is not None and self.play.final is None

    @property
    def running(self) -> bool:
        return self._attended and not self.paused and self.hall.now >= self._resumes

    def keeps_busy(self, player: Player) -> bool:
        """Whether the player is playing here, and so cannot be invited."""
        rematch = self.game.duel and self.state == "over" and len(self.seating.seats) == self.seating.size
        return self.game.ranked and (self.playing or rematch) and any(s.owner is player for s in self.seating.seats)

    # Telling everyone

    def describe(self) -> updates.Room:
        seating, now = self.seating, self.hall.now
        owners = {seat.owner for seat in seating.everyone}
        deadline = (self._resumes if self._resumes > now else None) if self.playing else self.starter.deadline
        return updates.Room(
            *(self.id, self.name, self.game.name, self.state, self.host.name if self.host else "", self.options),
            seats=[seat.info() for seat in seating.seats],
            queue=[seat.name for seat in seating.queue],
            watchers=[member.name for member in self.members if member.online and member not in owners],
            match=self.play.id if self.play else 0,
            paused=self.playing and (self.paused or not self._attended),
            starts_in=None if deadline is None else max(0.0, deadline - now),
            wanted=self.starter.wanted if self.starter.gathering else 0,
        )

    def summary(self) -> updates.RoomInfo:
        everyone = self.seating.everyone
        bots = sum(bool(seat.bot) for seat in everyone)
        people = len(everyone) - bots
        return updates.RoomInfo(
            *(self.id, self.name, self.game.name, self.state, self.host.name if self.host else "", people, bots),
            watchers=len(self._sent.watchers) if self._sent else 0,
            open=people < self.seating.size and (not self.playing or isinstance(self.game, ArenaGame)),
        )

    def changed(self) -> None:
        """Call after any change of members, seats or state."""
        seats = self.seating.seats
        self.connections = [member.session.id for member in self.members if member.session]
        self.unmanned = [seat for seat in seats if not seat.present]
        self._attended = any(seat.present for seat in seats)
        if not self.playing:
            self._is_due()
        update = self.describe()
        if update != self._sent:
            self._sent = update
            self.hall.send(self.members, update)
            self.hall.stale |= {"rooms", "players"}

    def show(self, player: Player) -> None:
        self.hall.send(player, self.describe())
        if self.play:
            self.play.show(player)

    def announce(self, kind: str, text: str, but: Player | None = None) -> None:
        self.hall.tell([member for member in self.members if member is not but], kind, text)

    # Coming and going

    def enter(self, player: Player, watch: bool) -> None:
        if player.room is not self:
            player.room = self
            self.members.append(player)
        if not watch:
            self.host = self.host or player
            self.add_seat(Seat(player.name, player))
        seated = any(seat.owner is player for seat in self.seating.seats)
        later = "from the next round" if isinstance(self.game, ArenaGame) else "in the next match"
        if seated:
            self.announce("joined", f"{player.name} joined.", but=player)
        elif watch:
            self.announce("joined", f"{player.name} is watching.", but=player)
        else:
            when = later if self.summary().people <= self.seating.size else "when a seat is free"
            self.announce("joined", f"{player.name} is watching, and plays {when}.")
        self._sent = None
        self.changed()
        if self.play:
            self.play.show(player)

    def add_seat(self, seat: Seat) -> None:
        self.seating.queue.append(seat)
        if not self.playing:
            self._reopen()

    def add_bot(self, level: str) -> None:
        if len(self.seating.everyone) >= self.seating.size:
            raise Refused("The room is full", f"{self.game.title} has {self.seating.size} seats. Remove someone first.")
        names = (numbered(f"{name}-bot", number) for number in range(1, 1000) for name in BOT_NAMES)
        name = next(n for n in names if n.lower() not in self.hall.players and not self.seating.named(n.lower()))
        self.add_seat(Seat(name, bot=level))

    def _reopen(self) -> None:
        """Seat those who wait. The last match's result no longer fits the seats then."""
        if self.seating.settle() and self.play:
            self.play = None
            self.starter.unanimous = False

    def vacate(self, seats: list[Seat]) -> None:
        playing = [seat for seat in seats if self.playing and seat in self.seating.seats]
        for seat in seats:
            if seat in playing:
                seat.left, seat.owner = True, None
            else:
                self.seating.remove(seat)
        if playing and self.play:
            self.play.vacated(playing[0])
        if not self.playing:
            self._reopen()

    def leave(self, player: Player, message: str = "") -> None:
        seats = self.seating.of(player)
        ends_duel = self.game.duel and self.play is not None and any(seat in self.seating.seats for seat in seats)
        self.members.remove(player)
        player.room = None
        self.hall.send(player, updates.Left(message))
        self.announce("left", f"{player.name} left.")
        self.vacate(seats)
        if self.host is player:
            self._pass_host()
        if not self.host and self.starter.wanted:
            self.reset()
        elif not self.host or (ends_duel and self.play and not self.starter.wanted):
            self.close(f"{player.name} left, so the room has closed.")
        else:
            self.changed()

    def _pass_host(self) -> None:
        owners = [seat.owner for seat in self.seating.everyone if seat.owner]
        self.host = max(owners, key=lambda owner: owner.online, default=None)
        if self.host:
            self.announce("host", f"{self.host.name} is the host now.")

    def reset(self) -> None:
        """Back to how a `--game` room began."""
        self.play, self.paused = None, False
        self.seating.seats = [seat for seat in self.seating.seats if seat.owner]
        self.seating.queue = [seat for seat in self.seating.queue if seat.owner]
        self.starter.gathering, self.starter.deadline, self.starter.unanimous = True, None, False
        self.changed()

    def close(self, message: str) -> None:
        if self.play and self.playing:
            self.play.discard()
        self.hall.send(self.members, updates.Left(message))
        for member in self.members:
            member.room = None
        self.members, self.host, self.play = [], None, None
        self.seating.seats, self.seating.queue = [], []
        self.hall.stale |= {"rooms", "players"}
        if self.starter.wanted:
            self.reset()
        else:
            del self.hall.rooms[self.id]

    # Matches

    def set_options(self, options: dict[str, Value]) -> None:
        self.options = options
        self.seating.split(int(options["teams"]) if isinstance(self.game, ArenaGame) else 0)

    def start(self) -> None:
        seating, game = self.seating, self.game
        with refusing("Cannot start yet"):
            try:
                game.check_players(min(len(seating.everyone), seating.size), self.options)
            except ValueError as error:
                raise ValueError(f"{error} Add a bot, or wait for someone.") from None
        if self.playing:
            self.abandon("The host has restarted the match.")
        elif self.play and game.duel:
            seating.seats.reverse()
        seating.settle()
        for seat in seating.seats:
            seat.ready = seat.idle = False
        self.starter.gathering, self.starter.deadline = False, None
        self.paused, self._resumes = False, 0.0
        if isinstance(game, ArenaGame):
            self.set_options(self.options)
            self.play = ArenaPlay(self, game)
        elif isinstance(game, TableGame):
            if game.seats_by_lot:
                self.hall.random.shuffle(seating.seats)
            seating.renumber()
            self.play = TablePlay(self, game)
        self.changed()
        if self.play:
            self.play.begin()

    def abandon(self, message: str) -> None:
        """End the match without a result."""
        if self.play:
            self.play.discard()
        self.play = None
        self.seating.settle()
        if message:
            self.announce("abandoned", message)

    def match_over(self) -> None:
        self.starter.unanimous = self.game.duel
        self.seating.seats = [seat for seat in self.seating.seats if not seat.left]
        for seat in self.seating.seats:
            seat.idle = False
        self.seating.settle()
        self.changed()

    def pause(self, paused: bool, by: Player) -> None:
        if paused != self.paused:
            self.paused = paused
            self._resumes = self.hall.now + RESUME_SECONDS if isinstance(self.play, ArenaPlay) and not paused else 0.0
            self.announce("pause", f"{by.name} {'paused' if paused else 'resumed'} the match.")
            self.changed()
            if isinstance(self.play, TablePlay):
                self.play.show_all()

    def _is_due(self) -> bool:
        count = len(self.seating.seats)
        enough = bool(self.starter.wanted) or self.game.enough_players(count, self.options) == count
        return self.starter.is_due(self.seating, self.hall.now, enough)

    def start_if_due(self) -> None:
        if not self.playing and self._is_due():
            count = len(self.seating.seats)
            for _ in range(self.game.enough_players(count, self.options) - count):
                self.add_bot("normal")
            self.start()

    def tick(self, seconds: float) -> None:
        now = self.hall.now
        if self._attended:
            self._attended_until = now
        else:
            self.deserted_until = now
        host = self.host
        if host and host.session is None and self._attended and now >= host.gone_since + HOST_AWAY_SECONDS:
            self._pass_host()
            self.changed()
        if self.play is None or self.play.final:
            if self.starter.deadline is not None and now >= self.starter.deadline:
                self.start_if_due()
        elif now >= self._attended_until + DESERTED_SECONDS:
            self.close("No player came back for 30 minutes, so the match has ended.")
        else:
            self.play.tick(seconds if self.running else 0.0)
