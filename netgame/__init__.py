"""LAN-party games. The public modules are `games`, `client` and `testing`: see docs/python.md."""

__version__ = "1.0.0"
