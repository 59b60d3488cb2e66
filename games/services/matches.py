"""Making, editing and voiding matches. Their results come from `reports`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django.db.models import F
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import Actor, Role, writing
from clubs.errors import Conflict, NotAllowed, Refusal
from clubs.models import Club, Player
from games.models import Game, Match, Report, Seat
from games.services.catalogue import checked_variant
from games.signals import match_changed, results_changed

MOST_SEATS = 100


@dataclass(frozen=True)
class Lineup:
    """Who plays one match. `None` is an anonymous guest."""

    players: Sequence[Player | None]
    in_order_of_play: bool = True
    teams: Sequence[str] = ()
    deal: Mapping[str, str] = field(default_factory=dict)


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
                sequence=sequence, deal=dict(lineup.deal), unrated=unrated or _why_unrated(lineup), **shared
            )
            for lineup, sequence in zip(lineups, take_sequences(actor.club, len(lineups)), strict=True)
        )
        Seat.objects.bulk_create(
            seat for match, lineup in zip(matches, lineups, strict=True) for seat in _seats(match, lineup)
        )
    return matches


def discard_matches(matches: Iterable[Match], *, actor: Actor) -> None:
    """Delete matches that have no result, with any reports. Their records are kept."""
    with writing(actor, Role.PLAYER):
        doomed = Match.objects.filter(club=actor.club, pk__in=[match.pk for match in matches])
        if not actor.is_scorer:
            for match in doomed:
                require_seat(match, actor)
        if doomed.confirmed().exists():
            raise Conflict(
                "has-result", _("A match that has a result can be corrected or voided, not removed.")
            )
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
) -> None:
    """Back-date or re-attribute a match, or change whether it is rated. `players` go by seat position."""
    with changing(match, actor, Role.ORGANISER):
        game = game or match.game
        actor.require(Role.ORGANISER, game.club_id)
        seats = list(match.seats.select_related("player"))
        seated = [seat.player for seat in seats]
        lineup = Lineup(seated if players is None else list(players), teams=[seat.team for seat in seats])
        changes: dict[str, Any] = {"game_id": game.pk}
        if game != match.game or variant not in (None, match.variant):
            changes["variant"] = checked_variant(game, variant or "")
        if "variant" in changes or lineup.players != seated:
            if match.scheduled or (match.verified and "variant" in changes):
                raise Conflict("fixed-match", _("This match's table or record settles what and who played."))
            if len(lineup.players) != len(seats):
                raise Refusal(
                    "bad-seats", _("To change the number of seats, void the match and enter it again.")
                )
            check_lineups(game, [lineup], actor, already_seated=seated)
        if lineup.players != seated:
            _reseat(match, seats, lineup.players, actor)
        unrated = match.unrated if unrated is None else unrated
        changes["unrated"] = (unrated if unrated != Match.Unrated.ANONYMOUS else "") or _why_unrated(lineup)
        if not changes["unrated"] and match.is_confirmed and any(seat.rank is None for seat in seats):
            raise Conflict("no-result", _("Give this match a result before it is rated."))
        if day and day != match.date:
            changes["date"] = _checked_date(day, actor.club)
        audit.save_changes(actor, "match.edited", match, changes)


def void_match(match: Match, reason: str = "", *, actor: Actor) -> None:
    """The match stays on file and counts for nothing."""
    with changing(match, actor, Role.ORGANISER):
        if match.state != Match.State.VOID:
            audit.log(actor, "match.voided", match, before={"state": match.state})
            match.reports.filter(state__in=Report.STANDING).update(state=Report.State.SUPERSEDED)
            match.state, match.disputed, match.note = Match.State.VOID, False, reason or match.note
            match.save()


def restore_match(match: Match, *, actor: Actor) -> None:
    with changing(match, actor, Role.ORGANISER):
        if match.state == Match.State.VOID:
            had_result = match.seats.exclude(rank=None).exists()
            match.state = Match.State.CONFIRMED if had_result else Match.State.OPEN
            match.save()
            audit.log(actor, "match.restored", match)


@contextmanager
def changing(match: Match, actor: Actor, role: Role) -> Iterator[None]:
    """`writing` for one match: read it again first, and afterwards announce what has changed."""
    with writing(actor, role, match.club_id):
        try:
            match.refresh_from_db()
        except Match.DoesNotExist:
            raise Conflict("match-gone", _("This table has been taken back or reseated.")) from None
        match.club = actor.club
        before = _as_rated(match)
        yield
        after = _as_rated(match)
        if before != after:
            for game_id, day in {facts[:2] for facts in (before, after) if facts}:
                results_changed.send(
                    Match, club_id=match.club_id, game_id=game_id, date=day, sequence=match.sequence
                )
        match_changed.send(Match, match=match)


def require_seat(match: Match, actor: Actor) -> None:
    if not actor.is_scorer and not (actor.player and match.seats.filter(player=actor.player).exists()):
        raise NotAllowed("not-seated", _("Only this match's players, or a scorer, can do that."))


def _as_rated(match: Match) -> tuple[Any, ...]:
    """All that the ratings know of a match."""
    if not match.is_confirmed or match.unrated:
        return ()
    return match.game_id, match.date, *match.seats.values_list("player", "number", "rank", "score")


def check_lineups(
    game: Game, lineups: Sequence[Lineup], actor: Actor, already_seated: Sequence[Player | None] = ()
) -> None:
    named = {player for lineup in lineups for player in lineup.players if player}
    current = set(actor.club.players.filter(pk__in=[player.pk for player in named], erased=False))
    if gone := named - current - set(already_seated):
        name = next((str(player) for player in gone if player.club_id == actor.club.pk), _("Someone"))
        raise Refusal("no-player", _("%(name)s is not a player of this club.") % {"name": name})
    counts = game.engine.player_counts if game.engine else range(1, MOST_SEATS + 1)
    for lineup in lineups:
        if len(lineup.players) not in counts:
            allowed = str(counts[0]) if len(counts) == 1 else f"{counts[0]}–{counts[-1]}"
            message = _("%(game)s is for %(allowed)s players, not %(count)d.")
            raise Refusal(
                "bad-seats", message % {"game": game, "allowed": allowed, "count": len(lineup.players)}
            )
        for player, seats in Counter(lineup.players).items():
            if player and seats > 1:
                raise Refusal("seated-twice", _("%(name)s is in two seats of one match.") % {"name": player})
        if not actor.is_scorer and not (actor.player and actor.player in lineup.players):
            raise NotAllowed("not-seated", _("You can enter only matches that you played in."))


def _checked_date(day: date, club: Club) -> date:
    if not date(1900, 1, 1) <= day <= club.today():
        raise Refusal(
            "bad-date", _("A match's date must lie between 1900 and today, not on %(day)s.") % {"day": day}
        )
    return day


def _why_unrated(lineup: Lineup) -> str:
    if len(lineup.players) < 2:
        return Match.Unrated.SOLO
    if any(team and size > 1 for team, size in Counter(lineup.teams).items()):
        return Match.Unrated.TEAMS
    return Match.Unrated.ANONYMOUS if sum(map(bool, lineup.players)) < 2 else ""


def _seats(match: Match, lineup: Lineup) -> Iterator[Seat]:
    for position, player in enumerate(lineup.players):
        number = position + 1 if lineup.in_order_of_play else None
        team = lineup.teams[position] if lineup.teams else ""
        yield Seat(match=match, position=position, player=player, number=number, team=team)


def _reseat(match: Match, seats: list[Seat], players: Sequence[Player | None], actor: Actor) -> None:
    before = [seat.player_id for seat in seats]
    match.seats.update(player=None)  # so that two players can change places
    for seat, player in zip(seats, players, strict=True):
        seat.player = player
    Seat.objects.bulk_update(seats, ["player"])
    audit.log(
        actor,
        "match.edited",
        match,
        before={"players": before},
        after={"players": [s.player_id for s in seats]},
    )
