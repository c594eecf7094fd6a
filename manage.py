#!/usr/bin/env python
from tictactoe_site.cli import main

if __name__ == "__main__":
    main()
