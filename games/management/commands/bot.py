from games.arena import bot
from games.management.standalone import listed

Command = listed(bot.main)
