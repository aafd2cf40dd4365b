"""A room: its members, its host, and its matches one after another."""

from netgame.games.arena.game import ArenaGame
from netgame.games.contract import Game
from netgame.games.options import Value
from netgame.games.table import TableGame
from netgame.protocol import updates
from netgame.protocol.text import fold, numbered
from netgame.server.party.arena_play import ArenaPlay
from netgame.server.party.effects import Refused
from netgame.server.party.hall import Hall
from netgame.server.party.players import Player
from netgame.server.party.room_view import describe
from netgame.server.party.seats import BOT_NAMES, STAND_IN, Seat, Seating
from netgame.server.party.starter import RESULT_SECONDS, Starter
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
        self.resumes = 0.0
        self.rounds = 0
        self.attended = False
        """Whether a seated client is connected."""
        self.attended_changed = hall.now
        self._sent: updates.Room | None = None
        self.connections: list[int] = []
        """Those that can take snapshots."""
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
        return self.attended and not self.paused and self.hall.now >= self.resumes

    def keeps_busy(self, player: Player) -> bool:
        """Whether the player is playing here, and so cannot be invited."""
        rematch = self.game.duel and self.state == "over" and len(self.seating.seats) == self.seating.size
        return self.game.ranked and (self.playing or rematch) and bool(self.seating.seated(player))

    def holds(self, player: Player) -> bool:
        """Whether an absent player's seat must be kept. A duel's room closes with it, result and all."""
        needed = self.playing or (self.game.duel and self.hall.now < self.starter.read_by)
        return needed and bool(self.seating.seated(player))

    # Telling everyone

    def changed(self) -> None:
        """Call after any change of members, seats or state."""
        seats = self.seating.seats
        self.connections = [m.session.id for m in self.members if m.session and not m.session.terminal]
        self.unmanned = [seat for seat in seats if not seat.present]
        flipped = self.attended != (len(self.unmanned) < len(seats))
        if flipped:
            self.attended, self.attended_changed = not self.attended, self.hall.now
            self._warn_of_resuming()
        if not self.playing:
            enough = self.starter.preset is not None or self.game.enough_players(len(seats), self.options) == len(seats)
            self.starter.review(self.seating, self.hall.now, enough)
        update = describe(self)
        if update != self._sent:
            self._sent = update
            self.hall.send(self.members, update)
            self.hall.stale |= {"rooms", "players"}
        if flipped:
            self._show_clocks()

    def _warn_of_resuming(self) -> None:
        moves = self.playing and self.attended and not self.paused and isinstance(self.play, ArenaPlay)
        self.resumes = self.hall.now + RESUME_SECONDS if moves else 0.0

    def _show_clocks(self) -> None:
        if self.playing and isinstance(self.play, TablePlay):
            self.play.show_all()

    def show(self, player: Player) -> None:
        self.hall.send(player, describe(self))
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
        if watch or self.seating.seated(player):
            self.announce("joined", f"{player.name} {'is watching' if watch else 'joined'}.", but=player)
        else:
            later = "from the next round" if isinstance(self.game, ArenaGame) else "in the next match"
            when = later if self.seating.headcount <= self.seating.size else "when a seat is free: the room is full"
            self.announce("joined", f"{player.name} is watching, and plays {when}.")
        self._sent = None
        self.changed()
        if self.play:
            self.play.show(player)
        self.start_if_due()

    def dropped(self, player: Player) -> None:
        self.announce("dropped", f"{player.name} lost the connection.")
        self._hand_over(player)

    def returned(self, player: Player, was_away: bool) -> None:
        if was_away:
            self.announce("returned", f"{player.name} is back.", but=player)
        self._hand_over(player)
        self.show(player)

    def _hand_over(self, player: Player) -> None:
        if self.play and self.playing:
            for seat in self.seating.seated(player):
                self.play.hand_over(seat)
        self.changed()

    def add_seat(self, seat: Seat) -> None:
        self.seating.queue.append(seat)
        if not self.playing:
            self._reopen()

    def add_bot(self, level: str, filler: bool = False) -> None:
        if len(self.seating.everyone) >= self.seating.size:
            seats = f"{self.seating.size} seat{'s' * (self.seating.size > 1)}"
            raise Refused("The room is full", f"{self.game.title} has {seats}. Remove someone first.")
        names = (numbered(f"{name}-bot", number) for number in range(1, 1000) for name in BOT_NAMES)
        name = next(n for n in names if fold(n) not in self.hall.players and not self.seating.named(fold(n)))
        self.add_seat(Seat(name, bot=level, filler=filler))

    def _reopen(self) -> None:
        """Seat those who wait. The last match's result no longer fits the seats then."""
        if self.seating.settle():
            self.play, self.starter.unanimous = None, False

    def vacate(self, seats: list[Seat], expelled: bool = False) -> None:
        if self.play and self.playing and set(seats) & set(self.seating.seats):
            self.play.conclude()
        playing = [seat for seat in seats if self.playing and seat in self.seating.seats]
        for seat in seats:
            seat.owner = None
            if seat not in playing:
                self.seating.remove(seat)
                continue
            seat.left = True
            if expelled:  # It counts as a bot's seat from now on: no loss for its player, and no points for the host.
                seat.bot = seat.bot or STAND_IN
        if playing and self.play:
            self.play.vacated()
        elif not self.playing:
            self._reopen()

    def expel(self, player: Player, message: str) -> None:
        self.leave(player, message, expelled=True)

    def leave(self, player: Player, message: str = "", expelled: bool = False) -> None:
        in_duel = self.game.duel and bool(self.seating.seated(player))
        self.members.remove(player)
        player.room = None
        self.hall.send(player, updates.Left(message))
        self.announce("left", f"{player.name} {'was removed' if expelled else 'left'}.")
        self.vacate(self.seating.of(player), expelled)
        if self.host is player:
            self._pass_host()
        no_rival = in_duel and self.play is not None and len(self.seating.seats) < self.seating.size
        if self.starter.preset and not self.host:
            self._reset()
        elif not self.starter.preset and (no_rival or not self.host):
            self.close(f"{player.name} left, so the room has closed.")
        else:
            self.changed()

    def _pass_host(self) -> None:
        owners = [seat.owner for seat in self.seating.everyone if seat.owner]
        self.host = max(owners, key=lambda owner: owner.online, default=None)
        if self.host:
            self.announce("host", f"{self.host.name} is the host now.")
            if self.playing:
                self.pause(False, "The match goes on.")  # No match waits for someone who has gone.

    def _reset(self) -> None:
        """Back to how a `--game` room began."""
        self.play, self.paused, self.starter.unanimous = None, False, False
        self.seating.seats, self.seating.queue = [], []
        if self.starter.preset:
            self.set_options(self.game.configure(self.starter.preset.options))
        self.changed()

    def close(self, message: str) -> None:
        if self.play and self.playing:
            self.play.discard()
        self.hall.send(self.members, updates.Left(message))
        for member in self.members:
            member.room = None
        self.members, self.host, self.play = [], None, None
        self.hall.stale |= {"rooms", "players"}
        if self.starter.preset:
            self._reset()
        else:
            del self.hall.rooms[self.id]

    # Matches

    def set_options(self, options: dict[str, Value]) -> None:
        self.options = options
        self.seating.split(int(options["teams"]) if isinstance(self.game, ArenaGame) else 0)

    def start(self) -> None:
        seating, game = self.seating, self.game
        try:
            if not self.starter.preset:
                game.check_players(min(len(seating.everyone), seating.size), self.options)
        except ValueError as error:
            raise Refused("Cannot start yet", f"{error} Add a bot, or wait for someone.") from None
        if self.play and self.playing:
            self.play.conclude()
        if self.playing:
            self.abandon("The host has restarted the match.")
        elif self.play and game.duel:
            seating.seats.reverse()
        seating.settle()
        if self.starter.preset:
            self._fill()
        for seat in seating.seats:
            seat.ready = seat.idle = False
        self.starter.stop()
        self.paused, self.resumes = False, 0.0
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
        if deadline is not None and self.hall.now >= deadline and self.attended and not self.playing:
            self.start()

    def abandon(self, message: str) -> None:
        """End the match without a result."""
        if self.play:
            self.play.discard()
        self.play = None
        self._clear_up(set())
        if message:
            self.announce("abandoned", message)

    def match_over(self) -> None:
        self._clear_up({seat.number for seat in self.seating.seats})
        self.starter.unanimous = self.game.duel and all(seat.played for seat in self.seating.seats)
        self.starter.read_by = self.hall.now + RESULT_SECONDS
        self.changed()

    def _clear_up(self, in_result: set[int]) -> None:
        for seat in self.seating.seats:
            seat.idle, seat.played = False, True
        self.paused = self.starter.unanimous = False
        self.seating.settle(in_result)

    def pause(self, paused: bool, message: str) -> None:
        if paused != self.paused:
            self.paused = paused
            self._warn_of_resuming()
            self.announce("pause", message)
            self.changed()
            self._show_clocks()

    def tick(self, seconds: float) -> None:
        now, host = self.hall.now, self.host
        if host and host.session is None and self.attended and now >= host.gone_since + HOST_AWAY_SECONDS:
            self._pass_host()
            self.changed()
        if self.play is None or self.play.final:
            self.start_if_due()
        elif not self.attended and now >= self.attended_changed + DESERTED_SECONDS:
            self._give_up()
        else:
            self.play.tick(seconds if self.running else 0.0)

    def _give_up(self) -> None:
        """Those who wait for a seat, if any, get the room."""
        absent = dict.fromkeys(seat.owner for seat in self.seating.seats if seat.owner)
        self.abandon("No player came back for 30 minutes, so the match has ended.")
        for player in absent:
            self.leave(player)
