"""A match on screen, live or from a replay: its board with what surrounds it."""
