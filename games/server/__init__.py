"""What `tictactoe serve` is made of: the checks before it starts, a worker, and the workers' supervisor."""
