"""Finding servers, on UDP 2710. Each datagram is one msgpack array.

query    client, by broadcast   ["netgame?", format, padding]
reply    server, to the asker   ["netgame!", format, run, version, name, address, port, players, locked, party]

A query has 256 to 1200 bytes and a reply at most 256, so a forged sender gains nothing by asking.
`format` is 1. A later format only adds fields at the end, so that any two releases see each other, and
`version`, which is the game protocol's, tells whether they can play. `run` is the same on all of a server's
adapters. `address` is empty unless the server listens on one address only.
"""

from ipaddress import ip_address
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta
from msgspec.msgpack import encode

from netgame.protocol import ProtocolError
from netgame.protocol.datagrams import DATAGRAM_BYTES
from netgame.protocol.fields import Count, PartyId, Port
from netgame.protocol.frames import unpack
from netgame.protocol.text import clean

FORMAT = 1
QUERY_BYTES = 256
NAME_BYTES = 160

_QUERY, _REPLY = "netgame?", "netgame!"


class Reply(NamedTuple):
    run: Annotated[int, Meta(ge=0, le=2**32 - 1)]
    version: Count
    name: Annotated[str, Meta(max_length=NAME_BYTES)]
    address: Annotated[str, Meta(max_length=45, pattern=r"\A[0-9a-f.:]*\Z")]
    port: Port
    players: Count
    locked: bool
    party: PartyId


def _fields(data: bytes, kind: str, least: int, most: int) -> list[object]:
    if least <= len(data) <= most:
        match unpack(data):
            case [word, format, *fields] if word == kind and type(format) is int and format >= 1:
                return fields
    raise ProtocolError(f"This is not a '{kind}' datagram of {least} to {most} bytes.")


def write_query() -> bytes:
    return encode((_QUERY, FORMAT, bytes(QUERY_BYTES - len(encode((_QUERY, FORMAT, b""))))))


def read_query(data: bytes) -> None:
    """Returns if this deserves a reply."""
    _fields(data, _QUERY, QUERY_BYTES, DATAGRAM_BYTES)


def write_reply(reply: Reply) -> bytes:
    name = clean(reply.name).encode()[:NAME_BYTES].decode(errors="ignore")
    return encode((_REPLY, FORMAT, *reply._replace(name=name)))


def read_reply(data: bytes) -> Reply:
    fields = _fields(data, _REPLY, 1, QUERY_BYTES)
    try:
        reply = msgspec.convert(fields[: len(Reply._fields)], Reply)
        if reply.address:
            ip_address(reply.address)
    except (msgspec.ValidationError, ValueError) as error:
        raise ProtocolError(f"Bad discovery reply: {error}.") from None
    return reply._replace(name=clean(reply.name))
