"""A match's card: its state as one person sees it, with what they may do. `games/_card.html` draws it."""

from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse
from django.utils.translation import gettext as _

from clubs.access import Actor
from clubs.speech import in_a_row
from games import wording
from games.endings import ending_of
from games.loading import LoadedMatch, person
from games.models import Match, Objection, Report
from games.placings import Placing, goes_against_scores, placings
from games.result_forms import ResultForm
from games.results import UNORDERED, Result
from games.state import OPEN, MatchState
from games.sums import wrong_sum


@dataclass
class ShownResult:
    """What counts, or what someone claims."""

    lines: list[Placing]
    report: Report | None
    remark: str = ""
    about_sum: str = ""  # how its scores miss the required sum
    may_confirm: bool = False
    may_withdraw: bool = False
    may_object: bool = False

    @property
    def has_unknown_places(self) -> bool:
        return any(line.outcome == UNORDERED for line in self.lines)


@dataclass
class Card:
    loaded: LoadedMatch
    actor: Actor
    stamp: str = ""  # none where the page around it follows the match
    next: str = ""  # where to go after a write, in place of drawing the card again
    typed: ResultForm | None = None  # a form that was refused
    problem: str = ""  # why a button was refused

    @property
    def match(self) -> Match:
        return self.loaded.match

    @cached_property
    def address(self) -> str:
        return reverse("games:card", args=[self.actor.club.slug, self.match.pk])

    @cached_property
    def state(self) -> MatchState:
        return self.loaded.state

    @cached_property
    def may_report(self) -> bool:
        return not self.state.why_not_report(person(self.actor))

    @cached_property
    def form(self) -> ResultForm:
        return self.typed or ResultForm(loaded=self.loaded, actor=self.actor)

    @property
    def may_record(self) -> bool:
        proven = self.match.verified or any(claim.from_record for claim in self.state.claims)
        is_free = self.may_report and not proven and not self.is_on_screen
        return is_free and bool(self.match.game.engine_for(len(self.loaded.seats)))

    @property
    def is_on_screen(self) -> bool:
        return self.match.on_screen and self.state.phase == OPEN

    @property
    def may_go_on_screen(self) -> bool:
        is_seated = self.actor.player and self.actor.player.pk in self.state.players
        return bool(is_seated) and self.match.scheduled and self.state.phase == OPEN and self.may_record

    @cached_property
    def result(self) -> ShownResult | None:
        """Of a match without a result or a report, this shows who plays, to those who have no form."""
        if not self.state.result and (self.state.claims or self.may_report):
            return None
        shown = self._shown([seat.result for seat in self.loaded.seats], self.loaded.counted)
        wrong = self.state.result and wrong_sum(self.state.result, self.state.sides, self.match.required_sum)
        if wrong and not wrong.missing:
            shown.about_sum = wording.about_sum(wrong)
        shown.may_object = self._may_object and not self.actor.is_scorer
        shown.may_confirm = self.may_report and self.actor.is_scorer and self.state.disputed
        return shown

    @cached_property
    def claims(self) -> list[ShownResult]:
        who, claims = person(self.actor), []
        for report, claim in zip(self.loaded.pending, self.state.claims, strict=True):
            shown = self._shown(list(claim.results), report)
            if wrong := self.state.wrong_sum(claim.results if self.state.disputed else self.state.fullest):
                shown.about_sum = wording.about_sum(wrong)
            shown.may_confirm = not self.state.why_not_confirm(who, claim)
            shown.may_withdraw = not self.state.why_not_withdraw(who, claim.author)
            shown.may_object = self._may_object and not self.actor.is_scorer and not shown.may_withdraw
            claims.append(shown)
        return claims

    @property
    def asks_to_confirm(self) -> bool:
        return any(claim.may_confirm for claim in self.claims)

    @property
    def has_reported(self) -> bool:
        return any(report.is_by(self.actor) for report in self.loaded.pending)

    @property
    def needs_a_scorer(self) -> bool:
        """Whether no player could confirm a report, as when the opponents are guests."""
        others = [person(self.actor)._replace(player=player) for player in self.state.players]
        return all(
            self.state.why_not_confirm(other, claim) for other in others for claim in self.state.claims
        )

    @property
    def objections(self) -> list[tuple[Objection, bool]]:
        """Each with whether the reader may end it. What they say is for the table and the desk."""
        who = person(self.actor)
        return [
            (objection, not self.state.why_not_withdraw(who, objection.player_id))
            for objection in (self.loaded.objections if self.may_report else [])
        ]

    @cached_property
    def _may_object(self) -> bool:
        return self.may_report and not any(each.is_by(self.actor) for each in self.loaded.objections)

    def _shown(self, results: list[Result], report: Report | None) -> ShownResult:
        lines = placings(self.loaded.seats, results, together=self.match.is_cooperative)
        is_odd = goes_against_scores(lines, self.match.game.scoring)
        is_level = len({line.score for line in lines}) < len({line.place for line in lines})
        remark = _resignations(report) if is_odd or is_level else ""
        if is_odd and not remark:
            remark = _("The places were given as they stand, against the scores.")
        return ShownResult(lines, report, remark)


def _resignations(report: Report | None) -> str:
    verdict = report.record.replay if report and report.record else None
    if verdict and verdict.record:
        resigned = [verdict.record.players[state.resigned - 1] for state in verdict.states if state.resigned]
        if resigned:
            return _("%(names)s resigned, so the scores do not decide.") % {"names": in_a_row(resigned)}
        if verdict.record.concession and (ending := ending_of(verdict)):
            return ending.label(verdict.record.players)
    return ""
