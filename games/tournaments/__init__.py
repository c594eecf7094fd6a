"""Tournaments, from their tables to their pages. Begin at `running.py`, which reads results and starts what is due."""
