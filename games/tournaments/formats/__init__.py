"""Who plays whom, and who is ahead. Pure functions, without Django. A player is any whole number."""
