"""Playing against other programs. Needs no Django."""
