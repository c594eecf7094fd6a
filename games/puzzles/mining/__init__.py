"""Finds puzzles in games between the computer's levels, and proves them. The site never imports it."""
