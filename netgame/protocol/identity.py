"""How a server shows that it is the party which gave out a rejoin code, without either side sending the code.

Anyone can claim a party's identity. Only the party has the code's hash, and the address in the proof is where the
server was reached, so that one who merely passes the question on to the party gets a proof for the wrong address.
"""

import hashlib
import hmac
from typing import Any

from netgame.protocol.text import fold, format_address

PROOF_BYTES = 16


def digest(secret: str) -> bytes:
    return hashlib.sha256(secret.encode(errors="replace")).digest()


def proof(code_hash: bytes, nonce: bytes, address: str) -> bytes:
    return hmac.digest(code_hash, nonce + address.encode(errors="replace"), "sha256")[:PROOF_BYTES]


def companion_code(code_hash: bytes, name: str) -> str:
    """The rejoin code of someone who shares a keyboard. Only that keyboard's window and the server can work it out."""
    return hashlib.sha256(code_hash + fold(name).encode()).hexdigest()[:16]


def endpoint(socket_address: Any) -> str:
    """The same text on both sides of a connection, although one may be an IPv6 socket that serves IPv4."""
    host, port = socket_address[:2]
    return format_address(host.removeprefix("::ffff:").partition("%")[0], port)
