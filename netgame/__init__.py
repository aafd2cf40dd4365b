"""LAN-party games. The public modules are `games`, `client`, `testing` and `rl`: see docs/python.md."""

__version__ = "1.2.0"
