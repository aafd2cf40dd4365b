"""Bots against each other with no server, for `netgame duel`."""
