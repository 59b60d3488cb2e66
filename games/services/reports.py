"""How a match gets its result: someone reports, and a tablemate or a scorer confirms."""

from collections.abc import Iterable, Sequence
from datetime import date

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import Actor, Role, writing
from clubs.errors import Conflict, NotAllowed, Refusal
from games.models import Game, Match, Record, Report, Seat
from games.results import Result, agree, ranked, results_as_json
from games.services.matches import Lineup, changing, open_matches, require_seat


def report_result(
    match: Match, entered: Sequence[Result], *, actor: Actor, reason: str = "", record: Record | None = None
) -> Report:
    """Report one result for each seat, by position.

    A scorer's report counts at once, and corrects any earlier result; `reason` is theirs to give. A player's
    counts if it agrees with a tablemate's, or if one report is enough. A conflict waits for a scorer.
    """
    with changing(match, actor, Role.PLAYER):
        require_seat(match, actor)
        _refuse_void(match)
        results = _checked(entered, match)
        report = Report(
            match=match, claim=results_as_json(results), record=record, player=actor.player, user=actor.user
        )
        if actor.is_scorer:
            match.note = reason or match.note
            _accept(report, actor)
        else:
            _file(report, actor)
        _settle_state(match)
    return report


def report_casual(
    game: Game,
    lineup: Lineup,
    entered: Sequence[Result],
    *,
    actor: Actor,
    variant: str = "",
    day: date | None = None,
    unrated: str = "",
) -> Report:
    with writing(actor, Role.PLAYER):
        [match] = open_matches(game, [lineup], actor=actor, variant=variant, day=day, unrated=unrated)
        return report_result(match, entered, actor=actor)


def confirm_report(report: Report, *, actor: Actor) -> None:
    """Confirming twice changes nothing."""
    match = report.match
    with changing(match, actor, Role.PLAYER):
        require_seat(match, actor)
        _refuse_void(match)
        report.refresh_from_db(fields=["state"])
        if report.state == Report.State.CONFIRMED:
            return
        if not report.is_standing:
            raise Conflict("report-gone", _("That report has been withdrawn or replaced."))
        if not actor.is_scorer:
            if report.player == actor.player:
                raise NotAllowed("own-report", _("A tablemate or a scorer must confirm your report."))
            if match.disputed:
                raise Conflict("disputed", _("This match is disputed, so a scorer decides it."))
        _accept(report, actor)
        _settle_state(match)


def dispute_report(report: Report, objection: str = "", *, actor: Actor) -> None:
    """Send the match to the scorers. A result that already counts goes on counting until they decide."""
    match = report.match
    with changing(match, actor, Role.PLAYER):
        require_seat(match, actor)
        _refuse_void(match)
        report.refresh_from_db(fields=["state"])
        if not report.is_standing and report.state != Report.State.CONFIRMED:
            raise Conflict("report-gone", _("That report has been withdrawn or replaced."))
        report.state, report.was_disputed, report.objection = Report.State.DISPUTED, True, objection
        report.save()
        audit.log(actor, "report.disputed", match)
        _settle_state(match)


def withdraw_report(report: Report, *, actor: Actor) -> None:
    """A casual match that is left without a report becomes void."""
    match = report.match
    with changing(match, actor, Role.PLAYER):
        report.refresh_from_db(fields=["state", "player"])
        if not actor.is_scorer and report.player != actor.player:
            raise NotAllowed("not-yours", _("Only its author, or a scorer, can withdraw a report."))
        if report.state == Report.State.WITHDRAWN:
            return
        if not report.is_standing or (match.is_confirmed and agree(report.results, _results_of(match))):
            raise Conflict("report-settled", _("That report is settled. A scorer can correct the result."))
        report.state = Report.State.WITHDRAWN
        report.save()
        audit.log(actor, "report.withdrawn", match)
        _settle_state(match)


def _file(report: Report, actor: Actor) -> None:
    match = report.match
    if match.is_confirmed and agree(report.results, _results_of(match)):
        if report.record and not match.verified and not match.disputed:
            _accept(report, actor)
        else:
            report.state = Report.State.SUPERSEDED
            report.save()
        return
    replaceable = [Report.State.PENDING] if match.is_confirmed else Report.STANDING
    match.reports.filter(player=actor.player, state__in=replaceable).update(state=Report.State.WITHDRAWN)
    others = list(match.reports.filter(state__in=Report.STANDING))
    report.save()
    audit.log(actor, "report.filed", match, after={"result": _described(match.seats.all(), report.results)})
    if match.is_confirmed or any(other.state == Report.State.DISPUTED for other in others):
        return
    if others and all(agree(report.results, other.results) for other in others):
        _accept(max([*others, report], key=_detail), actor)
        report.refresh_from_db(fields=["state"])
    elif match.one_report_enough and not others and not match.reports.filter(was_disputed=True).exists():
        _accept(report, actor)


def _detail(report: Report) -> tuple[bool, int]:
    return bool(report.record_id), sum(result.score is not None for result in report.results)


def _accept(report: Report, actor: Actor) -> None:
    match = report.match
    seats = list(match.seats.all())
    old = [Result(seat.rank, seat.score) for seat in seats]
    after = {"result": _described(seats, report.results)}
    if match.is_confirmed:
        audit.log(actor, "match.corrected", match, before={"result": _described(seats, old)}, after=after)
    else:
        audit.log(actor, "match.confirmed", match, after=after)
    if match.verified and not report.record and report.results == old:
        # Typing the same result again does not cost a match its record.
        source = match.reports.filter(state__in=[Report.State.CONFIRMED, Report.State.DISPUTED]).exclude(
            record=None
        )
        if kept := next((earlier for earlier in source if earlier.results == old), None):
            report.state = Report.State.SUPERSEDED
            report.save()
            report = kept
    match.reports.filter(state__in=[*Report.STANDING, Report.State.CONFIRMED]).update(
        state=Report.State.SUPERSEDED
    )
    report.state = Report.State.CONFIRMED
    report.save()
    for seat, result in zip(seats, report.results, strict=True):
        seat.rank, seat.score = result
    Seat.objects.bulk_update(seats, ["rank", "score"])
    match.state, match.verified = Match.State.CONFIRMED, bool(report.record_id)


def _settle_state(match: Match) -> None:
    standing = list(match.reports.filter(state__in=Report.STANDING))
    match.disputed = any(report.state == Report.State.DISPUTED for report in standing) or (
        len(standing) + match.is_confirmed > 1
    )
    if not match.is_confirmed:
        idle = Match.State.OPEN if match.scheduled else Match.State.VOID
        match.state = Match.State.REPORTED if standing else idle
    match.save()


def _checked(entered: Sequence[Result], match: Match) -> list[Result]:
    if len(entered) != (seats := match.seats.count()):
        message = _("This match has %(seats)d seats, and the result has %(count)d.")
        raise Refusal("bad-seats", message % {"seats": seats, "count": len(entered)})
    for result in entered:
        try:
            Seat._meta.get_field("score").run_validators(result.score)
        except ValidationError as error:
            raise Refusal(
                "bad-score", _("Score %(score)s: ") % {"score": result.score} + error.messages[0]
            ) from error
    if match.unrated == Match.Unrated.COOPERATIVE and not any(result.rank for result in entered):
        entered = [Result(1, result.score) for result in entered]
    return ranked(entered, match.game.scoring)


def _refuse_void(match: Match) -> None:
    if match.state == Match.State.VOID:
        raise Conflict("void", _("This match is void. An organiser can restore it."))


def _results_of(match: Match) -> list[Result]:
    return [Result(*row) for row in match.seats.values_list("rank", "score")]


def _described(seats: Iterable[Seat], results: Sequence[Result]) -> list[str]:
    return [
        f"{rank or '–'}. {seat.player_id or '?'}" + (f" ({score})" if score else "")
        for seat, (rank, score) in zip(seats, results_as_json(results), strict=True)
    ]
