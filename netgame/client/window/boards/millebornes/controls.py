"""Making a move: picking a card, playing or discarding it, and choosing whom a hazard hits."""

from functools import partial

from netgame.client.window.boards.hand import LIFT, Hand
from netgame.client.window.boards.millebornes import faces
from netgame.client.window.boards.millebornes.layout import Layout
from netgame.client.window.boards.state import TableState
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import BAD, BODY, GOLD, GOOD, GROUND, MUTED, SMALL, TEXT, UNIT, mix
from netgame.client.window.ui import Ui, widgets
from netgame.games.millebornes import advice, moves
from netgame.games.millebornes.cards import CARD_NAMES, HAND_SIZE, HAZARDS
from netgame.games.millebornes.view import MilleBornesView

_BUTTON = 34


def _acting(table: TableState[MilleBornesView]) -> bool:
    return table.match.my_turn and table.view["phase"] == "turn"


def _playable(table: TableState[MilleBornesView]) -> set[str] | None:
    return {move.split()[0] for move in table.view["legal"]} - {"discard"} if _acting(table) else None


def hand_box(layout: Layout) -> Box:
    """Return the hand's box, which is no higher than lets a full hand lie side by side."""
    widest = (layout.hand.w - 2 * UNIT - UNIT * HAND_SIZE) / (HAND_SIZE + 1)
    box = layout.hand.inset(UNIT, 0)
    return box.cut_bottom(min(box.h - 2, widest * faces.CARD_RATIO + LIFT))[0].moved(0, -2)


def buttons(layout: Layout) -> list[Box]:
    """Play, and below it Discard."""
    return layout.advice.inset(10, 8).cut_bottom(2 * _BUTTON + 4)[0].rows(2, 4)


class Controls:
    def __init__(self) -> None:
        self.hand = Hand(faces.face, faces.CARD_RATIO)
        self._discarding = False
        """Whether Enter discards the picked card."""
        self._aim: int | None = None
        """The car that Enter hits, while a target is being chosen."""
        self._warned = ""
        """The safety that a second discard throws away."""

    def clear(self) -> None:
        self.hand.pick(None)
        self._discarding, self._aim, self._warned = False, None, ""

    def take_input(self, ui: Ui, layout: Layout, table: TableState[MilleBornesView]) -> None:
        view = table.view
        card, targets = self.hand.picked(view["hand"]), self._targets(table)
        if self._aim not in targets:
            self._aim = None
        if not _acting(table):
            self._discarding = False
        if card and _acting(table):
            self._take_move(ui, layout, table, card, targets)
        if confirmed := self.hand.take_input(ui, hand_box(layout), view["hand"], _playable(table)):
            self._play(table, confirmed)
        if self.hand.picked(view["hand"]) != card:
            self._aim, self._warned = None, ""

    def _targets(self, table: TableState[MilleBornesView]) -> list[int]:
        view = table.view
        card = self.hand.picked(view["hand"])
        return advice.targets(view, card) if card and _acting(table) else []

    def _take_move(
        self, ui: Ui, layout: Layout, table: TableState[MilleBornesView], card: str, targets: list[int]
    ) -> None:
        play, discard = buttons(layout)
        step = ui.pressed("down") - ui.pressed("up")
        if step:
            ui.sound("move")
        if self._aim is None:
            self._discarding = step > 0 if step else self._discarding
        elif ui.pressed("left", "right", "backspace", "escape") or ui.clicked(discard):
            self._aim = None
        else:
            self._aim = targets[(targets.index(self._aim) + step) % len(targets)]
        keys = ("d", "enter") if self._discarding else ("d",)
        if ui.pressed(*keys) or ui.clicked(discard) or ui.clicked(layout.piles["discard"]):
            self._discard(table, card)
        elif ui.clicked(play) or ui.pressed("enter"):
            self._play(table, card)
        elif card in HAZARDS:
            for index, lane in enumerate(layout.lanes):
                if ui.clicked(lane.whole):
                    self._send(table, f"{card} {index}")

    def _discard(self, table: TableState[MilleBornesView], card: str) -> None:
        if (warning := table.game.warning(f"discard {card}")) and self._warned != card:
            self._warned, self._discarding = card, False
            table.match.refuse(warning)
        else:
            self._send(table, f"discard {card}")

    def _play(self, table: TableState[MilleBornesView], card: str) -> None:
        view = table.view
        targets = self._targets(table)
        self._discarding = False
        if not _acting(table):
            # A seat that has moves but no turn is paused, or has just sent one.
            if not view["legal"]:
                table.match.refuse(moves.refusal(view, card) or "")
        elif reason := advice.obstacle(view, card):
            table.match.refuse(table.game.with_names(reason, table.names))
        elif len(targets) > 1 and self._aim is None:
            self._aim = max(targets, key=lambda car: view["cars"][car]["km"])
        else:
            target = self._aim if self._aim is not None else next(iter(targets), "")
            self._send(table, f"{card} {target}".strip())

    def _send(self, table: TableState[MilleBornesView], move: str) -> None:
        if reason := moves.refusal(table.view, move):
            table.match.refuse(table.game.with_names(reason, table.names))
            return
        table.match.play(move)
        self.clear()

    def draw(self, ui: Ui, layout: Layout, table: TableState[MilleBornesView], live: bool) -> None:
        """Draw the hand and its buttons. They are not `live` under a prompt or the score sheet."""
        view = table.view
        box, cards, playable = hand_box(layout), view["hand"], _playable(table)
        card = self.hand.picked(cards)
        self.hand.draw(ui, box, cards, playable)
        places = self.hand.places(box, len(cards))
        fresh = list(view["drawn"])
        for name, place in zip(cards[::-1], places[::-1], strict=True):
            if name in fresh:
                fresh.remove(name)
                tag = Box.around((place.centre[0], place.bottom - 6), 50, 19)
                ui.panel(tag, GOLD, 9)
                ui.glyph("NEW", tag.centre, 13, GROUND, True)
        self._draw_advice(ui, layout, table, card)
        self._draw_targets(ui, layout, self._targets(table), card)
        if live and cards:
            self._hint(ui, table, card)

    def _hint(self, ui: Ui, table: TableState[MilleBornesView], card: str | None) -> None:
        if self._aim is not None:
            ui.hint("↑↓", "choose whom to hit")
            ui.hint("enter", "hit")
            ui.hint("escape", "back")
            return
        ui.hint("←→", "pick a card")
        if card and _acting(table):
            ui.hint("↑↓", "play or discard")
            ui.hint("enter", "discard" if self._discarding else "play")
            ui.hint("d", "discard")

    def _draw_advice(self, ui: Ui, layout: Layout, table: TableState[MilleBornesView], card: str | None) -> None:
        view = table.view
        ui.panel(layout.advice)
        inner = layout.advice.inset(12, 5)
        head, words = inner._replace(h=buttons(layout)[0].y - inner.y).cut_top(56, 6)
        ended = "The match is over." if view["winners"] else "The deal is over."
        need = moves.needs(view) if view["to_move"] else ended
        size = BODY if len(ui.wrap(need, head.w)) <= 2 else SMALL
        colour = GOOD if moves.own_car(view)["moving"] else GOLD
        ui.paragraph(need, head.middle(head.w, ui.height_of(need, head.w, size)), size, colour)
        ui.fill(Box(head.x, head.bottom + 2, head.w, 1.5), theme.EDGE)
        obstacle = table.game.with_names((card and advice.obstacle(view, card)) or "", table.names)
        said, aside = self._guidance(table, card)
        # A reason with a long name in it may need all the room.
        if sum(ui.height_of(text, words.w, SMALL) for text in (said, obstacle)) <= words.h or not obstacle:
            words = words.cut_top(ui.paragraph(said, words, SMALL), 0)[1]
        ui.paragraph(obstacle or aside, words, SMALL, mix(BAD, TEXT, 0.25) if obstacle else MUTED)
        self._draw_buttons(ui, layout, table, card, bool(obstacle))

    def _guidance(self, table: TableState[MilleBornesView], card: str | None) -> tuple[str, str]:
        view = table.view
        if self._aim is not None:
            return "Whom do you hit?", "The cars that can be hit are marked. Click one, or use the arrows."
        if card:
            return advice.effect(card), ""
        if _playable(table):
            return "Pick a card.", "The bright ones can be played. Any card can be discarded."
        if _acting(table):
            return "No card can be played.", "Pick one that you can spare, and discard it."
        if view["hand"] and view["to_move"] and not view["legal"]:
            return "Wait for your turn.", "Meanwhile, pick a card to read what it does."
        return "", ""

    def _draw_buttons(
        self, ui: Ui, layout: Layout, table: TableState[MilleBornesView], card: str | None, barred: bool
    ) -> None:
        """Draw the buttons to play and discard. `take_input` has already had any click on them."""
        play, discard = buttons(layout)
        ready, name = _acting(table) and card is not None, CARD_NAMES[card] if card else ""
        first, second = f"Play {name}".strip(), f"Discard {name}".strip()
        if self._aim is not None:
            first, second = f"Hit {table.names[self._aim]}", "Back"
        elif len(self._targets(table)) > 1:
            first = "Choose whom to hit"
        button = partial(widgets.button, ui, focusable=False, size=SMALL)
        button(first, play, primary=not self._discarding, enabled=ready and not barred)
        button(second, discard, primary=self._discarding, enabled=ready)
        if ready and barred and not self._discarding:
            ui.outline(play, MUTED, 2, 10)

    def _draw_targets(self, ui: Ui, layout: Layout, targets: list[int], card: str | None) -> None:
        if card is None or not targets or self._discarding:
            return
        for index, lane in enumerate(layout.lanes):
            if index not in targets:
                if self._aim is not None:
                    ui.shade(lane.whole, 0.6)
                continue
            aimed = index == self._aim or len(targets) == 1
            lit = aimed or ui.hovering(lane.whole)
            ui.outline(lane.whole.inset(1), BAD if lit else mix(BAD, GROUND, 0.35), 4 if aimed else 2, 8)
            sight = (lane.road.right - 25, lane.road.centre[1])
            ui.disc(sight, 19, BAD if lit else GROUND)
            ui.ring(sight, 11, 2.5, TEXT if lit else BAD)
            for bar in (Box.around(sight, 30, 2.5), Box.around(sight, 2.5, 30)):
                ui.fill(bar, TEXT if lit else BAD)
