"""What one terminal has been shown, and so what each update adds to it."""

from netgame import games
from netgame.games.table import TableGame, join_names
from netgame.protocol import updates
from netgame.protocol.codes import Kind, Reason, Stage, Title
from netgame.server.telnet import cup_news, lists, room_news

# The party words its refusals for every kind of client. These add what to type, by title or else by origin.
_HINTS: dict[str, str] = {
    Title.WRONG_PASSWORD: "Type #password WORD, then #name NAME.",
    Title.NAME_TAKEN: "Type #name NAME or #rejoin CODE.",
    Title.CANNOT_START_YET: "Type #bot to add one.",
    Title.ONLY_OWNER: "Type #owner KEY.",
    Title.NO_SUCH_ROOM: "Type #rooms to see it.",
    Title.NOBODY_OF_THAT_NAME: "Type #who to see who is here.",
    Title.NOT_IN_ROOM: "Type #help to see the commands.",
    Title.MATCHES_ON: "Type #confirm to do it anyway.",
    Title.CUP_ON: "Type #add GAME, or #endcup.",
    Title.ON_BREAK: "Type #resume.",
    Title.NO_CUP: "Type #cup to see how.",
    "move": "Type #show to see the table, or #help.",
}


class Screen:
    def __init__(self) -> None:
        self.name = ""
        """Empty until the login."""
        self.room: updates.Room | None = None
        self.table: updates.Table | None = None
        self.invitation = updates.Invitation()
        self.free_only = False
        """Whether the next list of players answers `#ww`."""
        self.cup = updates.Cup()
        self.wants_cup = False
        """Whether it answers `#cup`."""
        self.may_confirm = False
        self.points_projector = False
        """Whether `#project` has been typed here."""
        self._spotlight = ""
        self._told_room: updates.Room | None = None
        self._awaiting = False
        self._redraw = False
        self.status = self._code = ""

    @property
    def game(self) -> TableGame | None:
        game = games.load(self.room.game) if self.room else None
        return game if isinstance(game, TableGame) else None

    def await_answers(self) -> None:
        """One request can take a room through several states. Only the last is worth describing."""
        self._awaiting = True

    def answered(self) -> list[str]:
        self._awaiting = self._redraw = False
        return self._room_news(asked=True)

    def redraw(self) -> None:
        """Show the room and the table that are about to come, even if they are known."""
        self._told_room, self._redraw = None, True

    def show(self, update: updates.Update) -> list[str]:
        match update:
            case updates.Welcome():
                self.name, self._code = update.name, update.code
                return [
                    f"Hello {update.name}, you are logged in at {update.server}.",
                    f"Your rejoin code is {update.code}",
                    f"If the connection drops, connect again and type #rejoin {update.code}",
                    "Try #who, #ask NAME, #rooms or #help.",
                ]
            case updates.Goodbye(reason=Reason.MOVED) if self._code:
                return [update.message, f"Then type #rejoin {self._code}"]
            case updates.HandOver(stage=Stage.ASKED):
                return ["#handover alone calls it off."]
            case updates.Goodbye():
                return [update.message]
            case updates.Refusal():
                self.may_confirm = update.title == Title.MATCHES_ON
                hint = _HINTS.get(update.title) or _HINTS.get(update.origin)
                return [update.message, hint] if hint else [update.message]
            case updates.Notice() if update.by:
                return ["", f"*** {update.by} announces: {update.text} ***"]
            case updates.Cup():
                old, self.cup = self.cup, update
                answer = cup_news.changed_list(update, old) if self._awaiting else []
                return [*answer, *cup_news.news(update, old, self.name)]
            case updates.Desk() if update.spotlight != self._spotlight:
                self._spotlight = update.spotlight
                shows = f"shows {update.spotlight}" if update.spotlight else "chooses by itself"
                return [f"The projector {shows}."] if self.points_projector else []
            case updates.Players() if self.wants_cup:
                self.wants_cup = False
                return cup_news.overview(self.cup) if self.cup.phase else cup_news.ready_made(len(update.players))
            case updates.Notice():
                said = update.kind == Kind.TURN and self.status.startswith(update.text.rstrip("."))
                return [] if said else [update.text]
            case updates.Hint():
                return [f"Hint: {update.words}. {update.reason}"]
            case updates.Said():
                return [f"<{update.name}> {update.text}"]
            case updates.Rooms():
                return lists.rooms(update.rooms)
            case updates.Players():
                listed = [p for p in update.players if not self.free_only or (p.free and p.name != self.name)]
                return lists.players(listed) or ["Nobody else is free to play."]
            case updates.Standings():
                return lists.standings(update.standings)
            case updates.Invitation():
                return self._invited(update)
            case updates.Room():
                if self.room and self.room.id != update.id:
                    self._told_room = self.table = None
                self.room = update
                return [] if self._awaiting else self._room_news(asked=False)
            case updates.Left():
                self.room = self._told_room = self.table = None
                return [f"{update.message} You are in the lobby." if update.message else "You left the room."]
            case updates.Table() if game := self.game:
                return self._table(update, game)
            case updates.Scoreboard(final=True) if self.game and self.game.ranked:
                return self._result(update)
        return []

    def _invited(self, invitation: updates.Invitation) -> list[str]:
        old, self.invitation = self.invitation, invitation
        if not invitation.game or len(invitation.others) < len(old.others):
            return []
        title, within = games.load(invitation.game).title, f"{invitation.seconds:.0f} s"
        if invitation.inviter == self.name:
            return [f"You invited {invitation.invited} to {title}.", f"They have {within} to answer; #reset withdraws."]
        return [f"{invitation.inviter} invites you to {title}. Type #yes or #no within {within}."]

    def _room_news(self, asked: bool) -> list[str]:
        room, old = self.room, self._told_room
        # A room that comes unasked was made for an invitation, and starts at once.
        if room is None or (old is None and not asked and room.state == "waiting"):
            return []
        self._told_room = room
        return room_news.news(room, old, self.name, asked)

    def _table(self, table: updates.Table, game: TableGame) -> list[str]:
        last, self.table = self.table, table
        old = last if last and last.match == table.match else None
        view, names = table.view, table.names
        self.status = game.status(view, names)
        status = " ".join([self.status, *self._clocks(table)])
        if old and old.step == table.step and not self._redraw:
            return [status] if old.extra != table.extra else []
        lines = [""]
        if old is None:
            lines.append(f"=== {game.title} ===")
            if last is None and view["seat"] is not None:
                lines.append(game.how_to_type)
        told = max((event["n"] for event in old.view["events"]), default=0) if old else 0
        story = (game.tell(event, names) for event in view["events"] if event["n"] > told)
        return [*lines, *(line for line in story if line != self.status), *game.picture(view, names), status]

    def _clocks(self, table: updates.Table) -> list[str]:
        if self.room and self.room.paused:
            return ["[paused]"]
        several = len(table.clocks) > 1
        return [f"[{f'{table.names[clock.seat]} ' * several}{clock.left:.0f} s]" for clock in table.clocks]

    def _result(self, board: updates.Scoreboard) -> list[str]:
        if self.table and self.table.view["winners"]:
            return lists.result(board)
        # The match was cut short, so the table has named no winner.
        return [f"The match goes to {join_names(board.winners) or 'nobody'}.", *lists.result(board)]
