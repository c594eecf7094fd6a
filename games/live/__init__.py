"""Keeping open pages up to date. Begin at `worker.py`, which owns the rest."""
