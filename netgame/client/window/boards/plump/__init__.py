"""Plump's card table."""

from netgame.client.window.boards.plump.board import Board

__all__ = ["Board"]
