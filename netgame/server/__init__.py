"""The server: a tick loop round the party, with all of the sockets, threads and files."""
