"""Words for the codes of `games.computer`, `games.results`, `games.state`, `games.sums` and the audit log."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from clubs.errors import Conflict, NotAllowed, Refusal
from clubs.speech import with_decimal_mark
from games.computer import Level
from games.results import ImpossibleResult, score_text
from games.sums import WrongSum

_IMPOSSIBLE = {
    "bad-place": _("Places run from 1 to %(last)d here."),
    "missing-score": _("A score is missing. Give every score, or give the places."),
    "no-places": _("Scores do not decide this game. Give the places, or the winner."),
    "no-result": _("Give the scores, the places, or at least the winner."),
    "not-one-side": _("Only a cooperative or solo match is won or lost as a whole. Give the winner."),
    "split-side": _("Those who play on one side share a place."),
}
_NOT_ALLOWED = {
    "not-seated": _("Only this match's players, or a scorer, can do that."),
    "not-yours": _("Only its author, or a scorer, can withdraw that."),
    "own-report": _("A tablemate or a scorer must confirm your report."),
    "own-side": _("Someone from another side, or a scorer, must confirm your side's report."),
}
_NOT_NOW = {
    "disputed": _("This match is disputed, so a scorer decides it."),
    "on-screen": _("This match is played on the screen. Each moves there, and the result counts by itself."),
    "void": _("This match is void. An organiser can restore it."),
    "wrong-sum": _("These scores do not add up as they must. Report the right ones, or ask a scorer."),
}

LEVEL_NAMES = {
    Level.EASY.value: pgettext_lazy("the computer's level", "Easy"),
    Level.MEDIUM.value: pgettext_lazy("the computer's level", "Medium"),
    Level.HARD.value: pgettext_lazy("the computer's level", "Hard"),
}

AUDIT = {
    "game.added": _("added the game"),
    "game.edited": _("changed the game"),
    "match.confirmed": _("confirmed the result of"),
    "match.corrected": _("corrected the result of"),
    "match.edited": _("changed the match"),
    "match.restored": _("restored"),
    "match.sum_accepted": _("accepted another sum of scores in"),
    "match.upheld": _("upheld the result of"),
    "match.voided": _("voided"),
    "objection.withdrawn": _("withdrew an objection on"),
    "record.discarded": _("discarded a record"),
    "record.mended": _("mended"),
    "record.started": _("started"),
    "record.submitted": _("submitted"),
    "report.disputed": _("disputed a report on"),
    "report.filed": _("reported on"),
    "report.withdrawn": _("withdrew a report on"),
}
AUDIT_WITHOUT_SUBJECT = {
    "record.mended": _("mended a record"),
    "record.started": _("started a record"),
    "record.submitted": _("submitted a record"),
}


def refuse(code: str) -> None:
    """Raise the refusal that a `MatchState` gave, if it gave one."""
    if code in _NOT_ALLOWED:
        raise NotAllowed(code, _NOT_ALLOWED[code])
    if code:
        raise Conflict(code, _NOT_NOW[code])


def impossible(error: ImpossibleResult) -> Refusal:
    code = "no-result" if error.code == "no-places" else error.code  # the API has one code for both
    return Refusal(code, _IMPOSSIBLE[error.code] % error.details)


def about_sum(wrong: WrongSum) -> str:
    left = wrong.required - wrong.total
    if wrong.missing and not wrong.total:
        sentence = _("Every score is needed, and they must add up to %(required)s.")
    elif wrong.missing:
        sentence = _("Every score is needed: %(total)s so far, which leaves %(left)s of %(required)s.")
    elif left > 0:
        sentence = _("%(difference)s too few: the scores add up to %(total)s, not %(required)s.")
    else:
        sentence = _("%(difference)s too many: the scores add up to %(total)s, not %(required)s.")
    figures = {"required": wrong.required, "total": wrong.total, "left": left, "difference": abs(left)}
    return sentence % {name: with_decimal_mark(score_text(figure)) for name, figure in figures.items()}


def refuse_sum(wrong: WrongSum | None) -> None:
    if wrong:
        raise Refusal("wrong-sum", about_sum(wrong))
