"""Clients that play by themselves."""
