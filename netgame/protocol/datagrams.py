"""Datagrams on the game's UDP port. Each is one msgpack array.

hello    client to server   [token]
cookie   server to client   [run, cookie]
page     server to client   [run, room, round, epoch, index, serial, copy, page]

A sealed page has serial 0, so that its datagram never changes. The live page comes last: its index is the
number of sealed pages, and its serial counts the room's snapshots from 1. `copy` counts its repeats from 0.
"""

from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta
from msgspec.msgpack import encode

from netgame.protocol import ProtocolError
from netgame.protocol.frames import unpack

DATAGRAM_BYTES = 1200
MOST_PAGES = 1024
TOKEN_BYTES = 16
COOKIE_BYTES = 8

_U32 = Annotated[int, Meta(ge=0, le=2**32 - 1)]


class Cookie(NamedTuple):
    run: _U32
    cookie: Annotated[bytes, Meta(min_length=COOKIE_BYTES, max_length=COOKIE_BYTES)]


class PageDatagram(NamedTuple):
    run: _U32
    room: _U32
    round: _U32
    epoch: _U32
    page_index: Annotated[int, Meta(ge=0, lt=MOST_PAGES)]
    serial: _U32
    copy: Annotated[int, Meta(ge=0, le=7)]
    page: Annotated[bytes, Meta(max_length=DATAGRAM_BYTES)]


class Key(NamedTuple):
    """Names a set of lines that only grows."""

    run: int
    room: int
    round: int
    epoch: int


def write_hello(token: bytes) -> bytes:
    return encode((token,))


def read_hello(data: bytes) -> bytes:
    match unpack(data):
        case [bytes(token)] if len(token) == TOKEN_BYTES:
            return token
    raise ProtocolError("This is not a hello.")


def write_cookie(run: int, cookie: bytes) -> bytes:
    return encode((run, cookie))


def write_page(key: Key, index: int, page: bytes, serial: int = 0, copy: int = 0) -> bytes:
    return encode((*key, index, serial, copy, page))


def read_datagram(data: bytes) -> Cookie | PageDatagram:
    value = unpack(data)
    try:
        if isinstance(value, list) and len(value) == len(Cookie._fields):
            return msgspec.convert(value, Cookie, builtin_types=(bytes,))
        return msgspec.convert(value, PageDatagram, builtin_types=(bytes,))
    except msgspec.ValidationError as error:
        raise ProtocolError(f"Bad datagram: {error}.") from None
