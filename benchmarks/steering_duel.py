"""Whether the link picks the winner: two equal bots, one of them behind a seeded poor link.

The rounds, the clock, the lead and the forecast are the real ones. Time is supplied and there are no sockets,
so the figures do not depend on the machine.
"""

from collections import Counter
from collections.abc import Iterator, Mapping

from benchmarks.figures import share_won
from netgame import games
from netgame.client.chasers import Chasers
from netgame.client.forecast import arena_at, forecast
from netgame.client.pings import Pings
from netgame.client.prediction import Prediction
from netgame.client.tick_clock import Moment
from netgame.games.arena.game import ArenaGame
from netgame.games.arena.keys import Keys
from netgame.games.arena.line import RATE
from netgame.games.arena.match import ArenaMatch
from netgame.games.arena.round import Round
from netgame.games.arena.view import Arena
from netgame.protocol import frames, requests
from netgame.testing.poor_link import PARTY_WIFI, Conditions, Lane, PoorLink, Stream

Row = tuple[str, str, str]
LINKS = {"party Wi-Fi": (PARTY_WIFI, 400), "a link three times as bad": (PARTY_WIFI.times(3), 100)}
CABLE, WIRELESS = 0, 1


class Wireless:
    """A bot, its link, and the server's end of that link. It acts once a tick, as at a 60 Hz screen."""

    def __init__(self, game: ArenaGame, conditions: Conditions) -> None:
        link = PoorLink(conditions)
        self.keys = Keys()
        self.in_time: list[bool] = []
        self.drawn: dict[tuple[int, int], tuple[int, int]] = {}
        """Where it has drawn its own head, by round and tick."""
        self._bot = game.bot("normal", 2)
        self._requests, self._pongs, self._snapshots = Stream(link), Stream(link), Lane(link)
        self._reader, self._chasers, self._pings = frames.request_reader(), Chasers(bytes(3)), Pings(0)
        self._prediction, self._arena = Prediction(), Arena()
        self._on_the_way: dict[bytes, tuple[int, int, tuple[bytes, ...]]] = {}

    def read(self, round: Round, now: float) -> None:
        for request in self._reader.feed(b"".join(self._requests.take(now))):
            if isinstance(request, requests.Keys):
                self.keys.press(request.held, request.at, round.tick)
                self.in_time.append(request.at is not None and request.at > round.tick)
            elif isinstance(request, requests.Ping):
                self._pongs.put(request.stamp.to_bytes(4), now)

    def tell(self, round: Round, serial: int, now: float) -> None:
        self._on_the_way[serial.to_bytes(4)] = round.status.round, round.tick, round.pages
        self._on_the_way.pop(max(serial - 5 * RATE, 0).to_bytes(4), None)
        self._snapshots.put(serial.to_bytes(4), now)

    def act(self, now: float) -> None:
        prediction, arena = self._prediction, self._arena
        while (came := self._pongs.due) <= now:
            for stamp in self._pongs.take(came):
                self._pings.answered(int.from_bytes(stamp), came)
        while (came := self._snapshots.due) <= now:
            for serial in self._snapshots.take(came):
                number, tick, pages = self._on_the_way[serial]
                prediction.hear(number, tick, came, prediction.lead.seconds(self._pings.least or 0, lossy=True))
                arena.show(number, pages)
                prediction.confirm(arena, came)
        while (due := min(self._chasers.due, self._pings.due)) <= now:
            ping = self._pings.take(due)
            self._requests.put(self._chasers.before(frames.encode(ping)) if ping else self._chasers.take(due), due)
        if not arena.key:
            return
        at = prediction.next_tick(WIRELESS, now)
        for tip in forecast(arena, Moment(at - 1), prediction.sent([WIRELESS])):
            if tip.seat == WIRELESS:
                self.drawn[arena.round, at - 1] = tip.x, tip.y
        held = self._bot.keys(arena_at(arena, at - 1, prediction.sent([WIRELESS])), WIRELESS)
        if held is not None:
            prediction.pressed(WIRELESS, held, at, now)
            self._requests.put(self._chasers.before(frames.encode(requests.Keys(WIRELESS, held, at))), now)
            self._chasers.chase(now)


def duel(name: str, conditions: Conditions, rounds: int, options: Mapping[str, object] | None = None) -> str:
    """The bot on the perfect link sees each snapshot at once, and its key counts in the next move."""
    game = games.load(name)
    assert isinstance(game, ArenaGame)
    match, wireless, bot = (
        ArenaMatch(game, game.configure(options), 1),
        Wireless(game, conditions),
        game.bot("normal", 1),
    )
    keys, arena, ticks = {CABLE: Keys(), WIRELESS: wireless.keys}, Arena(), 0
    wins: Counter[int | None] = Counter()
    exact: list[bool] = []
    for _ in range(rounds):
        match.begin_round(keys, {seat: seat for seat in keys})
        round = match.round
        while round.status.ended is None or round.tick < round.status.ended + RATE // 2:
            ticks += 1
            wireless.act((ticks - 0.5) / RATE)
            wireless.read(round, ticks / RATE)
            match.step()
            wireless.tell(round, ticks, ticks / RATE)
            arena.show(match.number, round.pages)
            if (drawn := wireless.drawn.pop((match.number, round.tick), None)) and round.tick > 0:
                exact += [
                    drawn == (line.x, line.y)
                    for line in arena.alive
                    if line.seat == WIRELESS and not arena.status.ended
                ]
            if (held := bot.keys(arena, CABLE)) is not None:
                keys[CABLE].press(held, None, round.tick)
        wins[match.round_winner] += 1
    return (
        f"{share_won(wins[WIRELESS], rounds)} of {rounds} rounds, with {wins[None]} drawn; "
        f"{sum(wireless.in_time) / len(wireless.in_time):.1%} of its {len(wireless.in_time)} keys in time; "
        f"its head was drawn exactly in {sum(exact) / len(exact):.1%} of {len(exact)} ticks"
    )


def rows(scale: float = 1) -> Iterator[Row]:
    for game in ("kurve", "tron"):
        boosted = duel(game, PARTY_WIFI, max(round(20 * scale), 2), {"mode": "brawl", "boost": True})
        yield f"{games.load(game).title}: a normal bot on party Wi-Fi, in a brawl with boost", boosted, "98% of keys"
    for link, (conditions, rounds) in LINKS.items():
        for game in ("kurve", "tron"):
            what = f"{games.load(game).title}: a normal bot on {link} beats one on a perfect link"
            yield what, duel(game, conditions, max(round(rounds * scale), 2)), "45%" if conditions == PARTY_WIFI else ""
