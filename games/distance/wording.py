"""Sentences about a play, which its page and its notices share."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from clubs.speech import all_of
from games.models import Match, Participant, Play
from games.signals import occasion_asked
from games.wording import LEVEL_NAMES

AUDIT = {
    "play.accepted": gettext_lazy("agreed to play at a distance:"),
    "play.called-off": gettext_lazy("called off a game at a distance:"),
    "play.cancelled": gettext_lazy("ended an invitation to"),
    "play.claimed": gettext_lazy("claimed on time a game of"),
    "play.drawn": gettext_lazy("agreed to a draw in"),
    "play.invited": gettext_lazy("proposed to play at a distance:"),
    "play.resigned": gettext_lazy("ended by resignation a game of"),
    "play.taken-back": gettext_lazy("agreed to a take-back in"),
}


def terms(play: Play) -> list[str]:
    """What a player agrees to by accepting."""
    answers = occasion_asked.send(Match, match=play.match) if play.match and play.match.scheduled else []
    lines = [_("It is played for %(event)s.") % {"event": words} for _listener, words in answers if words]
    if play.variant and play.variant != "standard":
        lines.append(_("The variant is %(variant)s.") % {"variant": play.variant})
    lines.append(_("It is not rated.") if play.why_unrated else _("It is rated."))
    if play.level:
        lines.append(_("The computer's level: %(level)s.") % {"level": LEVEL_NAMES[play.level]})
    limit = ngettext(
        "After %(days)d day without a move, the others may claim the game.",
        "After %(days)d days without a move, the others may claim the game.",
        play.days_a_move,
    )
    return [*lines, limit % {"days": play.days_a_move}]


def offer(play: Play) -> str:
    """The offer that is open, or that has been declined in this position."""
    if not play.is_going or not play.offer:
        return ""
    if play.declined_by:
        declined = {
            Play.Offer.TAKE_BACK: _("%(name)s has declined the take-back."),
            Play.Offer.DRAW: _("%(name)s has declined the draw."),
            Play.Offer.CALL_OFF: _("%(name)s wants to play on."),
        }
        return declined[Play.Offer(play.offer)] % {"name": play.numbered(play.declined_by)}
    offered = {
        Play.Offer.TAKE_BACK: _("%(name)s asks to take back their last move, with any that followed it."),
        Play.Offer.DRAW: _("%(name)s offers a draw."),
        Play.Offer.CALL_OFF: _("%(name)s asks to call the game off, without a result."),
    }
    return offered[Play.Offer(play.offer)] % {"name": play.numbered(play.offered_by)}


def ending(play: Play) -> str:
    """Nothing, if it was played to its end."""
    return play.ending.label([str(each) for each in play.seated]) if play.ending else ""


def outcome(play: Play, reader: Participant | None) -> str:
    """Who has won on the board. Nothing, where the ending says that nobody has."""
    ranks = play.record.replay.ranks if play.record and play.state == Play.State.FINISHED else None
    if not ranks or (play.ending and not play.ending.loser):
        return ""
    winners = [each for each, rank in zip(play.seated, ranks, strict=True) if rank == 1]
    if len(winners) == len(ranks):
        return _("It is a draw.")
    if reader in winners:
        return _("You win!") if len(winners) == 1 else _("You share first place.")
    if len(winners) == 1:
        return _("%(name)s wins.") % {"name": winners[0]}
    return _("%(names)s share first place.") % {"names": all_of(winners)}


def cancellation(play: Play) -> str:
    if not play.declined_by:
        return _("This invitation no longer stands.")
    is_host = play.declined_by == play.host
    said = _("%(name)s has cancelled the invitation.") if is_host else _("%(name)s has declined.")
    return said % {"name": play.numbered(play.declined_by)}
