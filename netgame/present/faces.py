"""The colours and symbols by which players and teams are told apart, on every screen."""

import colorsys

Colour = tuple[int, int, int]


def mix(a: Colour, b: Colour, share: float) -> Colour:
    """From a (0) to b (1)."""
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue


def _hue(step: int) -> Colour:
    saturation, value = ((0.75, 1.0), (0.42, 1.0), (0.8, 0.8))[step % 3]
    red, green, blue = (round(part * 255) for part in colorsys.hsv_to_rgb(step * 7 % 24 / 24 + 0.23, saturation, value))
    lightness = (0.2 * red + 0.7 * green + 0.1 * blue) / 255
    return mix((red, green, blue), (234, 239, 252), max(0.1, 0.68 - lightness))  # Blues would sink into the ground.


PLAYERS: tuple[Colour, ...] = (
    # These eight differ in lightness as well as hue, for colour-blind players.
    *((255, 168, 32), (92, 196, 255), (24, 214, 150), (252, 242, 96)),
    *((84, 112, 255), (255, 84, 52), (244, 142, 208), (226, 230, 240)),
    *map(_hue, range(24)),
)
SYMBOLS = "●▲■◆★✚♥✖♠♣☾☀⚑♪☂✿❄⚓☘✈☎♜♞⚙☯✂⚡▼◐☁♛✪"
"""One for each colour, so that nobody is told apart by colour alone."""
TEAM_COLOURS: tuple[Colour, ...] = ((148, 160, 196), (255, 92, 48), (64, 132, 255), (255, 232, 64), (196, 255, 244))
"""Far apart for each kind of colour-blindness. Within a team, the symbols tell players apart."""
