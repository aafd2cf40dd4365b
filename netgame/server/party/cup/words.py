"""The notices that tell of a cup's progress, for logs and for programs that do not follow the `cup` update."""

from netgame.games.table import join_names
from netgame.present.words import title_of
from netgame.protocol.codes import EventState
from netgame.store.cups import SavedCup, SavedEvent, champion, cup_standings

_NAMED = 8
_DROPPED = (EventState.SKIPPED, EventState.REPLAYED)


def few(names: list[str]) -> str:
    """Join names, and count those beyond the first few."""
    more = len(names) - _NAMED
    return join_names([*names[:_NAMED], f"{more} more"] if more > 0 else names)


def briefing(cup: SavedCup, event: SavedEvent) -> str:
    if not cup.titled:
        return f"Next game for everyone: {title_of(event.game)}."
    if event.contenders:
        return f"The final was tied. {few(event.contenders)} play it off: {title_of(event.game)}."
    if event.final:
        return f"The final: {title_of(event.game)}."
    counted = [each for each in cup.events if each.state not in _DROPPED and not each.final]
    number = next(number for number, each in enumerate(counted, 1) if each is event)
    return f"Event {number} of {len(counted)}: {title_of(event.game)}."


def nobody(event: SavedEvent) -> str:
    return f"Too few are here who can play {title_of(event.game)}, so it is skipped."


def standings(cup: SavedCup, event: SavedEvent) -> str:
    rows = ", ".join(f"{row.place}. {row.name} {row.points}" for row in cup_standings(cup)[:_NAMED])
    return f"The cup after {title_of(event.game)}: {rows}."


def ending(cup: SavedCup) -> str:
    names = champion(cup)
    if not names:
        return "The cup has ended without a champion." if cup.titled else ""
    if len(names) > _NAMED:
        return f"{len(names)} players share the title!"
    return f"{names[0]} is the champion!" if len(names) == 1 else f"{join_names(names)} share the title!"
