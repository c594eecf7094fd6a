from django import template

from games.presenting.times import clock_face, duration, ms_until, time_since

register = template.Library()
register.filter(clock_face)
register.filter(duration)
register.filter(ms_until)
register.filter(time_since)
