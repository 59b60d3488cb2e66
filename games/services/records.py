"""Submitting and mending records. The replay runs first, outside any transaction."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from clubs import audit, changes, names
from clubs.access import Actor, Role, writing
from clubs.errors import Conflict, NotAllowed, Refusal
from clubs.models import Player
from clubs.services.players import find_player, players_called
from clubs.speech import in_a_row
from games import notation, wording
from games.engines import Setup
from games.loading import person
from games.models import Game, Match, Record, Report, Seat
from games.record_dates import read_date
from games.record_names import names_nobody, with_players
from games.results import Result
from games.services.catalogue import game_of, scoring_of
from games.services.changing import holding
from games.services.dating import possible_day
from games.services.lineups import Lineup
from games.services.matches import open_matches
from games.services.reports import report_result

# Two tables can share a deal and its first few moves, so only a longer game is known by its moves alone.
_MOVES_THAT_IDENTIFY = 10
_RECORDINGS_SEARCHED = 100
_OVER_A_LIMIT = (notation.TOO_LARGE, notation.TOO_MANY_MOVES, notation.TOO_DEEP)
_REFUSED_AT_ONCE = (*_OVER_A_LIMIT, "empty", "not-text", "several-records")


def submit_record(text: str, *, actor: Actor, match: Match | None = None, unrated: str = "") -> Record:
    """Keep a record with its verdict, for a match or as a casual one. A verified record is also a report."""
    actor.require(Role.PLAYER, match.club_id if match else None)
    text, verdict = _replayed(text, match)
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
    text, verdict = _replayed(text, record.match)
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


def results_on_offer(record: Record) -> Sequence[tuple[float, ...]]:
    """For a record that lacks nothing but the players' word on how it ended."""
    parsed = record.replay.record
    is_open = record.replay.status is notation.Status.INCOMPLETE and not record.in_recorder
    return parsed.engine.declared_results if parsed and is_open and any(parsed.legs) else ()


def accept_scores(
    record: Record, *, actor: Actor, revision: int | None = None, scores: Sequence[float] = ()
) -> None:
    """Write the `Result` tag: the engine's scores in a mismatch, or else one of `results_on_offer`."""
    actor.require(Role.PLAYER, record.club_id)
    if scores and tuple(scores) not in results_on_offer(record):
        raise Conflict("bad-result", _("This record cannot be given that result."))
    if not scores and record.replay.status is not notation.Status.MISMATCH:
        raise Conflict("no-mismatch", _("This record's scores are not in question."))
    mended = notation.replace_result(record.text, scores or record.replay.scores or ())
    if notation.verify(mended).status is not notation.Status.VERIFIED:
        raise Refusal("mend-by-hand", _("Change this record's Result tag by hand."))
    mend_record(record, mended, actor=actor, revision=record.revision if revision is None else revision)


def discard_record(record: Record, *, actor: Actor) -> None:
    with writing(actor, Role.PLAYER, record.club_id):
        require_mendable(record, actor)
        if not may_discard(record, actor):
            raise NotAllowed("not-yours", _("Only its author, or a scorer, can discard a record."))
        audit.log(actor, "record.discarded", record.match or actor.club)
        changes.note(changes.Change(record.club_id, "record.discarded", record))
        record.delete()


def heading_for(match: Match) -> str:
    """The tags that a record of this match needs, for someone who is about to type its moves."""
    names = [str(seat) for seat in match.seats.all()]
    if not (engine := match.game.engine_for(len(names))):
        return ""
    deal = dict.fromkeys(engine.deal_tags, "") | match.deal
    variant = match.variant if match.variant in engine.variants else engine.variants[0]
    setup = Setup(variant, len(names), deal, engine.editions[-1])
    return notation.write_record(engine, setup, names, [[]])


def may_discard(record: Record, actor: Actor) -> bool:
    return actor.is_scorer or record.player_id == (actor.player and actor.player.pk)


def may_mend(record: Record, actor: Actor) -> bool:
    if record.verdict == Record.Verdict.VERIFIED or record.is_on_screen:
        return False
    if actor.is_scorer or not actor.player:
        return actor.is_scorer
    is_author = not record.match and record.player_id == actor.player.pk
    return is_author or actor.player.pk in players_of(record)


def players_of(record: Record) -> list[str | None]:
    """The ids of its match's players or, for a casual record, of those whom it names. None is a guest."""
    if record.match_id:
        return list(Seat.objects.filter(match=record.match_id).values_list("player", flat=True))
    named = parsed.players if (parsed := record.heading) else ()
    found = (find_player(record.club, name) for name in named)
    return [player.pk if player else None for player in found]


def recordings_of(player: Player) -> list[Record]:
    """The player's games that are in the recorder, latest first, whoever's phone began them."""
    going = Record.objects.filter(club=player.club_id, in_recorder=True).reverse()
    seated = Exists(Seat.objects.filter(match=OuterRef("match"), player=player))
    in_play = Q(seated, interrupted=False, match__on_screen=False) & ~Q(match__state=Match.State.VOID)
    found = list(going.filter(Q(match=None) | in_play)[:_RECORDINGS_SEARCHED])
    if all(record.match_id for record in found):
        return found
    rows = Player.all_objects.filter(Q(pk=player.pk) | Q(merged_into=player))
    called = {names.key(str(row)) for row in rows}
    return [
        record
        for record in found
        if record.match_id or (record.heading and called.intersection(map(names.key, record.heading.players)))
    ]


def require_mendable(record: Record, actor: Actor) -> None:
    try:
        record.refresh_from_db()
    except Record.DoesNotExist:
        raise Conflict("record-gone", _("This record has been discarded.")) from None
    if record.verdict == Record.Verdict.VERIFIED:
        raise Conflict("record-verified", _("A verified record cannot be changed. Submit another instead."))
    wording.refuse("on-screen" if record.is_on_screen else "")
    if not may_mend(record, actor):
        raise NotAllowed("not-seated", _("Only this match's players, or a scorer, can do that."))


def knows_its_players(match: Match | None) -> bool:
    """Whether bare moves are enough, because the match says who had which seat."""
    return bool(match and all(seat.number for seat in match.seats.all()))


def _replayed(text: str, match: Match | None) -> tuple[str, notation.Verdict]:
    """The text to keep, and its verdict. Moves that name no one get the names of their table."""
    verdict = notation.verify(text)
    if verdict.error and verdict.error.code in _REFUSED_AT_ONCE:
        raise Refusal(verdict.error.code, verdict.error.message)
    engine = match.engine if match and (names_nobody(verdict) or not verdict.tags) else None
    if match and engine and engine.record_format == verdict.format and knows_its_players(match):
        headed = notation.verify(with_players(text, [str(seat) for seat in match.seats.all()]))
        if headed.record and not headed.record.tag("Date"):
            headed = notation.verify(headed.record.with_tags(headed.text, {"Date": f"{match.date:%Y.%m.%d}"}))
        if headed.record:
            return headed.text, headed
    return text, verdict


def save_verdict(record: Record, verdict: notation.Verdict, actor: Actor) -> None:
    """Call this inside `writing`."""
    record.set_verdict(verdict)
    record.in_recorder = record.interrupted = False
    if record.match:
        with holding(record.match, actor, Role.PLAYER) as loaded:
            # A void match takes no result, but its record may still be mended.
            if (refusal := loaded.state.why_not_report(person(actor))) != "void":
                wording.refuse(refusal)
            if verdict.record:
                refuse_another_table(verdict.record, record.match)
    _refuse_repeat(record)
    record.save()
    record.moves.all().delete()
    if verdict.status is notation.Status.VERIFIED:
        assert verdict.record
        record.match = record.match or _casual_match(verdict.record, record.unrated, actor)
        record.save(update_fields=["match"])
        day = possible_day(record.match, read_date(verdict.record.tag("Date")), actor)
        report_verified(record, actor, day=day)


def report_verified(record: Record, actor: Actor, *, day: date | None) -> None:
    """Report a verified record's result for its match."""
    verdict, match = record.replay, record.match
    assert verdict.record
    assert match
    in_order, players = results_of(verdict, match.game), _players_by_seat(verdict.record, match)
    results = [in_order[player] for player in players]
    # An engine ranks each player. Sides are ranked by their members' scores, but one that concedes is last.
    if sides := set(match.seats.exclude(side=None).values_list("side", flat=True)):
        loser = verdict.record.concession.player - 1 if verdict.record.concession else None
        results = [in_order[each]._replace(rank=len(sides) if each == loser else None) for each in players]
    report_result(match, results, actor=actor, record=record, day=day)


def results_of(verdict: notation.Verdict, game: Game) -> list[Result]:
    """Of a verified record, in the order of its players. A game that is scored otherwise takes the places."""
    assert verdict.record
    assert verdict.ranks
    assert verdict.scores
    if game.scoring != scoring_of(verdict.record.engine):
        return [Result(rank) for rank in verdict.ranks]
    return [
        Result(rank, Decimal(str(score))) for rank, score in zip(verdict.ranks, verdict.scores, strict=True)
    ]


def refuse_another_table(parsed: notation.Record, match: Match) -> None:
    if parsed.engine.slug != match.game.engine_slug:
        raise _differs("other-game", _("game"), parsed.engine.name, match.game)
    # A club's own variant, such as blitz, means nothing to the engine.
    is_known = parsed.engine.is_strict or match.variant in parsed.engine.variants
    if match.variant and is_known and parsed.variant != match.variant:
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
        raise _differs("other-players", what, in_a_row(parsed.players), in_a_row(seats))
    return [found[seat] for seat in seats]


def _differs(code: str, what: str, written: object, expected: object) -> Refusal:
    message = _("The record's %(what)s: %(written)s. This table's: %(expected)s.")
    return Refusal(code, message % {"what": what, "written": written, "expected": expected})


def _is_called(player: Player | None, name: str) -> bool:
    """A guest, or someone since erased, goes by any name."""
    if not player or player.erased:
        return True
    if names.key(name) == player.name_key:
        return True
    return find_player(player.club, name) == player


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
    if found := next((each for each in earlier if not _is_another_game(each, record)), None):
        message = _("This record was already submitted, by %(author)s on %(day)s.")
        day = found.created_at.astimezone(record.club.zone).date()
        raise Conflict("already-submitted", message % {"author": found.author, "day": day})


def _is_another_game(earlier: Record, record: Record) -> bool:
    """Where a game may stop at any move, well-known lines are played again and again, move for move."""
    parsed = record.replay.record
    if not (parsed and parsed.engine.declared_results and earlier.match and record.scores):
        return False
    if earlier.match == record.match:
        return bool(earlier.scores != record.scores)  # which is how a wrong result is put right
    if record.match and record.match.scheduled:
        return True
    day = record.match.date if record.match else read_date(parsed.tag("Date"))
    return set(players_of(earlier)) != set(players_of(record)) or day not in (None, earlier.match.date)


def _casual_match(parsed: notation.Record, unrated: str, actor: Actor) -> Match:
    lineup = Lineup(players_called(parsed.players, actor=actor, add_new=actor.is_scorer))
    game = game_of(parsed.engine, actor.club)
    day = read_date(parsed.tag("Date"))
    is_plain = not parsed.engine.is_strict and parsed.variant == parsed.engine.variants[0]
    variant = "" if is_plain else parsed.variant
    return open_matches(game, [lineup], actor=actor, variant=variant, day=day, unrated=unrated)[0]
