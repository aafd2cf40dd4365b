"""How the time for the party's records grows with the matches that are stored."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.lobby import fill
from benchmarks.server_load import Row
from netgame.server.party.memory import Memory
from netgame.store.database import Store

_FEW, _MANY = 500, 5000


def _seconds(store: Store) -> float:
    """Of a first question, which reads everything."""
    began = time.process_time()
    assert Memory().records(store, "Guest7").feats
    return time.process_time() - began


def rows(scale: float) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        fill(Path(folder, "few"), _FEW)
        fill(Path(folder, "many"), _MANY)
        with closing(Store(Path(folder, "few"))) as few, closing(Store(Path(folder, "many"))) as many:
            pairs = [(_seconds(few), _seconds(many)) for _ in range(max(round(20 * scale), 3))]
    short, long = map(min, zip(*pairs, strict=True))
    measured = f"{long * 1000:.0f} ms, {long / short:.1f} times the {short * 1000:.1f} ms for {_FEW}"
    yield f"The records of {_MANY:,} stored matches, outside the tick", measured, "10 times"
