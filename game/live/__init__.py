"""The websocket: parses a command, calls one service, and serialises the answer."""
