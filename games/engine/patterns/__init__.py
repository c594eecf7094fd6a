"""The strongest play on boards too large to solve, built on tables of what a mark would make in each cell."""
