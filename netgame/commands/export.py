"""The files that `netgame history` writes: the evening's page, and every result for a spreadsheet."""

import argparse
import csv
import io
import re
from collections.abc import Sequence
from pathlib import Path

from netgame.commands.common import Failure, WrongArguments, data_dir
from netgame.present import keepsake
from netgame.store.files import DATABASE
from netgame.store.records import Past, Result, local_time

_COLUMNS = ("party", "match", "finished", "game", "event", "name", "place", "score", "outcome", "party_points", "bot")
_NO_TEXT = re.compile(r"true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/.\d]+", re.IGNORECASE)


def export(store: Past, results: Sequence[Result], args: argparse.Namespace) -> None:
    """Write the page and the spreadsheet that were asked for. `results` are those of all parties, oldest first."""
    from netgame.server.party.memory import evening

    html, table = (path and path.expanduser().resolve() for path in (args.html, args.csv))
    folder = data_dir(args).resolve()
    if html == table:
        raise WrongArguments("Give --html FILE or --csv FILE, or both with two different files.")
    if any(path and path.parent == folder and path.name.startswith(DATABASE) for path in (html, table)):
        raise WrongArguments("That would overwrite the database. Name another file.")
    chosen = [result for result in results if args.party in (None, result.party)]
    if html:
        if (held := evening(store, chosen)) is None:
            raise Failure(f"No match has finished in {folder if args.party is None else f'party {args.party}'}.")
        _write(html, keepsake.page(held).encode())
    if table:
        # Without the byte-order mark, Excel would read UTF-8 as its system's code page.
        _write(table, _rows(store, chosen).encode("utf-8-sig"))


def _write(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        raise Failure(f"Cannot write {path}: {error.strerror}.") from None
    print(f"Wrote {path}")


def _as_text(name: str) -> str:
    """Put an apostrophe where a spreadsheet could see a formula, a number, a truth value or a date.

    In much of Europe, a spreadsheet begins a new cell at a semicolon.
    """
    name = name.replace(";", ";'")
    return name if name[:1].isalpha() and not _NO_TEXT.fullmatch(name) else f"'{name}"


def _rows(store: Past, results: Sequence[Result]) -> str:
    events = {match: name for match, (name, _) in keepsake.events_by_match(store.cups()).items()}
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for result in results:
        finished = local_time(result.finished, "%Y-%m-%d %H:%M:%S")
        match = result.party, result.id, finished, result.game, events.get(result.id, "")
        writer.writerows(
            (*match, _as_text(e.name), e.place or "", e.score, e.outcome, e.points, int(e.bot)) for e in result.entries
        )
    return text.getvalue()
