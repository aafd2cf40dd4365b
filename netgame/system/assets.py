"""Where the files are that ship with the program: the browser's page, and the fonts and sounds."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
PAGE = _PACKAGE / "client" / "page"
ASSETS = _PACKAGE / "_assets" if (_PACKAGE / "_assets").is_dir() else _PACKAGE.parent / "assets"
"""A wheel carries the checkout's `assets` folder inside the package."""
