"""SQLite: running matches, results and replays."""
