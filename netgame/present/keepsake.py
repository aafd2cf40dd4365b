"""The evening as one page of HTML that needs no other file, no server and no network."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from datetime import timedelta
from html import escape
from typing import NamedTuple

from netgame.games.table import counted, join_names
from netgame.present.cup import crowning, podium
from netgame.present.last_round import Picture
from netgame.present.model import Row, Step
from netgame.present.ways import way_title
from netgame.present.words import dotted, few, title_of
from netgame.protocol.codes import EventState
from netgame.protocol.rows import Award, EventInfo
from netgame.store.cups import SavedCup, SavedEvent, champion, cup_standings
from netgame.store.records import Result, local_time, placed, standings

LISTED_MATCHES = 100
"""Of those outside any cup, the newest so many are on the page."""

_DAWN = timedelta(hours=6)
"""An evening that ends after midnight keeps its date."""
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_STYLE = """
* { box-sizing: border-box }
body { margin: 0 auto; padding: 16px; max-width: 860px; background: #080b18; color: #eaeffc; overflow-wrap: anywhere;
  font: 17px/1.4 "DejaVu Sans", system-ui, sans-serif }
header, h2, figure, .podium { text-align: center }
h1 { margin: 24px 0 4px } h1 b { color: #48e2cc }
h2 { color: #ffce54; font-size: 1.7em; margin: 40px 0 12px }
h3 { margin: 0 0 8px } h3 small { display: block; font-size: 14px }
small, header p, figcaption, th { color: #94a0c4; font-weight: 400 }
section { background: #13192f; border-radius: 12px; padding: 14px 16px; margin: 0 0 12px; break-inside: avoid }
.cards { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(260px, 100%), 1fr)); gap: 0 12px }
table { width: 100%; border-collapse: collapse }
td, th { padding: 4px 6px; text-align: right; white-space: nowrap; width: 1px }
td:nth-child(2), th:nth-child(2) { text-align: left; white-space: normal; width: auto }
th { font-size: 14px } td { border-top: 1px solid #202948 }
.podium { display: grid; grid-template-columns: repeat(3, 1fr); align-items: end; gap: 6px; font-weight: 700;
  margin-bottom: 12px }
.podium p { margin: 6px 0 0; padding: 10px 4px; border-radius: 10px 10px 0 0; color: #181a26 }
.podium p b { display: block; font-size: 2em; line-height: 1.1 }
.p1 p { background: #ffce54; height: 170px } .p1 > span { font-size: 1.3em }
.p2 p { background: #c8d2e4; height: 125px } .p3 p { background: #d8905c; height: 90px }
.vacant p { background: #202948 }
.award h3 { color: #ffce54 } .award p { margin: 0 }
pre { margin: 0; overflow-x: auto; font-size: 15px }
figure { margin: 12px 0 24px } img { max-width: 100%; max-height: 80vh; border: 2px solid #36426c }
figcaption span { display: inline-block; margin: 0 8px }
"""


class Held(NamedTuple):
    """A cup that was held."""

    cup: SavedCup
    awards: Sequence[Award]
    last_deal: Sequence[str]
    """How a final at a table ended, as lines of text."""
    picture: Picture | None
    pictured: str
    """The name of the event whose last round the picture shows."""


class Evening(NamedTuple):
    """One party, as it is stored."""

    results: Sequence[Result]
    """Oldest first, and at least one."""
    cups: Sequence[Held]


def named_events(cup: SavedCup) -> list[tuple[str, SavedEvent]]:
    """List the events that were played or are on, each with a name such as "Event 2"."""
    held = [event for event in cup.events if event.state in (EventState.PLAYED, EventState.ON)]
    return [("The final" if event.final else f"Event {number}", event) for number, event in enumerate(held, 1)]


def events_by_match(cups: Iterable[SavedCup]) -> dict[int, tuple[str, bool]]:
    """Map each match of these cups to its event's name, and whether that was the final."""
    events = [named for cup in cups if cup.titled for named in named_events(cup)]
    return {table.match: (name, event.final) for name, event in events for table in event.tables}


def file_name(evening: Evening) -> str:
    return f"netgame-{local_time(evening.results[-1].finished, '%Y-%m-%d', _DAWN)[:10]}.html"


def page(evening: Evening) -> str:
    results = evening.results
    day = local_time(results[-1].finished, "%A, %d %B %Y", _DAWN).replace(" 0", " ")
    people = {entry.name for result in results for entry in result.entries if not entry.bot}
    facts = dotted(day, counted(len(people), "player"), counted(len(results), "match", "matches"))
    in_cups = {table.match for held in evening.cups for event in held.cup.events for table in event.tables}
    others = [result for result in results if result.id not in in_cups]
    parts = [_cup(*held) for held in reversed(evening.cups)]
    if others:
        parts.append(_party(results, others, has_podium=not evening.cups))
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}"><title>netgame, {escape(day)}</title>'
        f"<style>{_STYLE}</style><header><h1>An evening of net<b>game</b></h1><p>{escape(facts)}</p></header>"
        f"{''.join(parts)}</html>\n"
    )


def _text(tag: str, text: object) -> str:
    """The one way by which anybody's words enter the page. `bdi` keeps a right-to-left name from turning its line."""
    return f"<{tag}><bdi>{escape(str(text))}</bdi></{tag}>"


def _card(title: str, aside: str, body: str, kind: str = "") -> str:
    return f'<section class="{kind}"><h3>{escape(title)}{_text("small", aside)}</h3>{body}</section>'


def _table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = ["".join(_text("th", cell) for cell in head), *("".join(_text("td", c) for c in row) for row in rows)]
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


def _podium(steps: Sequence[Step]) -> str:
    def step(one: Step) -> str:
        if not one.names:
            return '<div class="vacant"><p></p></div>'
        block = f"<p><b>{one.place}</b>{escape(one.caption)}</p>"
        return f'<div class="p{one.place}">{_text("span", few(one.names))}{block}</div>'

    return f'<div class="podium">{step(steps[1])}{step(steps[0])}{step(steps[2])}</div>'


def _cup(
    cup: SavedCup, awards: Sequence[Award], last_deal: Sequence[str], picture: Picture | None, pictured: str
) -> str:
    rows = [Row(row.name, place=row.place, points=row.points) for row in cup_standings(cup)]
    final = next((EventInfo(e.game, {}, e.state, True, winners=e.winners) for e in cup.played if e.final), None)
    prizes = [_card(a.title, "", _text("p", join_names(a.names)) + _text("small", a.text), "award") for a in awards]
    table = _table(("", "", "Points"), [(row.place, row.name, row.points) for row in rows])
    events = [_event(name, event) for name, event in named_events(cup) if event.placings]
    return "".join(
        [
            _text("h2", crowning(champion(cup)) if cup.decided else "The cup so far"),
            _podium(podium(rows, final)),
            _card("Standings", "The final decides the top places" if final else "", table),
            f'<div class="cards">{"".join(prizes)}</div>',
            _card("The final", "The table at its end", _text("pre", "\n".join(last_deal))) if last_deal else "",
            _picture(picture, pictured) if picture else "",
            f'<div class="cards">{"".join(events)}</div>',
        ]
    )


def _event(name: str, event: SavedEvent) -> str:
    groups = [table.placings or [] for table in event.tables]
    if all(len(group) <= 1 for group in groups):  # Those who played alone are placed against each other.
        groups = [event.placings]
    tables = []
    for number, group in enumerate(groups, 1):
        placings = sorted(group, key=lambda each: (not each.place, each.place))
        rows = [(p.place or "–", p.name, p.score, "" if event.final else f"+{p.points}") for p in placings]
        head = f"Table {number}" if len(groups) > 1 else ""
        tables.append(_table(("", head, "Score", "" if event.final else "Points"), rows))
    return _card(way_title(event.game, event.options), name, "".join(tables))


def _picture(picture: Picture, event: str) -> str:
    what = f"{event}: the last round"
    names = [f'<span style="color:rgb{colour}">{_text("b", name)}</span>' for name, colour in picture.colours.items()]
    source = f"data:image/png;base64,{b64encode(picture.png).decode()}"
    return f'<figure><img alt="{what}" src="{source}"><figcaption>{what}<br>{"".join(names)}</figcaption></figure>'


def _party(results: Sequence[Result], others: Sequence[Result], has_podium: bool) -> str:
    """The party's ranking, and the matches that were no part of a cup. A cup's podium is the evening's only one."""
    ranked = placed(standings(results))
    rows = [(place, row.name, f"{row.won}/{row.drawn}/{row.lost}", row.points) for place, row in ranked]
    steps = podium([Row(row.name, place=place, points=row.points) for place, row in ranked if row.points])
    matches = [
        _card(
            title_of(result.game),
            local_time(result.finished, "%H:%M"),
            _table(("", "", "Score"), [(entry.place or "", entry.name, entry.score) for entry in result.entries]),
        )
        for result in others[-LISTED_MATCHES:]
    ]
    more = len(others) - len(matches)
    return "".join(
        [
            _text("h2", "Party ranking"),
            _podium(steps) if has_podium and steps[0].names else "",
            _card("Standings", "", _table(("", "", "Won/drawn/lost", "Points"), rows)) if rows else "",
            _text("p", f"{counted(more, 'earlier match', 'earlier matches')} not listed.") if more else "",
            f'<div class="cards">{"".join(matches)}</div>',
        ]
    )
