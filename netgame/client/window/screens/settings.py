"""Name, colour, sound, screen, and each player's keys."""

from collections.abc import Callable
from dataclasses import replace

import pygame

from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, MUTED, SMALL
from netgame.client.window.input.acts import Press
from netgame.client.window.input.keynames import key_name
from netgame.client.window.screens.base import Screen, Window
from netgame.client.window.screens.party_screen import PartyScreen
from netgame.client.window.settings import default_keys
from netgame.client.window.ui import Ui, chrome, dialogs, widgets
from netgame.client.window.visit import Visit, own_name
from netgame.protocol import COLOURS, NAME_LENGTH
from netgame.protocol.text import check_name

_ROLES = ("left", "right", "up", "down")
_RESERVED = {
    pygame.KSCAN_F1: "the rules",
    pygame.KSCAN_KP_ENTER: "menus",
    **dict.fromkeys((pygame.KSCAN_CAPSLOCK, pygame.KSCAN_NUMLOCKCLEAR), "switching the keyboard"),
    **dict.fromkeys((pygame.KSCAN_LGUI, pygame.KSCAN_RGUI, pygame.KSCAN_PRINTSCREEN), "the system's shortcuts"),
}
_HELP = (
    "Up and down are for Tron: with them you steer by direction, without them you turn left and right. "
    "Gamepads work as soon as they are plugged in."
)


class SettingsScreen(Screen):
    def __init__(self, window: Window, back: Callable[[], None]) -> None:
        super().__init__(window)
        self._back = back
        self._player = 0
        self._awaited: list[str] = []
        """The roles whose keys are yet to be pressed."""
        self._pressed: dict[str, int] = {}

    def draw(self, ui: Ui) -> None:
        window = self.window
        if self._awaited and ui.take("click") is not None:
            self._awaited, self._pressed = [], {}
        strip, box = chrome.head(ui, "Settings").cut_bottom(widgets.ROW, 12)
        general, keys = box.cut_left(420, 12)
        self._draw_general(ui, widgets.section(ui, "You and this machine", general))
        pads = len(window.devices.pads)
        self._draw_keys(ui, widgets.section(ui, "Keys for Kurve and Tron", keys, f"gamepads: {pads}"))
        if widgets.button(ui, "Default keys", strip.cut_right(220)[0]):
            window.settings.keys[:] = default_keys()
            window.save_settings()
        ui.hint("←↑↓→", "move")
        ui.hint("enter", "choose")
        if widgets.button(ui, "Done", strip.cut_left(200)[0]) or ui.shortcut("escape", "back"):
            self._back()
        if self._awaited:
            ui.hints = [("escape", "keep the old key")]

    def _draw_general(self, ui: Ui, box: Box) -> None:
        window, settings = self.window, self.window.settings
        note, box = box.cut_bottom(42)
        name, colour, volume, music, sound, motion, screen = box.rows(7, 10, 56)
        if widgets.button(ui, f"Name: {own_name(settings)}", name, id="name"):
            self._ask_name(own_name(settings), "What others see. It has no spaces.")
        before = replace(settings)
        choices = [None, *range(COLOURS)]
        step = widgets.stepper(ui, "Colour", "any" if settings.colour is None else " ", colour, size=BODY)
        if settings.colour is not None:
            at = (colour.right - 56, colour.centre[1])
            ui.glyph(theme.SYMBOLS[settings.colour], at, theme.LARGE, theme.PLAYERS[settings.colour])
        settings.colour = choices[(choices.index(settings.colour) + step) % len(choices)]
        step = widgets.stepper(ui, "Volume", str(settings.volume), volume, size=BODY)
        settings.volume = max(0, min(settings.volume + 10 * step, 100))
        step = widgets.stepper(ui, "Projector's music", str(settings.music), music, size=BODY)
        settings.music = max(0, min(settings.music + 10 * step, 100))
        settings.muted ^= bool(widgets.stepper(ui, "Sound", "off" if settings.muted else "on", sound, size=BODY))
        amount = "less" if settings.less_motion else "full"
        settings.less_motion ^= bool(widgets.stepper(ui, "Motion", amount, motion, size=BODY))
        if widgets.stepper(ui, "Full screen", "on" if window.fullscreen else "off", screen, size=BODY):
            window.set_fullscreen(not window.fullscreen)
        if before != settings:
            window.save_settings()
        ui.paragraph(
            "A new name or colour counts from the next time you join a server.", note.inset(4, 0), SMALL, MUTED
        )

    def _ask_name(self, name: str, text: str) -> None:
        self.window.ask(
            dialogs.prompt("Your name", text, widgets.TextField(name, NAME_LENGTH, selected=True), "OK", self._rename)
        )

    def _rename(self, typed: str) -> None:
        try:
            self.window.settings.name = check_name(typed)
        except ValueError as error:
            self._ask_name(typed, str(error))
        else:
            self.window.save_settings()

    def _draw_keys(self, ui: Ui, box: Box) -> None:
        key_sets = self.window.settings.keys
        note, box = box.cut_bottom(42)
        ui.paragraph(_HELP, note.inset(4, 0), SMALL, MUTED)
        head, box = box.cut_top(22, 4)
        for role, cell in zip(_ROLES, head.cut_left(110)[1].columns(4), strict=True):
            ui.text(role, cell, SMALL, MUTED, "centre")
        for player, (keys, row) in enumerate(zip(key_sets, box.rows(len(key_sets), 8, 56), strict=True)):
            label, row = row.cut_left(110)
            ui.text(f"Player {player + 1}", label.inset(4, 0))
            for role, cell in zip(_ROLES, row.columns(4), strict=True):
                focused = ui.focusable((player, role), cell)
                widgets.plate(ui, cell, focused)
                awaited = player == self._player and self._awaited[:1] == [role]
                scancode = (keys | self._pressed if player == self._player else keys).get(role)
                text = "Press a key…" if awaited else key_name(scancode) if scancode else "–"
                size = BODY if ui.measure(text, BODY, True) < cell.w - 12 else SMALL
                ui.text(text, cell.inset(6, 0), size, theme.GOLD if awaited else ACCENT, "centre", True)
                if focused:
                    ui.hint("enter", "press a new key")
                if widgets.activated(ui, cell, focused):
                    self._player, self._pressed = player, {}
                    self._awaited = [role] if role in keys else ["up", "down"]
                elif focused and role in keys and role in ("up", "down") and ui.shortcut("delete", "two keys only"):
                    del keys["up"], keys["down"]
                    self.window.save_settings()

    def on_press(self, press: Press) -> bool:
        if not (self._awaited and press.down) or press.scancode == pygame.KSCAN_RETURN:
            return bool(self._awaited and press.down)
        self.window.redraw()
        if press.scancode in (0, pygame.KSCAN_ESCAPE):
            self._awaited, self._pressed = [], {}
        elif use := self._use_of(press.scancode):
            self.window.toast(f"{key_name(press.scancode)} is already used for {use}. Press another key.", theme.BAD)
        else:
            self._pressed[self._awaited.pop(0)] = press.scancode
            if not self._awaited:
                self.window.settings.keys[self._player] |= self._pressed
                self._pressed = {}
                self.window.save_settings()
        return True

    def _use_of(self, scancode: int) -> str:
        for player, keys in enumerate(self.window.settings.keys):
            for role, bound in (keys | self._pressed if player == self._player else keys).items():
                if bound == scancode and (player, role) != (self._player, self._awaited[0]):
                    return f"player {player + 1}'s {role}"
        return _RESERVED.get(scancode, "")


class PartySettings(PartyScreen):
    """The settings, while we stay on the server."""

    takes_players = False

    def __init__(self, window: Window, visit: Visit) -> None:
        super().__init__(window, visit)
        self._inner = SettingsScreen(window, lambda: window.go.party(visit))
        self.focus = self._inner.focus

    def on_press(self, press: Press) -> bool:
        return self._inner.on_press(press)

    def draw(self, ui: Ui) -> None:
        self._inner.draw(ui)
