"""What one guest sees and can do, as plain values. No sockets, clock, files or pygame."""
