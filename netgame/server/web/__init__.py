"""Serves the page to browsers, and translates its WebSocket to the party's messages."""
