"""Sentences about a play, which its page and its notices share."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.models import Match, Play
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


def cancellation(play: Play) -> str:
    if not play.declined_by:
        return _("This invitation no longer stands.")
    is_host = play.declined_by == play.host
    said = _("%(name)s has cancelled the invitation.") if is_host else _("%(name)s has declined.")
    return said % {"name": play.numbered(play.declined_by)}
