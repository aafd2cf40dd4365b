"""netgame history"""

import argparse
import json
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from msgspec import to_builtins

from netgame.commands.columns import columns
from netgame.commands.common import add_data_dir, data_dir, failing_on
from netgame.commands.export import export
from netgame.protocol.rows import Standing
from netgame.protocol.terminal import width
from netgame.protocol.text import clean
from netgame.store.cups import SavedCup, champion, cup_standings, event_points
from netgame.store.records import Result, StoreError, local_time, placed, standings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_dir(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--html", type=Path, metavar="FILE", help="write the newest party as one page")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="write every result, for a spreadsheet")
    parser.add_argument("--party", type=int, metavar="N", help="write that party instead, as `history` numbers them")


def run(args: argparse.Namespace) -> None:
    from netgame.store.database import Reader

    folder = data_dir(args)
    with failing_on(StoreError), closing(Reader(folder)) as reader:
        results, present = reader.results()[::-1], reader.party
        cups = [cup for cup in reader.cups() if cup.titled and (cup.phase or cup.played)]
        if args.html or args.csv or args.party is not None:
            export(reader, results, args)
            return
    parties: dict[int, list[Result]] = defaultdict(list)
    for result in results:
        parties[result.party].append(result)
    ranking = standings(parties.pop(present, []))
    earlier = {party: standings(played) for party, played in parties.items()}
    if args.json:
        report = {
            "party": present,
            "standings": _standings(ranking),
            "matches": [_match(result) for result in results],
            "parties": [{"party": party, "standings": _standings(rows)} for party, rows in earlier.items()],
            "cups": [_cup(cup) for cup in cups],
        }
        print(json.dumps(to_builtins(report), indent=2))
    elif not results:
        print(f"No match has finished yet in {folder}.")
    else:
        # The present party comes last, where a long list cannot push it off the screen.
        parts = ["Matches", _matches(results)]
        for cup in cups:
            parts += _cup_text(cup)
        for party, rows in earlier.items():
            parts += [f"Party {party}", _table(rows)]
        parts += [f"Party {present} (the present one)", _podium(ranking), _table(ranking)]
        print("\n\n".join(filter(None, parts)))


def _standings(rows: list[Standing]) -> list[dict[str, object]]:
    return [{"name": r.name, "points": r.points, "won": r.won, "drawn": r.drawn, "lost": r.lost} for r in rows]


def _match(result: Result) -> dict[str, object]:
    return {
        "id": result.id,
        "game": result.game,
        "scores": {entry.name: entry.score for entry in result.entries},
        "party": result.party,
        "finished": result.finished,
        "winners": [entry.name for entry in result.entries if entry.outcome != "lost"],
        "replay": result.replay,
    }


def _cup(cup: SavedCup) -> dict[str, object]:
    events = [
        {
            "game": event.game,
            "options": event.options,
            "final": event.final,
            "state": event.state,
            "matches": [table.match for table in event.tables if any(each.place for each in table.placings or ())],
            "points": points,
        }
        for event, points in zip(cup.events, event_points(cup), strict=True)
    ]
    rows = [row._asdict() for row in cup_standings(cup)]
    return {"party": cup.party, "events": events, "standings": rows, "champion": champion(cup)}


def _cup_text(cup: SavedCup) -> list[str]:
    played = ", ".join(f"{event.game}{' (final)' if event.final else ''}" for event in cup.played) or "nothing yet"
    verdict = f"Champion: {', '.join(champion(cup))}" if cup.decided else "Not decided"
    rows = [(row.place, row.name, row.points) for row in cup_standings(cup)]
    return [clean(f"Cup in party {cup.party}: {played}. {verdict}"), columns(("Place", "Name", "Points"), rows)]


def _matches(results: list[Result]) -> str:
    rows: list[tuple[str | int, ...]] = [
        (
            result.id,
            result.party,
            local_time(result.finished, "%Y-%m-%d %H:%M"),
            result.game,
            "yes" if result.replay else "no",
            ", ".join(f"{entry.name} {entry.score}{'*' * (entry.outcome != 'lost')}" for entry in result.entries),
        )
        for result in results
    ]
    return columns(("ID", "Party", "Finished", "Game", "Replay", "Scores (* winner)"), rows)


def _table(rows: list[Standing]) -> str:
    if not rows:
        return "Nobody is ranked."
    return columns(
        ("Place", "Name", "Points", "Won", "Drawn", "Lost"),
        [(place, r.name, r.points, r.won, r.drawn, r.lost) for place, r in placed(rows)],
    )


def _podium(rows: list[Standing]) -> str:
    steps = []
    for place, row in placed(rows)[:3]:
        name = clean(row.name)
        inside = max(7, width(name))
        gap = inside + 2 - width(name)
        step = [" " * (inside + 2)] * (place - 1)
        step += [" " * (gap // 2) + name + " " * (gap - gap // 2), f"+{'-' * inside}+", f"|{place:^{inside}}|"]
        steps.append(step + [f"|{' ' * inside}|"] * (3 - place))
    steps[:2] = steps[:2][::-1]  # The winner stands in the middle.
    return "\n".join(" ".join(line).rstrip() for line in zip(*steps, strict=True))
