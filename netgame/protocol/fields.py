"""What messages are made of. Every number and string has bounds."""

from typing import Annotated

import msgspec
from msgspec import Meta

Word = Annotated[str, Meta(max_length=256)]
Text = Annotated[str, Meta(max_length=4096)]
Count = Annotated[int, Meta(ge=0, le=2**31 - 1)]
Points = Annotated[int, Meta(ge=-(2**31), le=2**31 - 1)]
Index = Annotated[int, Meta(ge=0, le=31)]
"""A seat or a colour."""
Port = Annotated[int, Meta(ge=1, le=65535)]
Seconds = Annotated[float, Meta(ge=0, le=1e6)]
Secret = Annotated[bytes, Meta(max_length=16)]
PartyId = Annotated[str, Meta(pattern=r"\A([0-9a-f]{16})?\Z")]
"""A party's identity. It is public."""
Options = Annotated[dict[Word, bool | Points | Annotated[float, Meta(ge=-1e9, le=1e9)] | Word], Meta(max_length=32)]


class Message(msgspec.Struct, frozen=True):
    """A message. On the wire it is a map of its fields and a `type`."""
