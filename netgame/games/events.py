"""Games that a whole party plays at once: how they are written, their tables, and how long they take."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from netgame import games
from netgame.games.arena.status import CLASSIC
from netgame.games.contract import Game
from netgame.games.options import Value, spell, split_pairs

MOST_EVENTS = 30
MOST_CHARACTERS = 10_000
FINALISTS = 4
BRIEFING_SECONDS = 20.0
RESULT_SECONDS = 9.0
"""How long a table looks at its result before it is moved on."""
STANDINGS_SECONDS = 10.0
CEREMONY_SECONDS = 600.0
LAST_CALL_SECONDS = 90.0
"""How long an event's other tables may play on once the first has finished."""
_SMALLEST_TABLE = 3
_NO_QUOTES = dict.fromkeys(map(ord, "\"'\u2018\u2019\u201c\u201d\u201e"))
"""Quotes are left in the text by those who copy a cup from a command line, and by `cmd.exe`."""


class Event(NamedTuple):
    game: Game
    options: dict[str, Value]

    def __str__(self) -> str:
        """Spell the event as one types it: the game's short options, and whatever else is not the default."""
        short = self.game.party_options
        changed = [o.key for o in self.game.options if o.key in short or self.options[o.key] != o.default]
        return " ".join([self.game.name, *(f"{key}={spell(self.options[key])}" for key in changed)])

    def table_sizes(self, people: int) -> list[int]:
        """Split people into even tables, largest first.

        Fewest bots come first, then no tiny table, then the usual size.
        """
        game = self.game

        def split(tables: int) -> list[int]:
            return [people // tables + (number < people % tables) for number in range(tables)]

        def flaws(sizes: list[int]) -> tuple[int, bool, float]:
            bots = sum((game.enough_players(size, self.options) - size) * sizes.count(size) for size in set(sizes))
            tiny = sizes[-1] < min(_SMALLEST_TABLE, game.party_players)
            return bots, tiny, abs(people / len(sizes) - game.party_players)

        fewest, most = math.ceil(people / game.max_players), math.ceil(people / game.party_players)
        return min(map(split, range(fewest, most + 1)), key=flaws) if people else []

    def minutes(self, people: int, final: bool = False) -> int:
        """Estimate its length, with the briefing and the standings. The smallest table gives the others' last call."""
        sizes = self.table_sizes(max(min(people, FINALISTS) if final else people, 1))
        largest, smallest = (
            self.game.minutes(self.game.filled(n, self.options), self.options) for n in (sizes[0], sizes[-1])
        )
        around = BRIEFING_SECONDS + RESULT_SECONDS + STANDINGS_SECONDS
        return max(round(min(largest, smallest + LAST_CALL_SECONDS / 60) + around / 60), 1)


class Programme(NamedTuple):
    events: list[Event]
    final: Event | None = None

    def minutes(self, people: int) -> int:
        last = self.final.minutes(people, final=True) if self.final else 0
        return sum(event.minutes(people) for event in self.events) + last


def make_event(name: str, options: Mapping[str, object]) -> Event:
    game = games.load(name)
    return Event(game, game.configure(options))


def party_event(name: str, options: Mapping[str, object]) -> Event:
    """An option that is left out is the game's short one for a party."""
    game = games.load(name)
    return Event(game, shortened(game, game.party_options, options))


def for_cup(event: Event, final: bool) -> Event:
    """Return an event as a cup plays it.

    A final has no hints, and an arena's is never tied. Nor has a game for one hints, since no rival would see them.
    """
    fixed = {"hints": False, "sudden_death": True} if final else {"hints": False} if event.game.max_players == 1 else {}
    return Event(event.game, {key: fixed.get(key, value) for key, value in event.options.items()})


def play_off(final: Event) -> Event:
    """Return the short match in which those who have tied a final play for the title."""
    short = {"rounds": 1, "target": 0, "minutes": 0.0, "teams": 0, "cards": 2, "deals": "down"}
    return make_event(final.game.name, {key: short.get(key, value) for key, value in final.options.items()})


def shortened(game: Game, short: Mapping[str, Value], given: Mapping[str, object]) -> dict[str, Value]:
    """The given options on top of the short ones, whose `rounds` must not cut a length that was asked for.

    Nor are they the rounds of a mode whose crashed come back, which are far longer.
    """
    asked = game.configure(given)
    if asked.get("target") or asked.get("minutes") or asked.get("mode", CLASSIC) != CLASSIC:
        short = {key: value for key, value in short.items() if key != "rounds"}
    return game.configure({**short, **given})


def split_game(words: list[str]) -> tuple[str, dict[str, str]]:
    """A game, which may be written as its title, and the options after it."""
    count = next((number for number, word in enumerate(words) if "=" in word), len(words))
    if words[0].lower() in games.NAMES:
        count = 1
    return "".join(words[:count])[:40], split_pairs(words[count:])


def _split_events(text: str) -> list[list[str]]:
    """Split a cup's text into the words of each event. An option after a comma belongs to the game before it."""
    if len(text) > MOST_CHARACTERS:
        raise ValueError(f"A cup is written in at most {MOST_CHARACTERS} characters.")
    visible = "".join(char for char in unicodedata.normalize("NFKC", text) if unicodedata.category(char) != "Cf")
    plain = " ".join(re.sub(r"[\r\n;]", ",", visible).translate(_NO_QUOTES).split())
    plain = re.sub(r"\b(?:the )?final\b ?[:=]?", ",final ", re.sub(" ?= ?", "=", plain), flags=re.IGNORECASE)
    events: list[list[str]] = []
    for part in re.split(r"(?<![0-9]),|,(?![0-9])", plain.rstrip(".")):  # A comma between digits is part of a number.
        words = part.split()
        if words and events and "=" in words[0]:
            events[-1] += words
        elif words:
            events.append(words)
    return events


def _event(words: list[str]) -> Event:
    if not words:
        raise ValueError("An event is missing. Write a game and its options, such as: kurve rounds=8")
    if "=" in words[0]:
        raise ValueError(f"Name the game before its option {words[0][:40]!r}, as in: kurve rounds=8")
    if any(word.lower() in games.NAMES for word in words[1:]):
        raise ValueError(f"Put a comma between the games in {' '.join(words)[:40]!r}.")
    return party_event(*split_game(words))


def read_event(text: str) -> Event:
    """Read one game with its options: `plump cards=5`."""
    first, *more = _split_events(text) or [[]]
    if more:
        raise ValueError(f"Give one game with its options, not {text.strip()[:40]!r}.")
    return _event(first)


def read_events(text: str) -> list[Event]:
    """Read a list of games: `kurve rounds=8, plump cards=5, tron`."""
    return check_count(map(_event, _split_events(text)))


def read_cup(text: str, final: str | None = None) -> Programme:
    """Read a whole cup, for every place where one can be typed: `short`, or `kurve, tron, final kurve rounds=5`.

    A final that is written in the text, or given as `final`, replaces that of a ready-made cup.
    """
    events = _split_events(text)
    finals = [] if final is None else [read_event(final)]
    while events and events[-1][0] == "final":
        finals.append(_event(events.pop()[1:]))
    if len(finals) > 1 or any(words[0] == "final" for words in events):
        raise ValueError("A cup has one final, and it comes last: kurve, tron, final kurve")
    written = [" ".join(words).lower() for words in events]
    made = next((cup for cup in READY_MADE if cup.key in written or cup.title.lower() in written), None)
    if made and len(events) > 1:
        raise ValueError(f"The ready-made cup {made.key!r} takes no more events. Add them once it has begun.")
    if made:
        return Programme(read_events(made.events), finals[0] if finals else read_event(made.final))
    if len(written) == 1 and (name := written[0]).isalpha() and name not in games.NAMES:
        cups, names = ", ".join(cup.key for cup in READY_MADE), ", ".join(games.NAMES)
        raise ValueError(f"There is no game called {name[:40]!r}. Choose from {names}, or a ready-made cup: {cups}.")
    return Programme(check_count(map(_event, events)), finals[0] if finals else None)


def check_count(events: Iterable[Event]) -> list[Event]:
    listed = list(events)
    if not 1 <= len(listed) <= MOST_EVENTS:
        raise ValueError(f"A cup has 1 to {MOST_EVENTS} events, with commas between: kurve rounds=8, plump cards=5")
    return listed


class ReadyMade(NamedTuple):
    key: str
    title: str
    events: str
    final: str

    @property
    def programme(self) -> Programme:
        return Programme(read_events(self.events), read_event(self.final))


def _arena(event: str) -> str:
    """Return a ready-made cup's arena event, which has shields, and bots for a small party."""
    return f"{event} shields=true fill=6"


# The finals are in arenas, where those who share a keyboard can play too. No arena event's length grows with the party.
# TicTacToe and Guess are left out: a minute's play is not worth an event's ten points.
READY_MADE = (
    ReadyMade(
        "short",
        "About 20 minutes",
        ", ".join(
            [
                _arena("kurve mode=hill rounds=3"),
                "plump cards=4 deals=down",
                _arena("tron mode=brawl rounds=3 boost=true"),
            ]
        ),
        "kurve rounds=8 walls=25 shields=true",
    ),
    ReadyMade(
        "hour",
        "About an hour",
        ", ".join(
            [
                _arena("kurve mode=gems rounds=4"),
                "plump cards=6 deals=down",
                _arena("tron mode=hill rounds=4 map=random"),
                "millebornes target=0 trip=1000",
                _arena("kurve mode=brawl rounds=4 boost=true powerups=true"),
                "plump cards=5 deals=down trump=none",
                _arena("tron minutes=5 walls=15 boost=true"),
            ]
        ),
        "kurve rounds=15 walls=25 shields=true powerups=true",
    ),
    ReadyMade(
        "evening",
        "The evening",
        ", ".join(
            [
                _arena("kurve mode=brawl rounds=5 boost=true"),
                "plump cards=7 deals=down",
                _arena("tron mode=gems rounds=5 map=random"),
                "millebornes target=0 trip=1000",
                _arena("kurve mode=hill rounds=5 map=random teams=2"),
                "plump cards=5 deals=down-up",
                _arena("tron minutes=6 walls=15 boost=true"),
                "millebornes target=0 trip=700",
                _arena("tron mode=brawl rounds=5 powerups=true speed=150"),
                "plump cards=7 deals=down scoring=oh-hell",
                _arena("kurve minutes=6 walls=25 powerups=true"),
                "millebornes target=0 trip=1000",
                _arena("kurve mode=gems rounds=5 boost=true powerups=true"),
            ]
        ),
        "kurve rounds=20 walls=25 shields=true powerups=true",
    ),
)
