"""Makes netgame/client/page/art/ from the window's own colours, pictures and font, so that the two look the same."""

import json
import os

os.environ["SDL_VIDEODRIVER"] = "dummy"

import pygame
from fontTools import subset

from netgame import games
from netgame.client.window.boards import make_board
from netgame.client.window.boards.arena import powers, scenery
from netgame.client.window.boards.millebornes import faces, pictograms
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.canvas import Canvas
from netgame.games.arena.game import ArenaGame
from netgame.games.arena.status import Power
from netgame.games.millebornes.cards import SAFETIES
from netgame.system.assets import ASSETS, PAGE

ART = PAGE / "art"
LETTERS = [*range(0x20, 0x7F), *range(0xA0, 0x100)]
RARE_LETTERS = [*range(0x100, 0x180), *range(0x400, 0x460)]
"""More Latin, and Cyrillic, which a browser fetches once it meets one. It takes others from its system's fonts."""
SIGNS = f"{theme.SYMBOLS}♠♥♦♣♚♛♞←↑→↓◀▶‹›–—‘’“”…•−×✓☰Σ⇄"
CAR = (1, 2, 3)
"""Stands for the colour of the car's player."""
CAR_PAINTS = {CAR: "currentColor", theme.mix(CAR, theme.INK, 0.28): "#0006"}


def css(colour: theme.Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


class SvgPen:
    """Takes the calls of the window's `Pen`."""

    def __init__(self, parts, origin=(0, 0), unit=1.0):
        self.parts, self._origin, self._unit = parts, origin, unit

    def _place(self, point):
        return [round(start + along * self._unit, 1) + 0 for start, along in zip(self._origin, point, strict=True)]

    def _points(self, points):
        return " ".join("{:g},{:g}".format(*self._place(point)) for point in points)

    def _add(self, tag, colour, text="", **attributes):
        paint = CAR_PAINTS.get(colour) or css(colour)
        attributes = {"fill": paint} | attributes | ({"stroke": paint} if "stroke_width" in attributes else {})
        spelled = {name: f"{value:.3g}" if isinstance(value, float) else value for name, value in attributes.items()}
        words = " ".join(f'{name.replace("_", "-")}="{value}"' for name, value in spelled.items())
        self.parts.append(f"<{tag} {words}>{text}</{tag}>" if text else f"<{tag} {words}/>")

    def at(self, origin, scale=1):
        return SvgPen(self.parts, self._place(origin), self._unit * scale)

    def disc(self, colour, centre, radius):
        x, y = self._place(centre)
        self._add("circle", colour, cx=x, cy=y, r=radius * self._unit)

    def shape(self, colour, points, rounding=0):
        rim = {"stroke_width": 2 * rounding * self._unit} if rounding else {}
        self._add("polygon", colour, points=self._points(points), **rim)

    def line(self, colour, points, width):
        self._add("polyline", colour, points=self._points(points), fill="none", stroke_width=width * self._unit)

    def box(self, colour, corner, opposite, radius=0):
        (x, y), (right, bottom) = self._place(corner), self._place(opposite)
        self._add("rect", colour, x=x, y=y, width=right - x, height=bottom - y, rx=radius * self._unit)

    def text(self, colour, words, centre, size, room):
        x, y = self._place((centre[0], centre[1] + size * 0.365))
        wide = theme.font(100, bold=True).size(words)[0] * size / 100 > room
        narrowed = {"textLength": room * self._unit, "lengthAdjust": "spacingAndGlyphs"} if wide else {}
        self._add("text", colour, words, x=x, y=y, font_size=size * self._unit, **narrowed)


def _symbol(name, paint) -> str:
    pen = SvgPen([])
    paint(pen)
    style = 'stroke-linecap="round" stroke-linejoin="round" font-weight="bold" text-anchor="middle"'
    return f'<g id="{name}" {style}>{"".join(pen.parts)}</g>'


def pictograms_svg() -> str:
    symbols = [_symbol(f"card-{card}", paint) for card, paint in pictograms.PICTOGRAMS.items()]
    symbols.append(_symbol("car", lambda pen: pictograms.side_car(pen, CAR)))
    return "\n".join(['<svg xmlns="http://www.w3.org/2000/svg">', *symbols, "</svg>\n"])


def theme_js() -> str:
    cards = {
        card: {"colour": css(faces._colour(card)), "lines": faces._SHORT_NAMES[card].upper().split("\n")}
        for card in pictograms.PICTOGRAMS
    }
    badges = [
        {"word": word, "colour": css(powers.colour_of(power)), "strokes": strokes}
        for power in Power
        for word, strokes in [powers._PICTURES[power]]
    ]
    facets = scenery.GEM_FACETS
    exports = {
        "PLAYERS": ("string[]", [css(colour) for colour in theme.PLAYERS]),
        "SYMBOLS": ("string", theme.SYMBOLS),
        "TEAMS": ("string", theme.TEAMS),
        "TEAM_COLOURS": ("string[]", [css(colour) for colour in theme.TEAM_COLOURS]),
        "POWERS": ("{word: string, colour: string, strokes: [number, [number, number][]][]}[]", badges),
        "GEMS": (
            "string[][]",
            [[css(theme.mix(gem, theme.TEXT, white)) for white, _ in facets] for gem in scenery.GEMS],
        ),
        "GEM_FACETS": ("number[][][]", [points for _, points in facets]),
        "CARDS": ("Record<string, {colour: string, lines: string[]}>", cards),
        "SAFETIES": ("string[]", SAFETIES),
    }
    lines = [
        f"/** @type {{{kind}}} */\nexport const {name} = {json.dumps(value, ensure_ascii=False)};\n"
        for name, (kind, value) in exports.items()
    ]
    return "".join(["// Made by assets/make_web_art.py.\n", *lines])


def make_tiles() -> None:
    for name in games.NAMES:
        canvas = Canvas(pygame.Surface(theme.POINTS))
        canvas.surface.fill(theme.FIELD)
        canvas.written = None
        make_board(name).picture(canvas, Box(10, 10, 300, 150))
        pygame.image.save(canvas.surface.subsurface(0, 0, 320, 170), ART / f"{name}.png")


def make_lessons() -> None:
    """The pictures of any rules, and of the ways to play. The page draws Mille Bornes' single cards itself."""
    for game in map(games.load, games.NAMES):
        switched = {option.key: not option.default for option in game.options if isinstance(option.default, bool)}
        ways = game.ways if isinstance(game, ArenaGame) else ()
        changes = [switched, *[{key: value} for key, value in switched.items()], *[way.options for way in ways]]
        variants = [game.rules(game.configure() | each) for each in ({}, *changes)]
        sizes = {step.picture: (256, 128) for rules in variants for step in rules.steps}
        sizes |= {way.key: (256, 128) for way in ways}
        cells = {cell.picture for rules in variants for row in rules.chart for cell in row}
        sizes |= dict.fromkeys(cells - {"", *pictograms.PICTOGRAMS}, (80, 80))
        for name, (w, h) in sizes.items():
            canvas = Canvas(pygame.Surface(theme.POINTS))
            canvas.surface.fill(theme.FIELD)
            make_board(game.name).illustrate(canvas, Box(8, 8, w, h), name)
            pygame.image.save(canvas.surface.subsurface(0, 0, w + 16, h + 16), ART / f"{game.name}.{name}.png")


def make_fonts() -> None:
    options = subset.Options(flavor="woff2", hinting=False, layout_features=[], name_IDs=[0, 1, 2, 13, 14])
    for source, target in (("DejaVuSans", "regular"), ("DejaVuSans-Bold", "bold")):
        for suffix, letters in (("", [*LETTERS, *map(ord, SIGNS)]), ("-rare", RARE_LETTERS)):
            font, cutter = subset.load_font(ASSETS / "fonts" / f"{source}.ttf", options), subset.Subsetter(options)
            cutter.populate(unicodes=letters)
            cutter.subset(font)
            subset.save_font(font, ART / f"{target}{suffix}.woff2", options)


if __name__ == "__main__":
    pygame.display.init()
    (ART / "pictograms.svg").write_text(pictograms_svg(), encoding="utf-8")
    (ART / "theme.js").write_text(theme_js(), encoding="utf-8")
    make_tiles()
    make_lessons()
    make_fonts()
