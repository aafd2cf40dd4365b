"""Runs `netgame.present` for one browser, so that the page only has to lay out what it is sent."""

from collections import deque
from collections.abc import Callable, Collection

from netgame import games
from netgame.games.arena.game import ArenaGame
from netgame.present.cup import own_part
from netgame.present.knowledge import Knowledge
from netgame.present.labels import LABELS, player_range
from netgame.present.model import Desk, Look, Match, News, Result
from netgame.present.news import news_of
from netgame.present.planner import drafting
from netgame.present.sight import see
from netgame.present.ways import ways
from netgame.protocol import changes
from netgame.protocol.codes import Part, Phase
from netgame.protocol.updates import Said, Update
from netgame.server.web.messages import Catalogue, Game, Looking, Showing, Shown, TableSight
from netgame.server.web.tables import table_sight

_said: deque[str] = deque(maxlen=256)
"""The nonces of the latest chat lines of all pages. A line outlasts its connection, so no viewer can keep them."""


def catalogue(pictures: Collection[str], local: str) -> Catalogue:
    listed = [
        Game(
            name=game.name,
            title=game.title,
            blurb=game.blurb,
            players=player_range(game),
            solo=game.max_players == 1,
            arena=isinstance(game, ArenaGame),
            compass=isinstance(game, ArenaGame) and game.compass,
            tile=game.name in pictures,
            pictures=[name for name in pictures if name.startswith(f"{game.name}.")],
            ways=list(ways(game.name)),
        )
        for game in map(games.load, games.NAMES)
    ]
    return Catalogue(listed, LABELS, local)


class Viewer:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.known = Knowledge()
        self._clock = clock
        self._looking = Looking(Look())
        self._news: list[News] = []
        self._shown: Shown | None = None
        self._stale = False

    @property
    def screen_key(self) -> str:
        """The key of the screen that the page has been sent."""
        return self._shown.sight.screen.key if self._shown else ""

    def look(self, looking: Looking) -> None:
        self._looking, self._stale = looking, True

    def repeats(self, text: str, nonce: str) -> bool:
        """Say whether a chat line has come before. If so, its sender is told of it again, and nobody else."""
        if nonce not in _said:
            _said.append(nonce)
            return False
        self.take(Said(self.known.name, text))
        return True

    def take(self, update: Update) -> None:
        self.known.apply(update, self._clock())
        self._stale = True
        if self.known.welcome and (news := news_of(update, self.known)):
            self._news.append(news)

    def showing(self) -> Showing | None:
        """What the page has yet to be told, if anything. It is told nothing in the middle of a login."""
        known = self.known
        if not (self._stale and known.settled):
            return None
        sight = see(known, self._looking.look)
        draft = drafting(known, self._looking.draft) if isinstance(sight.opened, Desk) else None
        table = self._table() if isinstance(sight.screen, Match | Result) else None
        in_cup = known.cup and known.cup.phase != Phase.CEREMONY and own_part(known, known.cup) != Part.OUT
        engaged = isinstance(sight.screen, Match) or bool(in_cup)
        old, self._shown = self._shown, Shown(sight, table, draft, known.room.name if known.room else "", engaged)
        news, self._news, self._stale = self._news, [], False
        if old is None:
            return Showing(self._clock(), news, self._shown)
        change = changes.between(old, self._shown)
        return Showing(self._clock(), news, None, *change) if news or change.fields else None

    def _table(self) -> TableSight | None:
        table, old = self.known.table, self._shown.table if self._shown else None
        if old and old.update is table:
            return old
        return table_sight(table, self.known.received[type(table)]) if table else None
