"""Bot files in processes of their own, and the duels and leagues that they play with no server."""
