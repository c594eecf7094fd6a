"""Web Push. A change to a match sets a due time on its game. `outbox` makes pushes of that, and `sending` sends."""
