"""What the party remembers for its guests: finished matches, records, the evening's page, and saved cups.

Whatever takes a store runs in the store's thread, outside the tick.
"""

from collections.abc import Sequence

from netgame.games.events import read_cup
from netgame.present import keepsake
from netgame.present.last_round import Picture, last_deal, last_round
from netgame.protocol import updates
from netgame.protocol.codes import Title
from netgame.protocol.rows import Feat, MatchInfo, Plan, Victory
from netgame.protocol.text import clean, fold
from netgame.server.party.cup.awards import awards
from netgame.store import feats
from netgame.store.cups import SavedCup
from netgame.store.records import Past, Result

MATCHES = 200
KEEPSAKE_BYTES = 900_000
"""One message must hold it."""
PLANS, PLAN_NAME_LENGTH, PLAN_LENGTH = 20, 40, 4000
_NO_RESULT = "No match has been finished yet."


def matches(store: Past) -> updates.Matches:
    events = keepsake.events_by_match(store.cups())

    def info(result: Result) -> MatchInfo:
        scores = {entry.name: entry.score for entry in result.entries}
        winners = [entry.name for entry in result.entries if entry.outcome != "lost"]
        event, is_final = events.get(result.id, ("", False))
        return MatchInfo(
            result.id, result.game, result.finished, scores, winners, result.replay, event=event, final=is_final
        )

    return updates.Matches([info(result) for result in store.results(MATCHES)])


def evening(store: Past, results: Sequence[Result]) -> keepsake.Evening | None:
    """The party of the newest of these results, which come oldest first."""
    party = results[-1].party if results else 0
    own = [result for result in results if result.party == party]
    cups = [cup for cup in store.cups() if cup.party == party and cup.titled and cup.played]
    held = [
        keepsake.Held(cup, awards(cup) if cup.decided else [], _last_deal(store, cup), *_picture(store, cup))
        for cup in cups
    ]
    return keepsake.Evening(own, held) if own else None


def _last_deal(store: Past, cup: SavedCup) -> list[str]:
    final = cup.played[-1]
    return last_deal(final.game, store.replay(final.tables[0].match) or b"") if final.final and final.tables else []


def _picture(store: Past, cup: SavedCup) -> tuple[Picture | None, str]:
    """The last round of the final, or else of the latest event in an arena, with the event's name."""
    for name, event in reversed(keepsake.named_events(cup)):
        if event.tables and (picture := last_round(store.replay(event.tables[0].match) or b"")):
            return picture, name
    return None, ""


class Memory:
    """Keeps its answers until there is a new result or cup, since a whole party asks at once after a ceremony."""

    def __init__(self) -> None:
        self._basis: object = None
        self._results: list[Result] = []
        self._keepsake: updates.Update | None = None
        self._records: tuple[list[Victory], list[Feat]] | None = None

    def _refresh(self, store: Past) -> list[SavedCup]:
        cups = store.cups()
        basis = store.results(1), [(cup.id, cup.decided, len(cup.played)) for cup in cups]
        if basis != self._basis:
            self._basis, self._results, self._keepsake, self._records = basis, store.results()[::-1], None, None
        return cups

    def keepsake(self, store: Past) -> updates.Update:
        self._refresh(store)
        self._keepsake = self._keepsake or _keepsake(evening(store, self._results))
        return self._keepsake

    def records(self, store: Past, name: str) -> updates.Records:
        cups, results = self._refresh(store), self._results
        self._records = self._records or (feats.victories(cups, results)[: feats.LISTED], feats.feats(cups, results))
        return updates.Records(name, *self._records, feats.rivalries(name, results))


def _keepsake(held: keepsake.Evening | None) -> updates.Update:
    if held is None:
        return updates.Refusal("get_keepsake", Title.NO_MATCH, _NO_RESULT)
    page = keepsake.page(held)
    if len(page.encode()) > KEEPSAKE_BYTES:
        cure = "Whoever runs the server can write it with: netgame history --html evening.html"
        return updates.Refusal("get_keepsake", Title.CANNOT_READ_STORE, f"This evening is too long to send. {cure}")
    return updates.Keepsake(keepsake.file_name(held), page)


def with_plan(plans: Sequence[Plan], name: str, text: str) -> list[Plan]:
    """The saved cups with this one added, replaced or, without a text, forgotten. A ValueError says why not."""
    name, text = clean(name), clean(text)
    others = [plan for plan in plans if fold(plan.name) != fold(name)]
    if not text:
        if len(others) == len(plans):
            raise ValueError(f"No saved cup is called {name[:PLAN_NAME_LENGTH]!r}.")
        return others
    if not 1 <= len(name) <= PLAN_NAME_LENGTH:
        raise ValueError(f"A cup's name has 1 to {PLAN_NAME_LENGTH} characters.")
    if len(others) >= PLANS:
        raise ValueError(f"{PLANS} cups are saved, which is the most. Forget one first.")
    if len(text) > PLAN_LENGTH:
        raise ValueError(f"Written out, this cup has over {PLAN_LENGTH} characters. Change fewer options.")
    read_cup(text)
    try:
        read_cup(name)
    except ValueError:
        return [*others, Plan(name, text)]
    raise ValueError(f"{name!r} means a cup already, when it is typed. Choose another name.")
