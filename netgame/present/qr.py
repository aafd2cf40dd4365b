"""The way to the browser's page, as an address and as a QR code, for the console and the window."""

from collections.abc import Sequence
from functools import lru_cache
from urllib.parse import urlencode

from netgame.protocol.text import format_address, parse_address

WIFI_TIP = "If the phone says that this Wi-Fi has no internet, stay connected, or turn off mobile data."
_BORDER = 4
"""The light modules round the code that the standard asks for."""


def page_url(address: str, ticket: str = "", **secrets: str) -> str:
    """Return the page's link, for an address as guests type it. Secrets go after the `#`, which is never sent."""
    fragment = urlencode({name: value for name, value in {**secrets, "ticket": ticket}.items() if value})
    return f"http://{format_address(*parse_address(address))}/{'#' if fragment else ''}{fragment}"


def desk_url(address: str, spare_keys: Sequence[str], ticket: str) -> str:
    """Return the link that opens the owner's desk on a phone, with the keys that it may use once each."""
    return page_url(address, ticket, desk="".join(spare_keys))


@lru_cache(maxsize=16)
def modules(text: str) -> tuple[tuple[bool, ...], ...]:
    """Row by row with the border; True is dark."""
    import segno  # It brings urllib and ssl along, for which the window's launch should not wait.

    return tuple(tuple(map(bool, row)) for row in segno.make_qr(text).matrix_iter(border=_BORDER))


def terminal_lines(text: str) -> list[str]:
    """Two rows to a line, black on white whatever the terminal's own colours."""
    rows = modules(text)
    pairs = zip(rows[::2], (*rows[1::2], rows[0]), strict=True)
    lines = ("".join(" ▄▀█"[2 * upper + lower] for upper, lower in zip(*pair, strict=True)) for pair in pairs)
    return [f"\x1b[30;107m{line}\x1b[0m" for line in lines]
