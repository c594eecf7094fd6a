from games import terminal
from games.management.standalone import listed

Command = listed(terminal.main)
