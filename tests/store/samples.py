import sqlite3
from contextlib import closing
from pathlib import Path

from netgame.store.files import DATABASE
from netgame.store.records import Entry, Result, SavedMatch, SavedMove, SavedPlayer, SavedSeat


def match(id=1, **changes):
    seats = [SavedSeat(0, "Åsa", "Åsa", 3, device="Åsa"), SavedSeat(1, "Bot", "", 4, bot="hard")]
    options = {"turn_seconds": 60, "pace": 1.0}
    return SavedMatch(id, "tictactoe", "Den", "Åsa", options, seats, [SavedPlayer("Åsa", bytes(range(32)))], **changes)


def move(number):
    return SavedMove(number % 2, f"move {number}")


def result(id=1):
    return Result(id, "tictactoe", [Entry("Åsa", 1, "won", 2), Entry("Bot", 0, "lost", bot=True, counted=False)])


def sql(folder, script):
    with closing(sqlite3.connect(folder / DATABASE)) as db:
        db.executescript(script)


def restore(folder, version):
    sql(folder, Path(__file__).with_name(f"schema-{version}.sql").read_text("utf-8"))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob(f"{DATABASE}*")}
