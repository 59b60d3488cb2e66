"""Making, editing and voiding matches. Their results come from `reports`."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from django.db.models import F
from django.utils.translation import gettext as _

from clubs import changes
from clubs.access import Actor, Role, writing
from clubs.errors import Conflict, NotAllowed, Refusal
from clubs.models import Club, Player
from games import wording
from games.models import Game, Match, Seat
from games.results import LOST, WON, grouped, numbered
from games.services import counting
from games.services.catalogue import checked_role, checked_variant, remember_roles
from games.services.changing import MatchWrite, changing
from games.services.lineups import Lineup, check_lineups, follow_labels, save_seats


def take_sequences(club: Club, count: int) -> range:
    """Call this inside `writing`."""
    clubs = Club.objects.filter(pk=club.pk)
    clubs.update(last_sequence=F("last_sequence") + count)
    club.last_sequence = clubs.values_list("last_sequence", flat=True).get()
    return range(club.last_sequence - count + 1, club.last_sequence + 1)


def open_matches(
    game: Game,
    lineups: Sequence[Lineup],
    *,
    actor: Actor,
    variant: str = "",
    day: date | None = None,
    unrated: str = "",
    scheduled: bool = False,
    one_report_enough: bool = False,
) -> list[Match]:
    """A match without a result for each lineup, in this order. A player can open only their own."""
    with writing(actor, Role.PLAYER, game.club_id):
        check_lineups(game, lineups, actor)
        shared = {
            "club": actor.club,
            "game": game,
            "variant": checked_variant(game, variant),
            "date": _checked_date(day, actor.club) if day and not scheduled else day or actor.club.today(),
            "scheduled": scheduled,
            "one_report_enough": one_report_enough,
        }
        matches = Match.objects.bulk_create(
            Match(
                sequence=sequence,
                deal=dict(lineup.deal),
                unrated=_why_unrated(lineup.why_unrated(game), unrated),
                **shared,
            )
            for lineup, sequence in zip(lineups, take_sequences(actor.club, len(lineups)), strict=True)
        )
        Seat.objects.bulk_create(
            seat for match, lineup in zip(matches, lineups, strict=True) for seat in lineup.seats(match)
        )
    return matches


def require_sums(club_id: str, sums: Mapping[str, Decimal | None]) -> None:
    """What these matches' scores must add up to from now on, by their ids. Call this inside `writing`."""
    stored = Match.objects.filter(club=club_id, pk__in=sums).values_list("pk", "required_sum")
    changed = [pk for pk, required in stored if required != sums[pk]]
    for required in {sums[pk] for pk in changed}:
        Match.objects.filter(pk__in=[pk for pk in changed if sums[pk] == required]).update(
            required_sum=required
        )
    changes.raise_versions(club_id, changed)


def ask_for_scores(club_id: str, needs: Mapping[str, bool]) -> None:
    """Whether players must give these matches' scores from now on. Call this inside `writing`."""
    stored = Match.objects.filter(club=club_id, pk__in=needs).values_list("pk", "needs_scores")
    changed = [pk for pk, needed in stored if needed != needs[pk]]
    if changed:
        Match.objects.filter(pk__in=changed).update(needs_scores=~F("needs_scores"))
        changes.raise_versions(club_id, changed)


def call_off(matches: Iterable[Match], *, actor: Actor) -> None:
    """Remove matches that have no result. One with a record becomes void instead, and keeps its moves."""
    with writing(actor, Role.PLAYER):
        doomed = Match.objects.filter(club=actor.club, pk__in=[match.pk for match in matches])
        if not actor.is_scorer and doomed.exclude(seats__player=actor.player).exists():
            wording.refuse("not-seated")
        if not actor.is_scorer and doomed.filter(on_screen=True).exists():
            wording.refuse("on-screen")
        if doomed.confirmed().exists():
            raise Conflict(
                "has-result", _("A match that has a result can be corrected or voided, not removed.")
            )
        for match in doomed.filter(records__isnull=False).distinct():
            with changing(match, actor, Role.PLAYER) as write:
                counting.void(write, _("Its table was taken back, reseated or cancelled."))
        doomed = doomed.exclude(state=Match.State.VOID)
        changes.raise_versions(actor.club.pk, doomed.values_list("pk", flat=True))
        doomed.delete()


def edit_match(
    match: Match,
    *,
    actor: Actor,
    game: Game | None = None,
    variant: str | None = None,
    day: date | None = None,
    unrated: str | None = None,
    players: Sequence[Player | None] | None = None,
    sides: Sequence[int | None] | None = None,
    roles: Sequence[str] | None = None,
) -> None:
    """Back-date or re-attribute a match, or change whether it is rated. The lists go by seat position."""
    with changing(match, actor, Role.ORGANISER) as write:
        seats = write.loaded.seats
        if any(given is not None and len(given) != len(seats) for given in (players, sides, roles)):
            raise Refusal("bad-seats", _("To change the number of seats, void the match and enter it again."))
        game = game or match.game
        actor.require(Role.ORGANISER, game.club_id)
        seated = [seat.player for seat in seats]
        players = seated if players is None else list(players)
        regrouped = sides is not None and grouped(sides) != write.loaded.sides
        fields: dict[str, Any] = {"game_id": game.pk}
        if game != match.game or variant not in (None, match.variant):
            fields["variant"] = checked_variant(game, variant or "")
        if "variant" in fields or players != seated or regrouped:
            is_in_play = match.on_screen and not write.loaded.result
            if match.scheduled or is_in_play or (match.verified and ("variant" in fields or regrouped)):
                raise Conflict("fixed-match", _("This match's table or record settles what and who played."))
            check_lineups(game, [Lineup(players)], actor, already_seated=seated)
        if day and day != match.date:
            fields["date"] = _checked_date(day, actor.club)

        unrated = match.unrated if unrated is None else unrated
        if sides is not None and regrouped:
            _regroup(write, sides)
            for seat in seats:
                seat.team = ""
            if unrated in (Match.Unrated.TEAMS, Match.Unrated.COOPERATIVE):
                unrated = ""  # the new sides say which
        elif match.unrated == Match.Unrated.COOPERATIVE != unrated:
            _regroup(write, [None] * len(seats))
        moves_its_sides = game != match.game and any(seat.side for seat in seats)
        if moves_its_sides and unrated == Match.Unrated.TEAMS and not match.game.rates_sides:
            unrated = ""  # the reason was the other game's
        if any(teams := [seat.team for seat in seats]):
            # A file's rated match may have teams that are only labels, and stays rated.
            lineup = Lineup(players, teams=teams if match.unrated or moves_its_sides else [])
        else:
            lineup = Lineup(players, sides=[seat.side for seat in seats])
        stated = unrated if unrated != Match.Unrated.ANONYMOUS else ""
        fields["unrated"] = stated or lineup.why_unrated(game)
        if match.on_screen and match.unrated == Match.Unrated.COMPUTER != fields["unrated"]:
            raise Conflict("fixed-match", _("The computer played in this match, so it stays unrated."))
        if not fields["unrated"] and match.is_confirmed and any(seat.rank is None for seat in seats):
            raise Conflict("no-result", _("Give this match a result before it is rated."))

        if players != seated:
            _reseat(write, players)
        _set_fields(write, fields)
        if roles is not None:
            _set_roles(write, [checked_role(game, role) for role in roles])
        follow_labels(write.loaded)
        save_seats(seats)


def void_match(match: Match, reason: str = "", *, actor: Actor) -> None:
    """The match stays on file and counts for nothing."""
    with changing(match, actor, Role.ORGANISER) as write:
        counting.void(write, reason)


def restore_match(match: Match, *, actor: Actor, role: Role = Role.ORGANISER) -> None:
    """An event gives a lower `role` when it brings back a match that it had called off."""
    with changing(match, actor, role) as write:
        if match.state == Match.State.VOID:
            match.state, match.note = Match.State.OPEN, ""  # its result, if it had one, then counts again
            write.log("match.restored")


def require_seat(match: Match, actor: Actor) -> None:
    if not actor.is_scorer and not (actor.player and match.seats.filter(player=actor.player).exists()):
        raise NotAllowed("not-seated", _("Only this match's players, or a scorer, can do that."))


def _why_unrated(by_lineup: str, given: str) -> str:
    """One side is a cooperative match, friendly or not."""
    return given if given and by_lineup != Match.Unrated.COOPERATIVE else by_lineup


def _checked_date(day: date, club: Club) -> date:
    if not date(1900, 1, 1) <= day <= club.today():
        raise Refusal(
            "bad-date", _("A match's date must lie between 1900 and today, not on %(day)s.") % {"day": day}
        )
    return day


def _set_fields(write: MatchWrite, fields: dict[str, Any]) -> None:
    match = write.loaded.match
    if after := {name: value for name, value in fields.items() if getattr(match, name) != value}:
        write.log("match.edited", before={name: getattr(match, name) for name in after}, after=after)
        for name, value in after.items():
            setattr(match, name, value)
        match.save(update_fields=after)


def _reseat(write: MatchWrite, players: Sequence[Player | None]) -> None:
    seats = write.loaded.seats
    before = [seat.player_id for seat in seats]
    write.loaded.match.seats.update(player=None)  # so that two players can change places
    for seat, player in zip(seats, players, strict=True):
        seat.player = player
    write.log("match.edited", before={"players": before}, after={"players": [s.player_id for s in seats]})


def _regroup(write: MatchWrite, sides: Sequence[int | None]) -> None:
    loaded, groups = write.loaded, grouped(sides)
    for results in filter(None, [loaded.result, *(report.results for report in loaded.pending)]):
        if any(len({results[position].rank for position in side}) > 1 for side in groups):
            message = _(
                "Those who play on one side share a place. Correct the result first, or swap the names."
            )
            raise Conflict("split-side", message)
    before = [seat.side for seat in loaded.seats]
    for seat, side in zip(loaded.seats, numbered(groups), strict=True):
        seat.side = side
        if len(groups) > 1 and seat.outcome in (WON, LOST):
            seat.outcome = ""
    write.log("match.edited", before={"sides": before}, after={"sides": numbered(groups)})


def _set_roles(write: MatchWrite, roles: list[str]) -> None:
    seats = write.loaded.seats
    if roles != (before := [seat.role for seat in seats]):
        for seat, role in zip(seats, roles, strict=True):
            seat.role = role
        remember_roles(write.loaded.match.game, roles)
        write.log("match.edited", before={"roles": before}, after={"roles": roles})
