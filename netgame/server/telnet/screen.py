"""What one terminal has been shown, and so what each update adds to it."""

from collections.abc import Callable

from netgame import games
from netgame.games.table import TableGame
from netgame.present import desk, lobby, match
from netgame.present.cup import dismissing
from netgame.present.knowledge import Knowledge
from netgame.present.model import Controls, Look, News, Result
from netgame.present.news import news_of
from netgame.present.sight import see
from netgame.protocol import updates
from netgame.protocol.codes import EventState, Kind, Reason, Stage, Title
from netgame.server.telnet import lists, scenes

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


class Screen(Knowledge):
    def __init__(self, clock: Callable[[], float]) -> None:
        super().__init__()
        self.free_only = False
        """Whether the next list of players answers `#ww`."""
        self.wants_cup = False
        """Whether it answers `#cup`."""
        self.points_projector = False
        """Whether `#project` has been typed here."""
        self.is_asking = False
        """Whether the updates that come answer a command."""
        self.status = ""
        """The table's last line."""
        self._clock = clock
        self._look = Look(controls=Controls("typed"))
        self._shown = scenes.Scene()
        self._printed: updates.Table | None = None
        self._has_news = self._redraw = False
        self._noticed: set[str] = set()

    @property
    def game(self) -> TableGame | None:
        game = games.load(self.room.game) if self.room else None
        return game if isinstance(game, TableGame) else None

    def redraw(self) -> None:
        """Show the room and the table that are about to come, even if they are known."""
        self._shown, self._redraw = scenes.Scene(), True
        self._look = Look(controls=self._look.controls)

    def conclude(self) -> list[str]:
        """What the updates so far have changed on the screen. One request can take a room through several states."""
        if not (self._has_news and self.welcome):
            return []
        self._has_news = self._redraw = False
        sight = see(self, self._look)
        old, self._shown = self._shown, scenes.scene(sight, self)
        # What a notice has just said is not said again.
        lines = [line for line in self._shown.since(old, self._clock()) if line.strip("=. ") not in self._noticed]
        self._noticed.clear()
        # What is printed stays, so a result that others can put away makes room for the next screen at once.
        if isinstance(sight.screen, Result) and sight.screen.actions:
            self._look = dismissing(self._look, sight.screen.key)
            self._shown = scenes.scene(see(self, self._look), self)
        return lines

    def show(self, update: updates.Update) -> list[str]:
        """The lines for one update. Those for the screen that it leads to wait for `conclude`."""
        # A result must come before the news that its room has closed.
        earlier = self.conclude() if isinstance(update, updates.Left) and self.finished else []
        cup, spotlight, invited = self.cup, self.desk.spotlight, self.invited
        applicants = self.desk.applicants
        unable = self.desk.without_device
        self.apply(update, self._clock())
        self._has_news = True
        match update:
            case updates.Welcome():
                return [
                    f"Hello {update.name}, you are logged in at {update.server}.",
                    f"Your rejoin code is {update.code}",
                    f"If the connection drops, connect again and type #rejoin {update.code}",
                    "Try #who, #ask NAME, #rooms or #help.",
                ]
            case updates.Goodbye(reason=Reason.MOVED) if self.welcome:
                return [update.message, f"Then type #rejoin {self.welcome.code}"]
            case updates.Goodbye():
                return [update.message]
            case updates.HandOver(stage=Stage.ASKED):
                return ["#handover alone calls it off."]
            case updates.Refusal():
                hint = _HINTS.get(update.title) or _HINTS.get(update.origin)
                return [update.message, hint] if hint else [update.message]
            case updates.Cup() if self.is_asking and cup and cup.id == update.id and _plan(cup) != _plan(update):
                return lists.events(update)
            case updates.Desk() if update.spotlight != spotlight and self.points_projector:
                shows = f"shows {update.spotlight}" if update.spotlight else "chooses by itself"
                return [f"The projector {shows}."]
            case updates.Desk() if new := [one for one in update.applicants if one not in applicants]:
                return [f"Type #admit {one.number} to let {one.name} in." for one in new]
            case updates.Desk() if (warned := desk.warning(self)) and set(update.without_device) - set(unable):
                return [warned]
            case updates.Players() if self.wants_cup and self.cup:
                self.wants_cup = False
                return [*lists.overview(self.cup), *filter(None, [desk.waiting_for(self), desk.warning(self)])]
            case updates.Players() if self.wants_cup:
                self.wants_cup = False
                return lists.ready_made(len(update.players), self.desk.plans)
            case updates.Players():
                listed = [p for p in update.players if not self.free_only or (p.free and p.name != self.name)]
                return lists.players(listed) or ["Nobody else is free to play."]
            case updates.Rooms():
                return lists.rooms(update.rooms)
            case updates.Standings():
                return lists.standings(update.standings)
            case updates.Invitation() if update.inviter and len(self.invited) >= len(invited):
                asked = lobby.invitation(self, update)
                how = "#reset withdraws it" if asked.sent else "Type #yes or #no"
                return [f"{asked.question.text} {how} within {update.seconds:.0f} s."]
            case updates.Hint():
                return [match.hint_text(update)]
            case updates.Left() if not self.cup:
                self._printed = None
                return [*earlier, f"{update.message} You are in the lobby." if update.message else "You left the room."]
            case updates.Table() if game := self.game:
                return self._table(update, game)
            case updates.Notice(kind=Kind.TURN) if self.status.startswith(update.text.rstrip(".")):
                return []
            case updates.Notice():
                self._noticed.add(update.text.strip("=. "))
        return [*earlier, *_told(news)] if (news := news_of(update, self)) else earlier

    def _table(self, table: updates.Table, game: TableGame) -> list[str]:
        last, self._printed = self._printed, table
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


def _plan(cup: updates.Cup) -> list[bool]:
    """Changes when an event is added, skipped or replayed."""
    return [event.state in (EventState.SKIPPED, EventState.REPLAYED) for event in cup.events]


def _told(news: News) -> list[str]:
    if news.kind == "announcement":
        return ["", f"*** {news.by} announces: {news.text} ***"]
    return [f"<{news.by}> {news.text}" if news.by else news.text]
