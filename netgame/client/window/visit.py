"""The window's stay on one server: the connection, the log, and the server itself if it is ours."""

import getpass
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from netgame import games
from netgame.client.guest import Guest
from netgame.client.hosting import ChildServer
from netgame.client.link import Link
from netgame.client.window import downloads
from netgame.client.window.draw import theme
from netgame.client.window.evening import Evening
from netgame.client.window.hosting import Hosting
from netgame.client.window.link_note import describe_link
from netgame.client.window.settings import Settings
from netgame.client.window.sound import Sounds
from netgame.client.window.ui.chrome import Chat, Line
from netgame.present import going_home, sofa
from netgame.present.model import Look, News, Question, Sight
from netgame.present.news import news_of
from netgame.present.qr import page_url
from netgame.present.sight import see
from netgame.protocol import NAME_LENGTH, VERSION, changes, requests, updates
from netgame.protocol.codes import Kind, Reason, Stage
from netgame.protocol.text import clean, format_address, is_local, parse_address

_NOTICE = theme.mix(theme.MUTED, theme.ACCENT, 0.5)
_MOVES = (requests.Create, requests.Join, requests.Leave, requests.Start, requests.Answer)
"""The requests whose answer is another screen."""
_ANSWER_SECONDS = 1.0
_GLIMPSE = 70
"""How much of a chat line is laid over a screen that has no room for the log."""


def own_name(settings: Settings) -> str:
    try:
        login = getpass.getuser()
    except (KeyError, OSError, ImportError):
        login = ""
    return settings.name or "".join(clean(login).split())[:NAME_LENGTH] or "Player"


@dataclass(frozen=True)
class Plan:
    """Where to go, and what to ask for on arrival."""

    host: str = "127.0.0.1"
    port: int = 0
    server: Sequence[str] | None = None
    """The arguments of a server to start first."""
    private: bool = False
    name: str = ""
    password: str = ""
    projector: bool = False
    tv: bool = False
    """Whether that projector is the party's own screen, at which gamepads play."""
    room: str = ""
    opening: Sequence[requests.Request] = ()
    must_succeed: bool = False
    """Whether a failure to get in ends the program, as it does for a command."""


class Notifier(Protocol):
    """What a visit needs of the window, to tell the player its news and to keep the rejoin code."""

    settings: Settings
    sounds: Sounds
    clock: Callable[[], float]

    def toast(self, text: str, colour: theme.Colour = ...) -> None: ...

    def save_settings(self) -> None: ...


class Visit:
    def __init__(self, window: Notifier, plan: Plan, server: ChildServer | None = None) -> None:
        self._window = window
        self.plan = plan
        self.guest = Guest(self._make_link(server))
        self.hosting = Hosting(self.guest, server)
        self.chat = Chat(lambda text: self.send(requests.Say(text)))
        self.evening = Evening(self.guest, window.clock, window.sounds.play)
        self.question: Question | None = None
        """One that has come as news, until a screen puts it."""
        self.arrived = False
        self.hides_codes = False
        """Whether the codes that put cards on a phone have been put away."""
        self._chosen_address = ""
        self.step_came = 0.0
        """When the table's last move arrived."""
        self.listener: Callable[[updates.Update], None] | None = None
        """The screen that waits for an answer from the store."""
        self._look = Look()
        self._sight: Sight | None = None
        self._watched: updates.Room | None = None
        self._asked_to_move = float("-inf")
        self._told = (0, 0)
        self._step = (0, 0)
        self._logged_room: int | None = None
        self._logged_match = 0

    def _make_link(self, server: ChildServer | None) -> Link:
        plan, port = self.plan, server.port if server else self.plan.port
        settings = self._window.settings
        name = plan.name or ("Projector" if plan.projector else own_name(settings))
        login = requests.Login(
            VERSION,
            name,
            password=plan.password,
            colour=settings.colour,
            watch=plan.projector,
            can_host=not plan.projector,
            changes=changes.KINDS,
        )
        link = Link(plan.host, port, login, settings.kept, self._window.clock)
        link.awaits_restart = not plan.private and server is None
        return link

    @property
    def sight(self) -> Sight:
        """What we see. It is made anew only after an update or a change of the look."""
        if self._sight is None:
            self._sight = see(self.guest, self._look, self.plan.projector)
        return self._sight

    @property
    def look(self) -> Look:
        return self._look

    @look.setter
    def look(self, look: Look) -> None:
        if look != self._look:
            self._look, self._sight = look, None

    @property
    def server(self) -> ChildServer | None:
        return self.hosting.server

    @property
    def addresses(self) -> list[str]:
        """What friends can type, likeliest first; none for a private game, or while nothing would work."""
        welcome = self.guest.welcome
        if self.plan.private or not welcome or self._is_off_network:
            return []
        typed = format_address(*self.guest.link.place, short=True)
        # A browser takes an address with no port for port 80.
        known = {
            each: format_address(*parse_address(each), short=not welcome.web) for each in welcome.addresses or [typed]
        }
        first = self._chosen_address if self._chosen_address in known.values() else known.get(typed)
        shown = list(known.values())
        start = shown.index(first) if first else 0
        return shown[start:] + shown[:start]

    @property
    def address(self) -> str:
        return next(iter(self.addresses), "")

    def next_address(self) -> None:
        self._chosen_address = self.addresses[1]

    @property
    def _is_off_network(self) -> bool:
        """Whether this screen is there to invite guests, and only this machine can reach the server."""
        welcome, invites = self.guest.welcome, self.server or self.plan.projector
        return bool(invites and not self.plan.private and welcome and all(map(is_local, welcome.addresses)))

    @property
    def people(self) -> list[str]:
        """Those who play at this window."""
        return [*([] if self.plan.projector else [self.guest.name]), *sofa.at_screen(self.guest)]

    @property
    def phones(self) -> str:
        """The link for a QR code, with a ticket in place of the password, or nothing if phones cannot play here."""
        welcome = self.guest.welcome
        return (
            page_url(self.address, welcome.ticket)
            if welcome and welcome.web and self.address and not is_local(self.address)
            else ""
        )

    @property
    def link_note(self) -> tuple[str, str | None]:
        """What the foot of the window says of the link, and the grade for its light."""
        if self._is_off_network:
            return "no network: nobody can join yet", None
        return ("", None) if self.plan.private else describe_link(self.guest)

    @property
    def has_asked_to_move(self) -> bool:
        return self._window.clock() < self._asked_to_move + _ANSWER_SECONDS

    def send(self, *asked: requests.Request) -> None:
        for request in asked:
            if isinstance(request, _MOVES):
                self._asked_to_move = self._window.clock()
            if isinstance(request, requests.SetColour) and self.guest.seats[:1] in ([], [request.seat]):
                self._window.settings.colour = request.colour
                self._window.save_settings()
            self.guest.sent(request)
            if isinstance(request, requests.Own):
                self.evening.own(request.key)
            else:
                self.guest.link.send(request)

    def read(self) -> None:
        guest = self.guest
        before = guest.room if not guest.seats and not self.plan.projector else None
        for update in guest.take_news():
            if not isinstance(update, updates.Pong):
                self._sight = None
            if isinstance(update, updates.Welcome):
                self._watched = before
            if not self.plan.private:
                self.hosting.react(update)
            self._react(update)
            self.evening.hear(update)
            if self.listener:
                self.listener(update)
        if guest.settled and (watched := self._watched):
            self._watched = None
            # A server that has restarted remembers only who had a seat.
            if guest.room is None and any(room.name == watched.name for room in guest.rooms):
                self.send(requests.Join(watched.name, watch=guest.name not in watched.queue))
        if guest.settled and not self.arrived:
            self.arrived = True
            room, seated = self.plan.room, self.guest.room
            if room and not self.plan.projector and not (seated and seated.name == room):
                self.send(requests.Join(room))
            self.send(*self.plan.opening)

    def _react(self, update: updates.Update) -> None:
        window = self._window
        is_own_key = isinstance(update, updates.Notice) and update.kind == Kind.OWNER and self.server
        if not is_own_key and (news := news_of(update, self.guest)):
            self._tell(news)
        match update:
            case updates.Welcome():
                self._welcomed(update)
            case updates.Room():
                self._log_for(update.id, update.match)
            case updates.Left():
                self._log_for(None, 0)
            case updates.Goodbye(reason=Reason.MOVED):
                window.toast(going_home.moved(update, to_us=self.hosting.take_over is not None))
            case updates.HandOver(stage=Stage.ASKED) if update.heir == self.guest.name:
                window.sounds.play("alert")
            case updates.Table():
                self._table(update)
            case updates.Scoreboard(final=True) if update.winners:
                window.sounds.play("win")
            case updates.Invitation() if update.invited == self.guest.name:
                window.sounds.play("alert")

    def _tell(self, news: News) -> None:
        window = self._window
        text = f"{news.by}: {news.text}" if news.kind == "chat" else news.text
        if news.keepsake:
            try:
                window.toast(f"Saved as {downloads.save(news.keepsake.file, news.keepsake.html)}")
            except OSError as error:
                window.toast(f"The evening cannot be saved in {error.filename}: {error.strerror}.", theme.BAD)
            return
        if news.sound:
            window.sounds.play(news.sound)
        if news.stays:
            colour = {"chat": theme.TEXT, "announcement": theme.GOLD}.get(news.kind, _NOTICE)
            self.chat.add(Line(text, colour, news.stays, news.topic))
        self.question = news.question or self.question
        if news.kind == "announcement":
            self.evening.announce(news)
        elif news.kind == "chat":
            if self.chat.cramped:  # Elsewhere the log shows it.
                window.toast(text if len(text) <= _GLIMPSE else f"{text[:_GLIMPSE]}…")
        elif news.pops and (not self.plan.projector or (self.plan.tv and news.kind == "refusal")):
            window.toast(text, theme.BAD if news.kind == "refusal" else theme.ACCENT)

    def _log_for(self, room: int | None, match: int) -> None:
        if self._logged_room not in (None, room):
            self.chat.forget("room", "match")
        elif match not in (0, self._logged_match):
            self.chat.forget("match")
        self._logged_room, self._logged_match = room, match or self._logged_match

    def _welcomed(self, welcome: updates.Welcome) -> None:
        if not self.plan.private:
            link = self.guest.link
            self._window.settings.remember(link.key, welcome.name, welcome.code)
            self._window.save_settings()

    def _table(self, table: updates.Table) -> None:
        if (table.match, table.step) != self._step:
            # Someone who has just arrived is not shown old moves as new.
            self.step_came = self._window.clock() if table.match == self._step[0] else -1e6
            self._step = (table.match, table.step)
        if table.view["game"] in games.NAMES:
            for event in table.view["events"]:
                if table.match != self._told[0] or event["n"] > self._told[1]:
                    self._told = (table.match, event["n"])
                    self.chat.add(Line(games.load(table.view["game"]).tell(event, table.names), stays="match"))

    def close(self, keep_seat: bool = False) -> None:
        """End the visit. A server of our own keeps its running matches for its next start, so we do not leave ours."""
        self.evening.close()
        self.guest.link.close(log_out=self.server is None and not keep_seat)
        self.hosting.close()
