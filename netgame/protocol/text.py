"""Names, chat lines and addresses as people type them."""

import re
import unicodedata

from netgame.protocol import NAME_LENGTH, PORT

_ESCAPE = re.compile(r"(\x1b\[|\x9b)[0-?]*[ -/]*[@-~]")
_UNSAFE = frozenset({"Cc", "Cf", "Cs", "Co", "Zl", "Zp"})
_HOST = re.compile(r"[\w.:%-]{1,253}")


def clean(text: str) -> str:
    """Without escape sequences and control characters, so that it is safe for a terminal, a log or a font."""
    text = _ESCAPE.sub("", text).replace("\t", " ")
    return "".join(c for c in text if unicodedata.category(c) not in _UNSAFE).strip()


def fold(name: str) -> str:
    """Two names with the same fold are the same name."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", clean(name)).casefold())


def check_name(text: str) -> str:
    name = unicodedata.normalize("NFC", clean(text))
    if not 1 <= len(name) <= NAME_LENGTH or any(c.isspace() for c in name):
        raise ValueError(f"A name has 1 to {NAME_LENGTH} characters and no spaces.")
    return name


def numbered(name: str, number: int) -> str:
    """The name to try when this one is taken: Ann2, Ann3."""
    return name if number < 2 else name[: NAME_LENGTH - len(str(number))] + str(number)


def parse_address(text: str) -> tuple[str, int]:
    """Read `host`, `host:port` or `[v6]:port`."""
    address = text.strip().lower()
    host, port = address, str(PORT)
    if found := re.fullmatch(r"\[(.*)\](?::(.*))?", address):
        host, port = found[1], found[2] or port
    elif address.count(":") == 1:
        host, port = (part.strip() for part in address.split(":"))
    if not _HOST.fullmatch(host):
        raise ValueError(f"{clean(text)[:60]!r} is not an address. Write host, host:port or [v6]:port.")
    if not (re.fullmatch("[0-9]{1,5}", port) and 0 < int(port) < 65536):
        raise ValueError(f"The port in {clean(text)[:60]!r} must be a number from 1 to 65535.")
    return host, int(port)


def format_address(host: str, port: int, short: bool = False) -> str:
    """`short` leaves out the usual port, for what guests must type."""
    if short and port == PORT:
        return host
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
