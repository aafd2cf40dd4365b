"""What a table game must offer, and the parts that all of them share."""

import pickle
import random
from abc import ABC, abstractmethod
from collections import Counter, deque
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, Self, TypedDict

from msgspec.msgpack import decode, encode
from typing_extensions import TypeVar

from netgame.games.contract import Game, IllegalMove, check_level
from netgame.games.options import Option, Options, Value

View = Mapping[str, Any]
"""A view of any game, as it comes off the wire."""
Decks = Sequence[Sequence[str]]

RECENT_EVENTS = 16
EDITION = 2
"""Raised whenever the same decks and moves would give another match."""
PACE = Option("pace", "Pause to read, seconds", 1.2, 0, 10, step=0.2, zero="none")
HINTS = Option("hints", "Hints on request", True)


class Event(TypedDict):
    """Something that everyone saw happen. A game's own events add a literal `kind`, and their facts."""

    n: int
    """Counts from 1 over the match."""


T = TypeVar("T")
# Code that serves every game names none of these, and so gets Any.
E = TypeVar("E", bound=Event, default=Any)
V = TypeVar("V", bound="CommonView", default=Any)
V_contra = TypeVar("V_contra", bound="CommonView", default=Any, contravariant=True)


class CommonView(TypedDict, Generic[E]):
    """The keys of every view. Views hold only what msgpack gives back: no tuples, no integer keys."""

    game: str
    seat: int | None
    players: int
    to_move: list[int]
    legal: list[str]
    scores: list[int]
    winners: list[int]
    events: list[E]


def clock_options(turn_seconds: int) -> tuple[Option, ...]:
    """The options that the server's turn system reads. A game without them has no clock and no pauses."""
    return Option("turn_seconds", "Seconds per turn", turn_seconds, 0, 3600, step=5, zero="no clock"), PACE, HINTS


def clock_rules(options: Options, then: str) -> list[str]:
    """The rules that follow from `clock_options`. `then` is what happens when the time is up."""
    seconds = options["turn_seconds"]
    return [
        f"You have {seconds} s for a turn; after that {then}." if seconds else "There is no clock.",
        "You can ask for a hint on your turn." if options["hints"] else "This room has no hints.",
    ]


def _shallow_copy(thing: T) -> T:
    """Several times as fast as `copy.copy`, which counts in a search."""
    twin = object.__new__(type(thing))
    twin.__dict__ = thing.__dict__.copy()
    return twin


class Dealer:
    """Hands out one deck per deal: the fixed top cards if any, and the rest shuffled below.

    A shallow copy is a dealer of its own with the same decks to come, which are shuffled once for all the copies.
    """

    def __init__(self, cards: Sequence[str], seed: int | None, decks: Decks | None, read: Callable[[str], str]) -> None:
        self._cards = cards
        self._seed = random.SystemRandom().getrandbits(128) if seed is None else seed
        self._shuffled: dict[int, list[str]] = {}
        """By deal, the decks that any copy has reached."""
        self._shufflers: dict[int, random.Random] = {}
        """The generator, under the deal that it is ready for."""
        decks = () if decks is None else decks
        if not isinstance(decks, list | tuple) or not all(isinstance(top, list | tuple) for top in decks):
            raise ValueError("decks must be a list with one list of cards per deal.")
        self._tops = [[read(str(card)) for card in top] for top in decks]
        for top in self._tops:
            for card in Counter(top) - Counter(cards):
                raise ValueError(f"Impossible deck: the game has {cards.count(card)} of {card!r}.")
        self.dealt: list[list[str]] = []
        """Every deck so far, whole. These and the moves rebuild a match in any later release."""

    def next_deck(self) -> list[str]:
        """Return the next deal's deck, whose first card is the first dealt."""
        deal = len(self.dealt)
        if deal not in self._shuffled:
            # A copy in another thread may have taken the generator. Then this one starts from the seed.
            ready = self._shufflers.pop(deal, None)
            shuffler = ready or random.Random(self._seed)
            for number in range(deal if ready else 0, deal + 1):
                top = self._tops[number] if number < len(self._tops) else []
                rest = list((Counter(self._cards) - Counter(top)).elements() if top else self._cards)
                shuffler.shuffle(rest)
            self._shuffled[deal], self._shufflers[deal + 1] = top + rest, shuffler
        self.dealt = [*self.dealt, self._shuffled[deal]]
        return self.dealt[-1][:]

    def __getstate__(self) -> dict[str, object]:
        """Leave out what the copies share, which follows from the seed."""
        return vars(self) | {"_shuffled": {}, "_shufflers": {}}


class Match(ABC, Generic[V, E]):
    """One match at a table, with views of type V and events of type E.

    A subclass keeps `_scores` up to date, and ends the match with `_crown`.
    """

    def __init__(self, game: str, players: int, options: Options, dealer: Dealer) -> None:
        self.game = game
        self.players = players
        self.options = options
        self.dealer = dealer
        self.pause = 0.0
        """How many `pace`s the last move needs to be read: 1 for a trick, more for a score sheet."""
        self.edition = EDITION
        """Of the rules. A stored match is played out by those that it began with."""
        self._scores = [0] * players
        self._winners: tuple[int, ...] = ()
        self._events: deque[E] = deque(maxlen=RECENT_EVENTS)
        self._n = 1
        """The number of the next event."""

    @property
    @abstractmethod
    def to_move(self) -> tuple[int, ...]:
        """The seats that may act now; empty when the match is over."""

    @property
    def scores(self) -> list[int]:
        """Points per seat over the finished deals."""
        return list(self._scores)

    @property
    def winners(self) -> tuple[int, ...]:
        """Empty until the match is over. Several seats share a win, which counts as a draw."""
        return self._winners

    def legal(self, seat: int) -> list[str]:
        """The seat's distinct moves; empty if it is not to move."""
        return self._legal(seat) if seat in self.to_move else []

    def play(self, seat: int, move: str) -> None:
        """Make a move, or raise IllegalMove with the reason and change nothing."""
        if type(seat) is not int or seat not in self.to_move:
            raise IllegalMove("It is not your turn." if self.to_move else "The match is over.")
        if not isinstance(move, str):
            raise IllegalMove(f"A move is text, such as {self._legal(seat)[0]!r}.")
        self.pause = self._play(seat, " ".join(move.lower().split()))

    def view(self, seat: int | None) -> V:
        """Return all that the seat may know, or a spectator for None. It shares nothing with the match."""
        if seat is not None and (type(seat) is not int or not 0 <= seat < self.players):
            raise ValueError(f"seat must be None or from 0 to {self.players - 1}, not {seat!r}.")
        return _plain_copy(self.glance(seat))

    def glance(self, seat: int | None) -> V:
        """The seat's view, for reading at once: it holds the match's own lists."""
        common: CommonView[E] = {
            "game": self.game,
            "seat": seat,
            "players": self.players,
            "to_move": list(self.to_move),
            "legal": [] if seat is None else self.legal(seat),
            "scores": self._scores,
            "winners": list(self._winners),
            "events": list(self._events),
        }
        return self._view(seat, common)

    def copy(self) -> Self:
        """An independent match, with the same cards to come."""
        twin = _shallow_copy(self)
        twin.dealer, twin._events, twin._scores = _shallow_copy(self.dealer), self._events.copy(), self._scores[:]
        twin._unshare()
        return twin

    def _unshare(self) -> None:
        """In a new copy, replace the game's own state by copies. A game is faster if it copies only what it changes."""
        own = {name: value for name, value in vars(self).items() if name not in ("dealer", "_events")}
        vars(self).update(pickle.loads(pickle.dumps(own)))  # Many times faster than `deepcopy`.

    @property
    def reflex_seconds(self) -> float | None:
        """Set while the seats to move only have a chance to react, which lapses after this long."""
        return None

    def side(self, seat: int) -> int:
        """The same number for seats that win or lose together."""
        return seat

    def timeout_moves(self, seat: int) -> list[str]:
        """The moves from which the server picks when the seat's time is up."""
        return self.legal(seat)

    def _log(self, event: E) -> None:
        self._events.append(event)
        self._n += 1

    def _crown(self, best: int) -> None:
        """End the match: the seats with that score have won."""
        self._winners = tuple(seat for seat, score in enumerate(self._scores) if score == best)

    @abstractmethod
    def _legal(self, seat: int) -> list[str]: ...

    @abstractmethod
    def _play(self, seat: int, move: str) -> float:
        """Make a move (lower case, single spaces) for a seat that is to move, and return its `pause`."""

    @abstractmethod
    def _view(self, seat: int | None, common: CommonView[E]) -> V:
        """Return `common` and the game's own keys, each named: never the state with something deleted.

        It is copied afterwards, so it may hold the match's own lists.
        """

    @abstractmethod
    def _adopt(self, view: V, rng: random.Random) -> None:
        """Take on the game's own state from a view, whose parts it may keep, and draw by lot what the view hides."""


def _plain_copy(view: T) -> T:
    """A deep copy as it would come off the wire, which is also the fastest way to one."""
    twin: T = decode(encode(view))
    return twin


class Bot(Protocol[V_contra]):
    """A bot has no memory: the server may make a new one for every move."""

    def choose(self, view: V_contra) -> str: ...


class RandomBot:
    def __init__(self, rng: random.Random) -> None:
        self._random = rng

    def choose(self, view: CommonView) -> str:
        return self._random.choice(view["legal"])


class _CheckedBot(Generic[V]):
    def __init__(self, bot: Bot[V]) -> None:
        self._bot = bot

    def choose(self, view: V) -> str:
        if not view["legal"]:
            raise ValueError("This view has no legal move: its seat is not to move.")
        return self._bot.choose(view)


class Hint(NamedTuple):
    move: str
    reason: str


class TableGame(Game, ABC, Generic[V, E]):
    how_to_type: ClassVar[str]
    """One or two sentences on typing a move, for telnet."""

    def start(
        self,
        players: int,
        options: Mapping[str, object] | None = None,
        seed: int | None = None,
        decks: Decks | None = None,
    ) -> Match[V, E]:
        """Begin a match. `decks` fixes the top cards of the first deals."""
        values = self.configure(options)
        self.check_players(players, values)
        return self._match(players, values, Dealer(self._cards(players), seed, decks, self._read_card))

    def imagine(self, view: V, seed: int | None = None) -> Match[V, E]:
        """A match that agrees with all that the view shows. What it hides, and the deals to come, are drawn by lot."""
        try:
            if view["game"] != self.name:
                raise KeyError("game")
            view, rng = _plain_copy(view), random.Random(seed)
            match: Match[V, E] = _new_match(self, view["players"], *self._options_in(view).items()).copy()
            match.dealer = Dealer(self._cards(match.players), rng.getrandbits(64), None, self._read_card)
            match._scores, match._winners = view["scores"], tuple(view["winners"])
            match._events = deque(view["events"], RECENT_EVENTS)
            match._n = view["events"][-1]["n"] + 1 if view["events"] else 1
            match._adopt(view, rng)
        except (KeyError, TypeError, IndexError) as error:
            raise ValueError(f"imagine takes a whole view of {self.title}, as a bot is given it.") from error
        return match

    def _options_in(self, view: V) -> Mapping[str, Any]:
        """The options that bear on the play, as the view shows them."""
        return {}

    def bot(self, level: str = "normal", seed: int | None = None) -> Bot[V]:
        level, rng = check_level(level), random.Random(seed)
        return _CheckedBot(RandomBot(rng) if level == "easy" else self._bot(level, rng))

    def hint(self, view: V) -> Hint:
        """The normal bot's move. The same view always gives the same one."""
        move = self.bot("normal", 0).choose(view)
        return Hint(move, self._reason(view, move))

    def times_out_kindly(self, view: V) -> bool:
        """Whether a turn that runs out gets the hint's move, since a random one would ruin the deal."""
        return False

    def _reason(self, view: V, move: str) -> str:
        return "It is what the normal bot would play."

    def read_move(self, text: str, view: V, names: Sequence[str]) -> str:
        """Turn what a person typed into a move, such as a player's name into a seat."""
        return text

    def progress(self, view: V) -> str:
        """How far the match has come, in a few words that change at most once a deal."""
        return ""

    def standing(self, view: V) -> list[int]:
        """Return each seat's score for a match that a cup ends now, from a spectator's view."""
        return view["scores"]

    def describe_move(self, move: str, names: Sequence[str]) -> str:
        """Word a move as advice, with no full stop."""
        return f"Play {move}"

    def warning(self, move: str) -> str:
        """Why a legal move is surely a slip, if it is. It is then made only when asked for twice."""
        return ""

    def with_names(self, reason: str, names: Sequence[str]) -> str:
        """An IllegalMove's text for people, who know seats by name."""
        return reason

    @abstractmethod
    def picture(self, view: V, names: Sequence[str]) -> list[str]:
        """The table as ASCII lines (but for the names) of at most 80 columns."""

    @abstractmethod
    def status(self, view: V, names: Sequence[str]) -> str:
        """One sentence on what is awaited, or on who won."""

    @abstractmethod
    def tell(self, event: E, names: Sequence[str]) -> str:
        """One sentence for the log."""

    def _cards(self, players: int) -> Sequence[str]:
        return ()

    def _read_card(self, text: str) -> str:
        return text.strip().lower()

    @abstractmethod
    def _match(self, players: int, options: Options, dealer: Dealer) -> Match[V, E]: ...

    @abstractmethod
    def _bot(self, level: str, rng: random.Random) -> Bot[V]:
        """The normal or the hard bot."""


@lru_cache(maxsize=64)
def _new_match(game: TableGame, players: int, *options: tuple[str, Value]) -> Match:
    """A match to copy, since a search imagines thousands."""
    return game.start(players, dict(options), seed=0)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def join_names(names: Sequence[str]) -> str:
    """ "Ann", "Ann and Bo", "Ann, Bo and Cy"."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
