"""Hashes of secrets, and the rejoin codes that a client and the server can both derive from another."""

import hashlib
import hmac

from netgame.protocol.text import fold


def digest(secret: str) -> bytes:
    return hashlib.sha256(secret.encode(errors="replace")).digest()


def is_same_secret(given: str, known: str) -> bool:
    """Compare two secrets in a time that tells nothing about either."""
    return hmac.compare_digest(digest(given), digest(known))


def companion_code(code_hash: bytes, name: str) -> str:
    """Return the rejoin code of someone who shares a keyboard, from the hash of that keyboard's own code."""
    return hashlib.sha256(code_hash + fold(name).encode()).hexdigest()[:16]


def bound_code(code_hash: bytes, fingerprint: str) -> str:
    """Return the code that replaces one which was stored before parties had keys. It holds at that key alone."""
    return hmac.digest(code_hash, fingerprint.encode(), "sha256").hex()[:16]
