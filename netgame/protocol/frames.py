"""Messages on TCP.

frame    length u32 (big-endian), then that many bytes: one msgpack map with a `type`
"""

from collections.abc import Iterator
from typing import Generic, NamedTuple, TypeVar

import msgpack
import msgspec

from netgame.protocol import ProtocolError
from netgame.protocol.fields import Message
from netgame.protocol.requests import Request
from netgame.protocol.updates import Update

LENGTH_BYTES = 4
REQUEST_BYTES = 4096
OWNER_REQUEST_BYTES = 32_768
"""The limit once the owner key has been accepted. The longest cup, with all of its options, fits it."""
UPDATE_BYTES = 1 << 20

M = TypeVar("M", bound=Message)

_check_whole = msgspec.msgpack.Decoder(msgspec.Raw).decode


class Unknown(NamedTuple):
    """A well-formed message of a type that this release does not have."""

    type: str


def tag(kind: type[Message]) -> str:
    return str(kind.__struct_config__.tag)


def kinds(base: type[M]) -> dict[str, type[M]]:
    return {tag(kind): kind for kind in base.__subclasses__()}


def encode(message: Message) -> bytes:
    body = msgspec.msgpack.encode(message)
    return len(body).to_bytes(LENGTH_BYTES) + body


def unpack(data: bytes | bytearray) -> object:
    try:
        # unpackb makes room for what each array claims to hold, so 4 KiB of nested claims would take 30 MB.
        _check_whole(data)
        return msgpack.unpackb(data)
    except (ValueError, TypeError, RecursionError, msgspec.DecodeError) as error:
        raise ProtocolError(f"This is not msgpack ({type(error).__name__}).") from None


def convert(value: object, known: dict[str, type[M]]) -> M | Unknown:
    if not isinstance(value, dict) or not isinstance(name := value.get("type"), str):
        raise ProtocolError("A message must be a map with a 'type'.")
    if name not in known:
        return Unknown(name[:40])
    try:
        return msgspec.convert(value, known[name], builtin_types=(bytes,))
    except msgspec.ValidationError as error:
        raise ProtocolError(f"Bad '{name}' message: {error}.") from None


class FrameReader(Generic[M]):
    """Gives the same messages however the bytes are split."""

    def __init__(self, known: dict[str, type[M]], limit: int) -> None:
        self._known = known
        self.limit = limit
        self._buffer = bytearray()

    @property
    def pending(self) -> int:
        """The bytes held of a message that is not yet whole."""
        return len(self._buffer)

    def feed(self, data: bytes) -> Iterator[M | Unknown]:
        buffer = self._buffer
        buffer += data
        while len(buffer) >= LENGTH_BYTES:
            length = int.from_bytes(buffer[:LENGTH_BYTES])
            if length > self.limit:
                raise ProtocolError(f"A message of {length} bytes is over the limit of {self.limit}.")
            if len(buffer) < LENGTH_BYTES + length:
                return
            body = buffer[LENGTH_BYTES : LENGTH_BYTES + length]
            del buffer[: LENGTH_BYTES + length]
            yield convert(unpack(body), self._known)


REQUESTS, UPDATES = kinds(Request), kinds(Update)


def request_reader() -> FrameReader[Request]:
    return FrameReader(REQUESTS, REQUEST_BYTES)


def update_reader() -> FrameReader[Update]:
    return FrameReader(UPDATES, UPDATE_BYTES)
