"""Messages, framing and datagrams: bytes in, values out. docs/protocol.md describes the wire."""

VERSION = 1
PORT = 2709
TELNET_PORT = 2708
DISCOVERY_PORT = 2710

NAME_LENGTH = 20
CHAT_LENGTH = 300
SEATS_PER_CONNECTION = 6
COLOURS = 32
SILENCE_SECONDS = 5.0


class ProtocolError(ValueError):
    """Bytes that are not what the protocol allows."""
