"""The classic game, on any board: the levels, the review, and a solver for small boards."""
