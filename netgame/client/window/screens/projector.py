"""The screen for a wall or a television: the cup, or else the liveliest match, and between matches the way to join."""

from netgame.client.window.boards import has_board
from netgame.client.window.cup import ceremony
from netgame.client.window.cup.scene import Scene
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.match.live import LiveMatch
from netgame.client.window.projector import between
from netgame.client.window.projector.director import next_match
from netgame.client.window.projector.match import MatchShow, split
from netgame.client.window.reel import Reel
from netgame.client.window.screens.base import Window
from netgame.client.window.screens.party_screen import PartyScreen
from netgame.client.window.ui import Ui, banners, widgets
from netgame.client.window.visit import Visit
from netgame.present import show, sofa
from netgame.present.cup import dismissing, standings
from netgame.present.lobby import ranking
from netgame.present.model import Briefing, Ceremony, Cup, Lobby, Match, Result, Section
from netgame.protocol import requests, updates
from netgame.protocol.codes import Phase
from netgame.protocol.rows import RoomInfo
from netgame.protocol.text import fold

RESULT_SECONDS = 12.0
_ASK_SECONDS = 1.0
_KEYS_SECONDS = 4.0
"""How long the keys are named after someone has touched the keyboard or the mouse."""
_FANFARE_SECONDS = 4.0


class Projector(PartyScreen):
    points = theme.SOFA_POINTS
    takes_players = False

    def __init__(self, window: Window, visit: Visit) -> None:
        super().__init__(window, visit)
        self._show: MatchShow | None = None
        self._reel = Reel()
        self._switched = self._asked = self._touched = -1e6
        self._mouse: object = None
        self._flourished: set[tuple[str, str]] = set()

    @property
    def live(self) -> LiveMatch | None:
        return self._show.live if self._show else None

    def fits(self) -> bool:
        return True

    @property
    def names_keys(self) -> bool:
        return self.window.clock() < self._touched + _KEYS_SECONDS

    def close(self) -> None:
        self.window.sounds.stop_music()

    # Where to be

    @property
    def _pointed_at(self) -> RoomInfo | None:
        """The running match that `--room` or else the owner has asked for."""
        name = fold(self.visit.plan.room or self.guest.desk.spotlight)
        return next((room for room in self._playing if name in (fold(room.name), str(room.id))), None)

    @property
    def _playing(self) -> list[RoomInfo]:
        return [room for room in self.guest.rooms if room.state == "playing" and has_board(room.game)]

    @property
    def _cup_has_the_stage(self) -> bool:
        cup = self.guest.cup
        return cup is not None and cup.phase != Phase.PLAYING and self._pointed_at is None

    def update(self) -> bool:
        super().update()
        guest, now, before = self.guest, self.window.clock(), self.live
        room, screen = guest.room, self.visit.sight.screen
        if not isinstance(screen, Match | Result):
            self._show = None
        elif not (before and before.is_on_stage):
            live = LiveMatch(self.visit, self.window.sounds.play, self._reel)
            self._show, self._switched = MatchShow(self.visit, live), now
        if isinstance(screen, Result) and self.live:
            self.live.refresh(now)
            if self._cup_has_the_stage or now >= (self.live.ended_at or now) + RESULT_SECONDS:
                self.visit.look, self._show = dismissing(self.visit.look, screen.key), None
        elif isinstance(screen, Match) and self._cup_has_the_stage and now >= self._asked + _ASK_SECONDS:
            self._asked = now
            self.visit.send(requests.Leave())
        wanted = self._wanted(now, room.name if room else "") if now >= self._asked + _ASK_SECONDS else None
        if wanted and not (room and room.name == wanted.name):
            self._asked = now
            self.visit.send(requests.Join(wanted.name, watch=True))
        self.window.sounds.music(self._tension(now) if guest.audience.music and guest.link.online else None, now)
        return self.live is not before

    def _wanted(self, now: float, here: str) -> RoomInfo | None:
        """Return the match to go to, if it is time to go."""
        live, cup = self.live, self.guest.cup
        if self._pointed_at or self.visit.plan.room:
            return self._pointed_at if not (self.visit.plan.room and live and live.ended_at) else None
        if cup and cup.phase == Phase.BRIEFING and len(cup.tables) == 1:
            # Only its room tells who is in which team.
            return next((room for room in self.guest.rooms if room.name == cup.tables[0].room), None)
        if self._cup_has_the_stage:
            return None
        playing = [room for room in self._playing if not cup or any(table.room == room.name for table in cup.tables)]
        return next_match(playing, here, now - (live.ended_at or self._switched) if live else 1e6, in_turn=bool(cup))

    # The music

    def _tension(self, now: float) -> float | None:
        """Say how tight the music is to be. It gives way to the champion's roll and fanfare, which start here."""
        screen, state = self.visit.sight.screen, self.live.state if self.live else None
        if isinstance(screen, Ceremony):
            age = ceremony.podium_age(screen, now)
            for name, begins in (("roll", 0.0), ("fanfare", ceremony.CROWNED)):
                if screen.champions and 0 <= age - begins < 1 and (screen.key, name) not in self._flourished:
                    self._flourished.add((screen.key, name))
                    self.window.sounds.flourish(name)
            return 0.35 if age < -0.5 else None if age < ceremony.CROWNED + _FANFARE_SECONDS else 0.0
        if state is None or not isinstance(screen, Match) or state.room.paused:
            return 0.0
        if state.arena:
            return show.tension(state.arena.status, state.arena.tick, len(state.arena.lines), state.room.stakes)
        return 0.8 if state.room.stakes else 0.2

    # Drawing

    def draw(self, ui: Ui) -> None:
        if ui.input or self._mouse not in (None, ui.mouse):
            self._touched = ui.now
        self._mouse = ui.mouse
        if self.names_keys:
            ui.again(self._touched + _KEYS_SECONDS - ui.now)
        screen, door = self.visit.sight.screen, between.Door(self.visit.address, self.visit.phones)
        if self.guest.desk.on_break:
            self._draw_break(ui, door)
        elif isinstance(screen, Cup):
            self._draw_cup(ui, screen, door)
        elif isinstance(screen, Lobby):
            party = self.guest.welcome.server if self.guest.welcome else ""
            box = between.frame(ui, party, self.invitation)
            between.draw_people(ui, box, self._people(), door)
        elif self._show and isinstance(screen, Match | Result):
            self._show.draw(ui, screen, door.url)
        self._take_keys(ui)

    @property
    def invitation(self) -> str:
        """The line under the way to join."""
        if not self.visit.address:
            return sofa.NO_NETWORK
        return sofa.other_addresses(self.visit.addresses[1:]) or show.reigning(self.guest.desk)

    def _take_keys(self, ui: Ui) -> None:
        settings = self.window.settings
        self.offer_addresses(ui)
        ui.hint("f11", "full screen")
        ui.hint("↑↓", f"music {settings.music}")
        if step := ui.pressed("up") - ui.pressed("down"):
            settings.music = min(max(settings.music + 10 * step, 0), 100)
            self.window.save_settings()
        if ui.shortcut("escape", "leave"):
            self.window.go.title()

    def _people(self) -> Section:
        """Return the cup's standings, or else the party's ranking, or else who is here."""
        guest = self.guest
        if guest.cup and guest.cup.titled:
            return standings(guest.cup)
        return show.party_list(guest, ranking(guest.standings))

    def _draw_break(self, ui: Ui, door: between.Door) -> None:
        guest = self.guest
        lasted = guest.desk.break_seconds + guest.age(updates.Desk)
        ui.again(60 - lasted % 60)
        between.draw_people(
            ui, between.frame(ui, f"☕ {show.break_heading(lasted)}", "", theme.GOLD), self._people(), door
        )

    def _draw_cup(self, ui: Ui, cup: Cup, door: between.Door) -> None:
        if isinstance(cup, Ceremony):
            ceremony.draw_ceremony(ui, cup, Scene(), self._reel)
            return
        is_final = isinstance(cup, Briefing) and cup.event.aside
        aside = door.address if cup.phase in (Phase.BRIEFING, Phase.PLAYING) else ""
        box = between.frame(
            ui, cup.heading, widgets.ticking(ui, cup.status), theme.GOLD if is_final else theme.TEXT, aside
        )
        if cup.phase in (Phase.BRIEFING, Phase.PLAYING):
            between.draw_briefing(ui, box, cup, self.visit.sight.stage)
        else:
            coming = cup.coming if cup.phase == Phase.STANDINGS else None
            between.draw_people(ui, box, cup.main, door, self.visit.evening.since, coming)

    def toast_area(self, ui: Ui) -> Box:
        """Over an arena a message would hide someone's head."""
        in_arena = self.live and self.live.state.arena and not self.guest.desk.on_break
        return split(ui)[0] if in_arena else ui.whole.inset(6)

    def draw_over(self, ui: Ui, area: Box) -> Box:
        said = self.visit.evening.announcement
        if said and ui.now < said.until:
            area = banners.announcement(ui, area, said.by, said.text)
            ui.again(said.until - ui.now)
        return area
