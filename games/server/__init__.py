"""The ASGI application, and what `tictactoe serve` adds: checks before it starts, caps, and a supervisor."""
