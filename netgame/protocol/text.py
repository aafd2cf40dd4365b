"""Names, chat lines and addresses as people type them."""

import re
import unicodedata
from functools import lru_cache

from netgame.protocol import NAME_LENGTH, PORT

_ESCAPE = re.compile(r"(\x1b\[|\x9b)[0-?]*[ -/]*[@-~]")
_UNSAFE = frozenset({"Cc", "Cf", "Cs", "Co", "Zl", "Zp"})
_HOST = re.compile(r"[\w.:%-]{1,253}")
_NUMBERS = re.compile(r"[0-9.,]+")
# Letters and marks that are drawn as nothing: Unicode's default-ignorable ones that `clean` leaves, and two blanks.
_INVISIBLE = re.compile(
    "[\\u034f\\u115f\\u1160\\u17b4\\u17b5\\u180b-\\u180f\\u2065\\u3164\\ufe00-\\ufe0f\\uffa0\\ufff0-\\ufff8"
    "\\U000e0000-\\U000e0fff\\u2800\\U0001d159]"
)
# Cyrillic and Greek letters that, small or capital, have the shape of a Latin one.
_LOOKALIKES = str.maketrans("авекмнорстухѕіјһԁԛԝӏ" + "αβεζηικμνορτυχϳ", "abekmhopctyxsijhdqwi" + "abezhikmnoptyxj")


def clean(text: str) -> str:
    """Strip escape sequences and control characters, so that a text is safe for a terminal, a log or a font."""
    text = _ESCAPE.sub("", text).replace("\t", " ")
    return "".join(c for c in text if unicodedata.category(c) not in _UNSAFE).strip()


@lru_cache(maxsize=2048)
def fold(name: str) -> str:
    """Two names with the same fold look the same but for their case, and are the same name."""
    letters = unicodedata.normalize("NFKD", _INVISIBLE.sub("", clean(name))).casefold()
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", letters).translate(_LOOKALIKES))


def check_name(text: str) -> str:
    name = unicodedata.normalize("NFC", clean(text))
    if not 1 <= len(name) <= NAME_LENGTH or any(c.isspace() for c in name):
        raise ValueError(f"A name has 1 to {NAME_LENGTH} characters and no spaces.")
    if all(unicodedata.category(c)[0] == "M" for c in fold(name)):
        raise ValueError(f"That name is blank. A name has 1 to {NAME_LENGTH} characters that can be seen.")
    return name


def numbered(name: str, number: int) -> str:
    """The name to try when this one is taken: Ann2, Ann3."""
    return name if number < 2 else name[: NAME_LENGTH - len(str(number))] + str(number)


def parse_host(text: str) -> str:
    """A name or an IP address. Left to the system, 10.0.0.020 would be octal, and 10.0.20 would be 10.0.0.20."""
    host = re.sub(r"^\[(.*)\]$", r"\1", _as_typed(text))
    if _NUMBERS.fullmatch(host):
        parts = re.split("[.,]", host)
        if len(parts) != 4 or not all(0 < len(part) <= 4 and int(part) < 256 for part in parts):
            raise ValueError(f"{host[:60]!r} is not an address. It needs four numbers up to 255, as in 192.168.1.20.")
        return ".".join(str(int(part)) for part in parts)
    if not _HOST.fullmatch(host) or host.count(":") == 1:
        raise ValueError(f"{clean(text)[:60]!r} is not an address. Write host, host:port or [v6]:port.")
    return host


@lru_cache(maxsize=16)  # The window asks for the addresses of its server in every frame.
def parse_address(text: str) -> tuple[str, int]:
    """Read `host`, `host:port`, `host port` or `[v6]:port`, also as part of a URL."""
    address = re.sub(r"^[a-z]+://", "", _as_typed(text)).partition("/")[0] or text
    host, port = address, str(PORT)
    if found := re.fullmatch(r"(\[.*\]|[^\s:]+)\s*:\s*([^\s:]*)|(\S+)\s+(\d+)", address):
        host, port = found[1] or found[3], found[2] or found[4] or ""
    if not (re.fullmatch("[0-9]{1,5}", port) and 0 < int(port) < 65536):
        raise ValueError(f"The port in {clean(text)[:60]!r} must be a number from 1 to 65535.")
    return parse_host(host), int(port)


def _as_typed(text: str) -> str:
    """Strip what copying from a chat, or an input method, brings along."""
    plain = unicodedata.normalize("NFKC", _INVISIBLE.sub("", clean(text))).lower().replace("。", ".")
    return plain.strip(" \"'<>()“”‘’").rstrip(".,")


def format_address(host: str, port: int, short: bool = False) -> str:
    """Spell an address. `short` leaves out the usual port, for what guests must type."""
    if short and port == PORT:
        return host
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def is_local(address: str) -> bool:
    """Whether only the machine itself can use it. The address is one that a server shows."""
    return address.startswith(("127.", "::1", "[::1]"))
