from django import template

from games.presenting.times import clock_face, duration

register = template.Library()
register.filter(clock_face)
register.filter(duration)
