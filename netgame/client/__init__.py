"""Clients. `Client` is the headless one: see docs/python.md."""

from netgame.client.headless import Client, Refused

__all__ = ["Client", "Refused"]
