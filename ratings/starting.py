"""Ratings that players bring from elsewhere, and their federation ids."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import audit, names
from clubs.access import Actor, Role, writing
from clubs.changes import raise_versions
from clubs.errors import Refusal
from clubs.models import Player
from clubs.numbers import in_ascii
from clubs.rosters import Column, Person
from games.models import Game, Match, Seat
from ratings import skill
from ratings.jobs import mark_stale, ratings_topic
from ratings.loading import Position
from ratings.models import StartingRating


class Brought(NamedTuple):
    player: Player
    rating: float | None
    federation_id: str = ""


def checked_rating(rating: float | None) -> float | None:
    """Federations write 0 for someone who has none."""
    if rating and not skill.LOWEST_BROUGHT <= rating <= skill.HIGHEST_BROUGHT:
        message = _("A starting rating lies between %(low)d and %(high)d, and %(rating)g does not.")
        limits = {"low": skill.LOWEST_BROUGHT, "high": skill.HIGHEST_BROUGHT}
        raise Refusal("bad-rating", message % {"rating": rating, **limits})
    return rating or None


def checked_id(federation_id: str) -> str:
    most = StartingRating._meta.get_field("federation_id").max_length or 0
    if len(federation_id := names.tidy(federation_id)) > most:
        raise Refusal("bad-federation-id", _("A federation id has at most %d characters.") % most)
    return federation_id


def _read_rating(cell: str) -> float | None:
    try:
        return checked_rating(skill.read_rating(in_ascii(cell)))
    except ValueError:
        message = _("“%(text)s” is not a rating, such as 1620.")
        raise Refusal("bad-rating", message % {"text": cell[:40]}) from None


_FEDERATIONS = "(?:fide|uscf|ecf|egf|aga|dsb|federation|national|fed)"
RATING = Column(
    "rating",
    gettext_lazy("Rating"),
    rf"(?:(?:{_FEDERATIONS}|start|starting|initial|current|standard|elo)[- ]?)?(?:rating|rtg|elo|dwz|gor)"
    "|(?:start)?wertung(?:szahl)?|cote(?: initiale)?|(?:rating|elo) inicial|(?:初期)?(?:レーティング|レート)",
    read=_read_rating,
    show="{:g}".format,
    bare="[1-3]?[0-9]{3}[A-Z*]?",
)
FEDERATION_ID = Column(
    "federation_id",
    gettext_lazy("Federation id"),
    rf"(?:{_FEDERATIONS}|member|membership)[- ]?(?:id|no|number|code|pin)|licen[cs]e"
    "|verbands-id|numero de licence|licencia|id (?:fide|federativo)|連盟id",
    read=checked_id,
    bare="[1-9][0-9]{4,9}|[0-9]{6}[A-Z]",
)
COLUMNS = RATING, FEDERATION_ID


def set_starting_rating(brought: Brought, game: Game, *, actor: Actor) -> None:
    """It counts from the player's first match of the game, so any that they have played are rated again."""
    with writing(actor, Role.ORGANISER, game.club_id):
        if not actor.club.players.filter(pk=brought.player.pk, erased=False).exists():
            raise Refusal("no-player", _("This player has been merged or erased."))
        checked = Brought(brought.player, checked_rating(brought.rating), checked_id(brought.federation_id))
        _save([checked], game, actor)


def take_from_list(
    players: Sequence[Player], people: Sequence[Person], game: Game, *, actor: Actor, rerate: bool = False
) -> list[Player]:
    """Keep what a pasted list says of these players. An empty cell takes nothing away.

    Without `rerate`, no list moves: it returns those whose rating was passed over, as they have played.
    """
    if not (told := [pair for pair in zip(players, people, strict=True) if _tells(pair[1])]):
        return []
    with writing(actor, Role.ORGANISER if rerate else Role.SCORER, game.club_id):
        stored = {row.player_id: row for row in StartingRating.objects.filter(game=game)}
        seats = Seat.objects.filter(player__in=players, match__in=Match.objects.rated().filter(game=game))
        have_played = set() if rerate else set(seats.values_list("player", flat=True).distinct())
        taken, passed_over = {}, []
        for player, person in told:
            old = stored.get(player.pk) or StartingRating()
            rating = person.details.get(RATING.code, old.rating)
            if rating != old.rating and player.pk in have_played:
                passed_over.append(player)
                rating = old.rating
            federation_id = person.details.get(FEDERATION_ID.code, old.federation_id)
            taken[player.pk] = Brought(player, rating, federation_id)
        _save(list(taken.values()), game, actor)
    return passed_over


def _tells(person: Person) -> bool:
    return any(column.code in person.details for column in COLUMNS)


def _save(wanted: Sequence[Brought], game: Game, actor: Actor) -> None:
    rows = StartingRating.objects.filter(game=game, player__in=[each.player for each in wanted])
    before = {player: values for player, *values in rows.values_list("player", "rating", "federation_id")}
    if not (changed := [each for each in wanted if before.get(each.player.pk, [None, ""]) != [*each[1:]]]):
        return
    StartingRating.all_objects.filter(game=game, player__in=[each.player for each in changed]).delete()
    StartingRating.objects.bulk_create(
        StartingRating(game=game, **each._asdict()) for each in changed if each.rating or each.federation_id
    )
    # The log outlives an erasure, so it does not get the ids.
    audit.log(actor, "ratings.brought", game, after={"players": [each.player.pk for each in changed]})
    rerate(game, [each.player for each in changed if each.rating != before.get(each.player.pk, [None])[0]])


def rerate(game: Game, players: Sequence[Player]) -> None:
    """Call this inside `writing`, when these players' starting ratings have changed."""
    if first := Match.objects.rated().filter(game=game, seats__player__in=players).first():
        mark_stale(game.club_id, [game.pk, None], Position(first.date, first.sequence))
    raise_versions(game.club_id, [ratings_topic(player.pk) for player in players])
