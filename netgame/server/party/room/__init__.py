"""Rooms: their members, their hosts, and when their matches start."""
