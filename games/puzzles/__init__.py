"""Puzzles, practice and lessons, for someone who is alone."""
