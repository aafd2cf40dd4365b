"""The Pygame window. Screens draw themselves whole from what the server last said, and take input as they draw."""

import sys

# Where setuptools is installed, pygame slows the launch by importing pkg_resources, which it can do without.
if "pkg_resources" not in sys.modules:
    sys.modules["pkg_resources"] = None  # type: ignore[assignment]
    try:
        import pygame  # noqa: F401
    finally:
        del sys.modules["pkg_resources"]
