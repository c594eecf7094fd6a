"""Ultimate: an alpha-beta search, over each side's chances of winning each small board."""
