from games.arena import ranking
from games.management.standalone import listed

Command = listed(ranking.main)
