from django import template

from games.distance import selectors, wording

register = template.Library()
register.simple_tag(selectors.plays_of, name="plays_of")
register.filter("cancellation", wording.cancellation)
