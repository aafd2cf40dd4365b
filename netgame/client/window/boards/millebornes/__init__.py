"""Mille Bornes' board."""

from netgame.client.window.boards.millebornes.board import Board

__all__ = ["Board"]
