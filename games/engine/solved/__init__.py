"""Games that are small enough to know every position of.

A move's *distance* is how many moves the game then lasts with perfect play, that one included. It is positive if its
player wins, negative if they lose, and 0 for a tie.
"""
