"""What a worker does unasked, or away from its event loop: clocks, the computer, and upkeep."""
