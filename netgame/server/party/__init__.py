"""Players, the lobby, rooms, seats, turn clocks and standings. Messages and time in, effects out."""
