"""The classic game, on any board: a solver for small ones, and threat search and look-ahead for the rest."""
