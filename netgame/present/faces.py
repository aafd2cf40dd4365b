"""The colours and symbols by which players and teams are told apart, on every screen."""

Colour = tuple[int, int, int]


def mix(a: Colour, b: Colour, share: float) -> Colour:
    """From a (0) to b (1)."""
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue


PLAYERS: tuple[Colour, ...] = (
    # These eight differ in lightness as well as hue, for colour-blind players.
    *((255, 168, 32), (92, 196, 255), (24, 214, 150), (252, 242, 96)),
    *((84, 112, 255), (255, 84, 52), (244, 142, 208), (226, 230, 240)),
    # Each further one is about as far from all before it, in Oklab, as a colour can be that shows on the dark field.
    *((200, 30, 255), (112, 140, 30), (40, 255, 0), (240, 0, 150)),
    *((150, 120, 150), (0, 165, 165), (0, 255, 255), (180, 120, 255), (180, 180, 165), (180, 105, 30), (0, 180, 0)),
    *((180, 210, 0), (255, 90, 255), (180, 75, 180), (165, 165, 45), (135, 255, 150), (195, 75, 105), (120, 150, 225)),
    *((150, 60, 255), (195, 180, 255), (210, 135, 120), (255, 180, 180), (0, 135, 195), (225, 210, 135)),
)
SYMBOLS = "●▲■◆★✚♥✖♠♞⚑☂♣♪☾✿❄⚓☘✈☎♜☀⚙☯✂⚡▼◐☁☻✪"
"""One for each colour, so that nobody is told apart by colour alone. None is a crown, which marks a winner."""
NAMES = (
    *("Orange disc", "Sky-blue triangle", "Green square", "Yellow diamond", "Blue star", "Red plus"),
    *("Pink heart", "White cross", "Violet spade", "Olive knight", "Lime flag", "Magenta umbrella"),
    *("Mauve club", "Teal note", "Cyan moon", "Lilac flower", "Grey snowflake", "Brown anchor", "Green clover"),
    *("Citrus plane", "Fuchsia phone", "Plum rook", "Mustard sun", "Mint gear", "Rose yin-yang", "Blue scissors"),
    *("Purple bolt", "Lavender wedge", "Clay half-disc", "Peach cloud", "Ocean smile", "Sand badge"),
)
DISTINCT = 12
"""How many of the faces are easy to tell apart. They are dealt and offered first."""
TEAM_COLOURS: tuple[Colour, ...] = ((148, 160, 196), (255, 92, 48), (64, 132, 255), (255, 232, 64), (196, 255, 244))
"""Far apart for each kind of colour-blindness. Within a team, the symbols tell players apart."""
