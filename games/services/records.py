"""Submitting and mending records. The replay runs first, outside any transaction."""

import re
from contextlib import suppress
from datetime import date
from decimal import Decimal

from django.db.models import Q
from django.utils.translation import gettext as _

from clubs import audit, names
from clubs.access import Actor, Role, writing
from clubs.errors import Conflict, NotAllowed, Refusal
from clubs.models import Player
from clubs.services.players import find_player, players_called
from games import notation
from games.engines import Setup
from games.models import Match, Record, Report, Seat
from games.results import Result
from games.services.catalogue import game_of
from games.services.matches import Lineup, changing, open_matches, require_seat
from games.services.reports import report_result

# Two tables can share a deal and its first few moves, so only a longer game is known by its moves alone.
_MOVES_THAT_IDENTIFY = 10
_RESULT_TAG = re.compile(r"\[\s*result(?![\w-])[^\]]*\]", re.IGNORECASE)
_REFUSED_AT_ONCE = (notation.TOO_LARGE, notation.TOO_MANY_MOVES, "empty", "not-text", "several-records")


def submit_record(text: str, *, actor: Actor, match: Match | None = None, unrated: str = "") -> Record:
    """Keep a record with its verdict, for a match or as a casual one. A verified record is also a report."""
    actor.require(Role.PLAYER, match.club_id if match else None)
    verdict = _replayed(text)
    record = Record(
        club=actor.club, match=match, text=text, unrated=unrated, player=actor.player, user=actor.user
    )
    with writing(actor, Role.PLAYER):
        save_verdict(record, verdict, actor)
        audit.log(actor, "record.submitted", record, after={"verdict": record.verdict})
    return record


def mend_record(record: Record, text: str, *, actor: Actor, revision: int | None = None) -> None:
    """Replace an unverified record's text. With `revision`, only if nobody has changed it since."""
    actor.require(Role.PLAYER, record.club_id)
    verdict = _replayed(text)
    with writing(actor, Role.PLAYER):
        require_mendable(record, actor)
        if revision not in (None, record.revision):
            raise Conflict(
                "record-changed", _("Someone else has just changed this record. Look at it again.")
            )
        before = {"verdict": record.verdict}
        record.first_text = record.first_text or record.text
        record.text = text
        record.revision += 1
        save_verdict(record, verdict, actor)
        audit.log(actor, "record.mended", record, before=before, after={"verdict": record.verdict})


def accept_suggestion(
    record: Record, leg: int, move: int, text: str, *, actor: Actor, revision: int | None = None
) -> None:
    """Write `text` in place of one move, as a `notation.Suggestion` proposes."""
    actor.require(Role.PLAYER, record.club_id)
    try:
        mended = notation.replace_move(record.text, leg, move, text)
    except ValueError as error:
        raise Refusal("bad-suggestion", str(error)) from error
    mend_record(record, mended, actor=actor, revision=record.revision if revision is None else revision)


def accept_scores(record: Record, *, actor: Actor, revision: int | None = None) -> None:
    """Mend a mismatch by writing the engine's scores in its `Result` tag."""
    actor.require(Role.PLAYER, record.club_id)
    if record.replay.status is not notation.Status.MISMATCH:
        raise Conflict("no-mismatch", _("This record's scores are not in question."))
    scores = " ".join(map(str, record.replay.scores or ()))
    mended = _RESULT_TAG.sub(f'[Result "{scores}"]', record.text, count=1)
    if notation.verify(mended).status is not notation.Status.VERIFIED:
        raise Refusal("mend-by-hand", _("Change this record's Result tag by hand."))
    mend_record(record, mended, actor=actor, revision=record.revision if revision is None else revision)


def discard_record(record: Record, *, actor: Actor) -> None:
    with writing(actor, Role.PLAYER, record.club_id):
        require_mendable(record, actor)
        if not may_discard(record, actor):
            raise NotAllowed("not-yours", _("Only its author, or a scorer, can discard a record."))
        audit.log(actor, "record.discarded", record.match or actor.club)
        record.delete()


def heading_for(match: Match) -> str:
    """The tags that a record of this match needs, for someone who is about to type its moves."""
    names = [str(seat) for seat in match.seats.all()]
    if not (engine := match.game.engine) or len(names) not in engine.player_counts:
        return ""
    deal = dict.fromkeys(engine.deal_tags, "") | match.deal
    setup = Setup(match.variant or engine.variants[0], len(names), deal, engine.editions[-1])
    return notation.write_record(engine, setup, names, [[]])


def may_discard(record: Record, actor: Actor) -> bool:
    return actor.is_scorer or record.player_id == (actor.player and actor.player.pk)


def may_mend(record: Record, actor: Actor) -> bool:
    if record.verdict == Record.Verdict.VERIFIED:
        return False
    if actor.is_scorer or not actor.player:
        return actor.is_scorer
    if record.match:
        return record.match.seats.filter(player=actor.player).exists()
    named = record.replay.record.players if record.replay.record else ()
    return record.player == actor.player or any(
        find_player(actor.club, name) == actor.player for name in named
    )


def require_mendable(record: Record, actor: Actor) -> None:
    try:
        record.refresh_from_db()
    except Record.DoesNotExist:
        raise Conflict("record-gone", _("This record has been discarded.")) from None
    if record.verdict == Record.Verdict.VERIFIED:
        raise Conflict("record-verified", _("A verified record cannot be changed. Submit another instead."))
    if not may_mend(record, actor):
        raise NotAllowed("not-seated", _("Only this match's players, or a scorer, can do that."))


def _replayed(text: str) -> notation.Verdict:
    verdict = notation.verify(text)
    if verdict.error and verdict.error.code in _REFUSED_AT_ONCE:
        raise Refusal(verdict.error.code, verdict.error.message)
    return verdict


def save_verdict(record: Record, verdict: notation.Verdict, actor: Actor) -> None:
    """Call this inside `writing`."""
    record.set_verdict(verdict)
    record.in_recorder = False
    if record.match:
        with changing(record.match, actor, Role.PLAYER):
            require_seat(record.match, actor)
            if verdict.record:
                refuse_another_table(verdict.record, record.match)
    _refuse_repeat(record)
    record.save()
    if verdict.status is notation.Status.VERIFIED:
        assert verdict.record
        assert verdict.ranks
        assert verdict.scores
        record.match = record.match or _casual_match(verdict.record, record.unrated, actor)
        record.save(update_fields=["match"])
        results = [
            Result(verdict.ranks[player], Decimal(verdict.scores[player]))
            for player in _players_by_seat(verdict.record, record.match)
        ]
        report_result(record.match, results, actor=actor, record=record)


def refuse_another_table(parsed: notation.Record, match: Match) -> None:
    if parsed.engine.slug != match.game.engine_slug:
        raise _differs("other-game", _("game"), parsed.engine.name, match.game)
    if match.variant and parsed.variant != match.variant:
        raise _differs("other-variant", _("variant"), parsed.variant, match.variant)
    _players_by_seat(parsed, match)
    for tag, dealt in match.deal.items():
        if parsed.deal.get(tag) != dealt:
            raise _differs("other-deal", tag, parsed.deal.get(tag), dealt)


def _players_by_seat(parsed: notation.Record, match: Match) -> list[int]:
    """Each seat's index among the record's players. Where the order of play is not known, any will do."""
    seats = list(match.seats.select_related("player"))
    found: dict[Seat, int] = {}
    for seat in sorted(seats, key=lambda seat: not seat.player or seat.player.erased):
        for index, name in enumerate(parsed.players):
            fits = index not in found.values() and (seat.number is None or index == seat.position)
            if fits and _is_called(seat.player, name):
                found[seat] = index
                break
    if not len(found) == len(seats) == len(parsed.players):
        what = _("players, in order of play") if seats[0].number else _("players")
        raise _differs("other-players", what, ", ".join(parsed.players), ", ".join(map(str, seats)))
    return [found[seat] for seat in seats]


def _differs(code: str, what: str, written: object, expected: object) -> Refusal:
    message = _("The record's %(what)s: %(written)s. This table's: %(expected)s.")
    return Refusal(code, message % {"what": what, "written": written, "expected": expected})


def _is_called(player: Player | None, name: str) -> bool:
    """A guest, or someone since erased, goes by any name."""
    if not player or player.erased:
        return True
    return names.key(name) == player.name_key or find_player(player.club, name) == player


def _refuse_repeat(record: Record) -> None:
    parsed = record.replay.record
    same = Q(text=record.text, fingerprint=record.fingerprint, match=record.match)
    if record.verdict == Record.Verdict.VERIFIED and parsed:
        if sum(map(len, parsed.legs)) >= _MOVES_THAT_IDENTIFY:
            same = Q(fingerprint=record.fingerprint, verdict=record.verdict)
        elif not record.match:
            same = Q(text=record.text, fingerprint=record.fingerprint)
    earlier = record.club.records.filter(same).exclude(pk=record.pk).exclude(match__state=Match.State.VOID)
    earlier = earlier.exclude(report__state=Report.State.WITHDRAWN)
    if record.verdict == Record.Verdict.VERIFIED:
        earlier = earlier.exclude(match=None)  # its table was taken back
    if found := earlier.first():
        message = _("This record was already submitted, by %(author)s on %(day)s.")
        day = found.created_at.astimezone(record.club.zone).date()
        raise Conflict("already-submitted", message % {"author": found.author, "day": day})


def _casual_match(parsed: notation.Record, unrated: str, actor: Actor) -> Match:
    lineup = Lineup(players_called(parsed.players, actor=actor, add_new=actor.is_scorer))
    game = game_of(parsed.engine, actor.club)
    return open_matches(
        game, [lineup], actor=actor, variant=parsed.variant, day=_date_of(parsed), unrated=unrated
    )[0]


def _date_of(parsed: notation.Record) -> date | None:
    """The `Date` tag is free text, so only a date that starts with its year is taken from it."""
    if written := re.fullmatch(r"([0-9]{4})[-./]([0-9]{1,2})[-./]([0-9]{1,2})", parsed.tag("Date").strip()):
        with suppress(ValueError):
            return date(*map(int, written.groups()))
    return None
