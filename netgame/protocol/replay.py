"""A replay: what a spectator was sent, so that it needs no rules and no bots to be shown again.

replay   "NGRP", version u8, then zlib of entries one after another
entry    a TCP frame whose message is {type: "entry", at: ticks since the start, message: …}
message  a room, scoreboard or table update, or a clip
"""

import zlib
from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta

from netgame.protocol import ProtocolError, frames
from netgame.protocol.fields import Count, Message, Points
from netgame.protocol.updates import Room, Scoreboard, Table

VERSION = 1
PACE = 1.2
"""Seconds for which a replay shows a move at a table."""
_MAGIC = b"NGRP"
_UNPACKED_BYTES = 128 << 20


class Clip(Message, tag="clip", frozen=True):
    """One epoch of an arena round: its last snapshot, and each status with the tick from which it held."""

    pages: Annotated[list[bytes], Meta(min_length=1)]
    statuses: Annotated[list[tuple[Points, bytes]], Meta(min_length=1)]


class _Entry(Message, tag="entry", frozen=True):
    at: Count
    message: Any


Recorded = Room | Scoreboard | Table | Clip
_RECORDED: dict[str, type[Recorded]] = {frames.tag(kind): kind for kind in (Room, Scoreboard, Table, Clip)}


def entry(at: int, message: Recorded) -> bytes:
    return frames.encode(_Entry(at, message))


def seal(entries: Iterable[bytes]) -> bytes:
    """Entry by entry, since a table match is megabytes before it is compressed."""
    deflater = zlib.compressobj()
    return b"".join([_MAGIC, bytes((VERSION,)), *map(deflater.compress, entries), deflater.flush()])


def read(data: bytes) -> list[tuple[int, Recorded]]:
    """The entries in order of time."""
    if len(data) <= len(_MAGIC) or not data.startswith(_MAGIC):
        raise ProtocolError("This is not a netgame replay.")
    if (version := data[len(_MAGIC)]) != VERSION:
        raise ProtocolError(f"The replay has format {version} and this netgame reads {VERSION}. Upgrade netgame.")
    inflater = zlib.decompressobj()
    try:
        body = inflater.decompress(data[len(_MAGIC) + 1 :], _UNPACKED_BYTES)
    except zlib.error:
        body = b""
    if not inflater.eof:
        raise ProtocolError("The replay is damaged.")
    entries: list[tuple[int, Recorded]] = []
    reader = frames.FrameReader({"entry": _Entry}, _UNPACKED_BYTES)
    for found in reader.feed(body):
        if isinstance(found, _Entry):
            message = frames.convert(found.message, _RECORDED)
            if isinstance(message, Recorded):
                entries.append((found.at, message))
    if reader.pending:
        raise ProtocolError("The replay is damaged.")
    return sorted(entries, key=lambda found: found[0])
