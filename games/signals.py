"""How higher apps hear of matches. Both are sent inside the writing transaction, and never veto it."""

from django.dispatch import Signal

# A game's rated matches have changed, from this place in their order on: club_id, game_id, date, sequence.
results_changed = Signal()

# A match's state, result or reports have changed: match.
match_changed = Signal()
