from games.arena import brain
from games.management.standalone import listed

Command = listed(brain.main)
