"""Saves a file from the server into the player's Downloads folder."""

import re
from itertools import count
from pathlib import Path

import platformdirs


def save(name: str, text: str) -> Path:
    """Save a page in the downloads, never over another file, and as HTML whatever its name. Raises OSError."""
    folder, stem = platformdirs.user_downloads_path(), re.sub(r"[^a-z0-9-]", "", name.removesuffix(".html"))[:40]
    stem, data = f"netgame-{stem.removeprefix('netgame-')}", text.encode()
    folder.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        path = folder / (f"{stem}.html" if number == 1 else f"{stem} ({number}).html")
        if not path.exists():
            path.write_bytes(data)
        if path.read_bytes() == data:
            break
    return path
