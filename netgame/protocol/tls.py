"""TLS 1.3 on the game port, with no sockets: bytes from the wire go in, and plain bytes come out.

A party's certificate is self-signed, so no authority vouches for it. A client compares its fingerprint with the one
that it met before, as SSH does with a host key.
"""

import hashlib
import ssl
from functools import cache

from netgame.protocol import ProtocolError

FIRST_BYTE = 0x16
"""How a TLS connection begins. A plain frame begins with 0, and HTTP with a letter."""
RECORD_START = b"\x17\x03\x03"
"""How every record after the handshake begins."""
HANDSHAKE_BYTES = 16384
EMPTY_RECORDS = 64
"""How many records a connection may send that carry no data. No limit on messages would count them."""

_HEADER_BYTES = 5
_RECORD_BYTES = 16384
_SEALED_RECORD_BYTES = _HEADER_BYTES + _RECORD_BYTES + 256


def fingerprint(certificate: bytes) -> str:
    """Return the name by which clients know a party's key: the SHA-256 of its certificate in DER."""
    return hashlib.sha256(certificate).hexdigest()


@cache
def client_context() -> ssl.SSLContext:
    """Return settings that accept any certificate whose key the server holds. The caller checks the fingerprint."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


class Channel:
    """One end of a TLS connection."""

    def __init__(self, server: ssl.SSLContext | None = None) -> None:
        """Make a server's end from its context, or with none a client's, which has its hello ready in `take`."""
        self.is_open = False
        """Whether the handshake is complete."""
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = (server or client_context()).wrap_bio(self._incoming, self._outgoing, server_side=bool(server))
        self._unread = bytearray()
        self._handshake_bytes = self._empty_records = 0
        if not server:
            self._advance()

    @property
    def certificate(self) -> bytes:
        """The server's certificate in DER, once a client's end is open."""
        return self._tls.getpeercert(binary_form=True) or b""

    @property
    def is_between_records(self) -> bool:
        return len(self._unread) < _HEADER_BYTES

    def receive(self, data: bytes) -> bytes:
        """Take bytes from the wire, and return the plain bytes of the records that they complete."""
        unread, plain = self._unread, b""
        unread += data
        while len(unread) >= _HEADER_BYTES:
            size = _HEADER_BYTES + (unread[3] << 8 | unread[4])
            if unread[1] != 3 or size > _SEALED_RECORD_BYTES:
                raise ProtocolError("This is not TLS.")
            if not self.is_open and self._handshake_bytes + size > HANDSHAKE_BYTES:
                raise ProtocolError(f"A TLS handshake may have {HANDSHAKE_BYTES} bytes.")
            if len(unread) < size:
                break
            self._incoming.write(unread[:size])
            del unread[:size]
            if content := self._advance():
                plain += content
                continue
            self._handshake_bytes += size
            self._empty_records += 1
            if self._empty_records > EMPTY_RECORDS:
                raise ProtocolError(f"A connection may send {EMPTY_RECORDS} TLS records that carry no data.")
        return plain

    def _advance(self) -> bytes:
        try:
            if self.is_open:
                return self._tls.read(_RECORD_BYTES)
            self._tls.do_handshake()
            self.is_open = True
        except (ssl.SSLWantReadError, ssl.SSLZeroReturnError):
            pass
        except ssl.SSLError as error:
            raise ProtocolError(f"TLS has failed ({error.reason}).") from None
        return b""

    def take(self) -> bytes:
        """Return what the handshake has to send."""
        return self._outgoing.read()

    def seal(self, plain: bytes | bytearray) -> bytes:
        """Return these bytes as records for the wire. The channel must be open."""
        sealed = b""
        try:
            for start in range(0, len(plain), _RECORD_BYTES):  # A record at a time, since a BIO's buffer never shrinks.
                self._tls.write(plain[start : start + _RECORD_BYTES])
                sealed += self._outgoing.read()
        except ssl.SSLError:  # The channel has failed, and reading from it has said so.
            return b""
        return sealed
