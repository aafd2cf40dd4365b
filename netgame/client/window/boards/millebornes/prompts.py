"""The two questions that interrupt play: coup fourré or pass, and finish or extend."""

from collections.abc import Sequence

from netgame.client.window.boards import table_parts as parts
from netgame.client.window.boards.millebornes import faces, motion, scenery
from netgame.client.window.boards.millebornes.layout import Layout
from netgame.client.window.boards.state import TableState
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BAD, BODY, GOLD, LARGE, MUTED, SMALL, TEXT, Colour, mix
from netgame.client.window.ui import Ui, widgets
from netgame.games.millebornes.advice import outlook
from netgame.games.millebornes.cards import CARD_NAMES, LONG_TRIP, SAFETY_FOR, SHORT_TRIP
from netgame.games.millebornes.view import Hit, MilleBornesView

GUARD_SECONDS = 0.7
"""For this long a prompt takes no answer that costs something: the key or the click was meant for a card."""
_CARD = 112


class Prompt:
    """One is made for each question. It keeps which answer has the focus."""

    def __init__(self) -> None:
        self._chosen = 0
        self.answered = False

    def draw(self, ui: Ui, box: Box, layout: Layout, table: TableState[MilleBornesView]) -> None:
        if pending := table.view["pending"]:
            self._coup(ui, box, table, pending["hazard"], pending["attacker"])
        else:
            self._extension(ui, layout.felt, table)

    def _coup(self, ui: Ui, box: Box, table: TableState[MilleBornesView], hazard: str, attacker: int) -> None:
        able = "coup" in table.view["legal"]
        answers = [("coup", "Coup fourré!"), ("pass", "Pass")] if able else [("pass", "Pass")]
        buttons = _hit_card(ui, box, table, hazard, attacker, able)
        self._answer(ui, buttons, table, answers, harmless=answers[0][0])

    def _extension(self, ui: Ui, felt: Box, table: TableState[MilleBornesView]) -> None:
        """Ask whether to extend the trip. The question lies on the felt's top, and leaves the road in sight."""
        ui.shade(felt, 0.4)
        art, words = _frame(ui, Box(felt.centre[0] - 440, felt.y - 4, 880, 122), GOLD, 70, 12)
        scenery.milestone(ui, (art.centre[0], art.centre[1] + 35), 70, SHORT_TRIP, goal=True)
        buttons, words = words.cut_right(250, 16)
        title, words = words.cut_top(32, 2)
        ui.text(f"{SHORT_TRIP} km! Finish, or drive on?", title, BODY, GOLD, bold=True)
        text = (
            f"Finish, and take the 400 points for the trip now. Extend, and everyone races on to {LONG_TRIP} km: "
            "200 more if you get there first, or else 200 to each opponent."
        )
        ui.paragraph(text, words, SMALL)
        self._answer(ui, buttons, table, [("finish", "Finish"), ("extend", f"Extend to {LONG_TRIP} km")])

    def _answer(
        self,
        ui: Ui,
        box: Box,
        table: TableState[MilleBornesView],
        answers: Sequence[tuple[str, str]],
        harmless: str = "",
    ) -> None:
        state = table.match
        guarded = state.age < GUARD_SECONDS
        if guarded:
            ui.again(GUARD_SECONDS - state.age)
        if len(answers) > 1:
            ui.hint("↑↓", "choose")
            if (key := ui.take("key", "up", "down")) and not guarded:
                self._chosen = int(key == "down")
                ui.sound("move")
        for index, ((move, label), row) in enumerate(zip(answers, box.rows(len(answers), 6), strict=True)):
            chosen, enabled = index == self._chosen, state.my_turn and (move == harmless or not guarded)
            clicked = widgets.button(ui, label, row, primary=chosen, enabled=enabled, focusable=False)
            if enabled and (clicked or (chosen and ui.shortcut("enter", label.lower()))):
                self.answered = True
                state.play(move)


def draw_missed_hit(ui: Ui, box: Box, table: TableState[MilleBornesView], hit: Hit) -> bool:
    """The question's time ran out, so its card stays as news. Returns whether that has been seen."""
    button = _hit_card(ui, box, table, hit["card"], hit["seat"], able=False)
    clicked = widgets.button(ui, "OK", button, primary=True, focusable=False)
    return clicked or ui.shortcut("enter", "ok") or ui.pressed("space", "left", "right")


def _hit_card(ui: Ui, box: Box, table: TableState[MilleBornesView], hazard: str, attacker: int, able: bool) -> Box:
    """Returns the room for the answers."""
    view, safety = table.view, SAFETY_FOR[hazard]
    ui.shade(box, 0.72 if able else 0.5)
    art, words = _frame(ui, box.middle(780, 324).moved(0, -box.h * 0.06), GOLD if able else BAD, 210)
    cards = [(hazard, 0.28, 0.4), (safety, 0.7, 0.58)] if able else [(hazard, 0.5, 0.5)]
    for card, across, down in cards:
        ui.image(faces.face(card, ui.px(_CARD if able else _CARD * 1.4)), art.at(across, down))
    title, words = words.cut_top(54, 0)
    clock, title = title.cut_right(54)
    ui.text("Coup fourré?" if able else "You are hit!", title, LARGE, GOLD if able else BAD, bold=True)
    parts.clock_face(ui, clock.centre, 27, table, view["seat"] or 0)
    blame, words = words.cut_top(30, 6)
    ui.text(f"{CARD_NAMES[hazard]} from {table.names[attacker]}", blame, BODY, bold=True)
    buttons, words = words.cut_bottom(92 if able else 44)
    offer = f"Answer with {CARD_NAMES[safety]}: the hazard is thrown away, you score 400, and it is your turn."
    ui.paragraph(offer if able else outlook(view, hazard), words, BODY)
    return buttons


def _frame(ui: Ui, box: Box, colour: Colour, art: float, margin: float = 22) -> tuple[Box, Box]:
    """Returns the room for a picture and the room for words."""
    ui.panel(box.inset(-6), mix(theme.FIELD, colour, 0.3), 18)
    ui.cover(box)
    ui.outline(box, colour, 3)
    return box.inset(margin + 4, margin).cut_left(art, 22)


def draw_news(ui: Ui, layout: Layout, table: TableState[MilleBornesView]) -> None:
    """A banner for the two moves that turn a deal round."""
    event, left = motion.fresh_event(table.view), 2 * motion.SHOW_SECONDS - table.match.age
    if left <= 0 or (event["kind"] != "coup" and event["kind"] != "extend"):
        return
    ui.again(left)
    coup, road = event["kind"] == "coup", layout.lanes[0].road
    box = Box.around((road.centre[0], layout.race.centre[1]), 440, 84)
    box = box.moved(0, -24 * (1 - parts.progress(ui, table)))
    ui.cover(box)
    ui.outline(box, GOLD if coup else ACCENT, 3)
    title, name = box.inset(16, 8).cut_top(42, 0)
    ui.text("Coup fourré!" if coup else f"On to {LONG_TRIP} km!", title, LARGE, GOLD if coup else TEXT, "centre", True)
    ui.text(f"by {table.names[event['seat']]}", name, BODY, mix(MUTED, TEXT, 0.6), "centre")
