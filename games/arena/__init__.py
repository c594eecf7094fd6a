"""Other people's players: running them, checking them, ranking them, and playing them on a site. Needs no Django."""
