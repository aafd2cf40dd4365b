"""A guest's screen for a cup, whenever there is no match of it to look at."""

from collections.abc import Callable
from functools import partial

from netgame import games
from netgame.client.window.cup import cells, draw_phase
from netgame.client.window.cup.ceremony import draw_ceremony
from netgame.client.window.cup.scene import Scene
from netgame.client.window.cup.standings import SETTLED
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, LARGE, MUTED, SMALL
from netgame.client.window.screens import sharing
from netgame.client.window.screens.party_screen import PartyScreen, offered
from netgame.client.window.ui import Ui, chrome, widgets
from netgame.games.arena.game import ArenaGame
from netgame.present.model import Ceremony, Cup
from netgame.protocol.codes import Phase

_BUTTON = 150


class CupScreen(PartyScreen):
    shows_cards_codes = True

    @property
    def _arena(self) -> ArenaGame | None:
        """The game in which we have seats, if it is an arena's."""
        stage = self.visit.sight.stage
        game = games.load(stage.game) if stage and stage.mine else None
        return game if isinstance(game, ArenaGame) else None

    def _scene(self, now: float) -> Scene:
        visit, guest, arena = self.visit, self.guest, self._arena
        seats, names_of = guest.seats_in(guest.room), self.window.controllers.names_of
        return Scene(
            age=now - visit.evening.since,
            party=guest.welcome.server if guest.welcome else "",
            mine=visit.sight.me,
            stage=visit.sight.stage,
            controls=visit.look.controls,
            keys=[(seat, names_of(seat.name, arena.compass)) for seat in seats] if arena else (),
            phones=visit.phones if guest.is_owner else "",
        )

    def draw(self, ui: Ui) -> None:
        if not isinstance(cup := self.visit.sight.screen, Cup):
            return
        scene = self._scene(ui.now)
        if isinstance(cup, Ceremony):
            draw_ceremony(ui, cup, scene)
        else:
            strip, box = chrome.head(ui, cup.heading, self.visit.address).cut_bottom(widgets.ROW + 6, 12)
            self._draw_strip(ui, strip, cup, scene)
            draw_phase(ui, box, cup, scene)
        self.offer_audience(ui)
        self.shortcut(ui, "s", offered(cup.actions, "keepsake"))
        self.shortcut(ui, "g", offered(cup.actions, "go on"))
        self.shortcut(ui, "escape", offered(cup.actions, "lobby") or offered(cup.actions, "out"))
        self.shortcut(ui, "f1", offered(cup.actions, "rules"))

    def _draw_strip(self, ui: Ui, strip: Box, cup: Cup, scene: Scene) -> None:
        window, visit = self.window, self.visit
        if visit.chat.open:
            visit.chat.draw(ui, strip, theme.GROUND)
            return
        is_seated = offered(cup.actions, "lobby") is None
        # Enter may still be meant for the last card, so it reaches only what does no harm.
        buttons: list[tuple[str, Callable[[], object], bool]] = [
            (action.label, partial(self.perform, action), is_seated or action.id not in ("go on", "out"))
            for action in cup.actions
            if action.id not in ("rules", "lobby") and not (is_seated and action.id == "go on")
        ]
        if arena := self._arena:
            buttons.append(("Share keyboard…", lambda: window.ask(sharing.menu(window, visit, arena)), True))
            buttons.append(("Keys…", partial(window.go.party_settings, visit), True))
        if any(focusable for _, _, focusable in buttons):
            ui.hint("←→", "move")
            ui.hint("enter", "choose")
        for number, (label, act, focusable) in enumerate(buttons):
            place, strip = strip.cut_left(max(_BUTTON, ui.measure(label, BODY, True) + 28), 12)
            if widgets.button(
                ui, label, place, id=("button", number), primary=focusable and not number, focusable=focusable
            ):
                act()
        visit.chat.cramped = True
        if ui.shortcut("t", "chat"):
            visit.chat.open = True
        lines = ["" if is_seated else cup.own, widgets.ticking(ui, cup.status)]
        if cup.phase == Phase.STANDINGS:
            lines = [lines[1], cup.subheading] if scene.age >= SETTLED else lines[1:]
        *above, last = [line for line in lines if line] or [""]
        box = strip.inset(4, 0)
        if above:
            top, box = box.rows(2, 0)
            ui.text(above[0], top, SMALL, MUTED, "right")
        cells.name(ui, last, box, BODY if above or len(buttons) > 1 else LARGE, ACCENT, "right", True)
