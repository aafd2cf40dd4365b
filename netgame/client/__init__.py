"""Clients. `Client` is the headless one: see docs/python.md."""

from netgame.client.blocking import Refused
from netgame.client.headless import Client

__all__ = ["Client", "Refused"]
