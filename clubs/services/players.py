"""Finding, adding and renaming players."""

import re
from collections.abc import Iterable, Sequence

from django.db.models import Max, QuerySet, TextField, Value
from django.db.models.functions import Replace
from django.utils.translation import gettext as _

from clubs import audit, names
from clubs.access import Actor, Role, writing
from clubs.errors import Conflict, Refusal
from clubs.models import Club, Player
from clubs.models.base import PUBLISHED

_NUMBERED = re.compile(r"(.+) \(([0-9]{1,4})\)")


def checked_name(name: str) -> str:
    name = names.tidy(name)
    if not names.key(name):
        raise Refusal("no-name", _("A name cannot be blank."))
    if len(name) > names.MAX_LENGTH:
        message = _("“%(start)s…” is longer than the %(most)d characters that a name may have.")
        raise Refusal("name-too-long", message % {"start": name[:30], "most": names.MAX_LENGTH})
    return name


def means_guest(name: str) -> bool:
    """Such a name is nobody's. A player stored with one keeps it, and their matches, until renamed."""
    plain = names.plain(name)
    return plain.replace(" ", "") in names.GUEST or plain == names.plain(_("Guest"))


def called_guest(club: Club) -> QuerySet[Player]:
    """The players who were given such a name while that was allowed."""
    return _spelt_as(club, names.GUEST)


def twins_of(club: Club, players: Sequence[Player]) -> QuerySet[Player]:
    """The others whose names differ from one of theirs in accents and spaces at most."""
    words = {player.plain_name.replace(" ", "") for player in players}
    return _spelt_as(club, words).exclude(pk__in=[player.pk for player in players])


def _spelt_as(club: Club, words: Iterable[str]) -> QuerySet[Player]:
    """`words` are plain names without their spaces."""
    unspaced = Replace("plain_name", Value(" "), output_field=TextField())
    return club.players.alias(word=unspaced).filter(word__in=words)


def checked_player_name(name: str) -> str:
    if means_guest(name := checked_name(name)):
        message = _("“%(name)s” stands for any visitor, so it cannot be one player's name. Give their own.")
        raise Refusal("guest-name", message % {"name": name})
    return name


def find_player(club: Club, name: str, *, either_way: bool = True) -> Player | None:
    """By name or alias, in any spelling. "Sam (2)" is the second Sam, and "Reyes, Ana" may be Ana Reyes."""
    key = names.key(name)
    rows = Player.all_objects.filter(PUBLISHED, club=club, erased=False).select_related("merged_into")
    found = rows.filter(name_key=key).first()
    if not found and (numbered := _NUMBERED.fullmatch(key)):
        found = rows.filter(name_key=numbered[1], number=int(numbered[2])).first()
    if not found and either_way and len(key) <= names.MAX_LENGTH:
        found = rows.filter(name_key__in=names.turned(key)).first()
    return (found.merged_into or found) if found else None


def known_names(club: Club) -> set[str]:
    """The keys of all that `find_player` finds."""
    rows = Player.all_objects.filter(PUBLISHED, club=club, erased=False).values_list("name_key", "number")
    return {name for key, number in rows for name in (key, f"{key} ({number})", *names.turned(key))}


def ensure_players(wanted: Iterable[str], *, actor: Actor) -> list[Player]:
    """The player of each name, in order, adding those whom the club lacks."""
    wanted = [checked_player_name(name) for name in wanted]
    with writing(actor, Role.SCORER):
        players, added = [], []
        for name in wanted:
            if not (player := find_player(actor.club, name)):
                player = _adopt_staged(actor.club, name) or Player.objects.create(club=actor.club, name=name)
                added.append(player.pk)
            players.append(player)
        if added:
            audit.log(actor, "player.added", actor.club, after={"players": added})
    return players


def players_called(typed: Iterable[str], *, actor: Actor, add_new: bool = False) -> list[Player | None]:
    """The players of a match as someone typed them. "Guest" is an anonymous guest, and gives `None`."""
    players = []
    for name in typed:
        player = None
        if not means_guest(name) and not (player := find_player(actor.club, name)):
            if not add_new:
                message = _("The club has no player called “%(name)s”. For a visitor, write “Guest”.")
                raise Refusal("no-player", message % {"name": name})
            [player] = ensure_players([name], actor=actor)
        players.append(player)
    return players


def add_namesake(name: str, *, actor: Actor) -> Player:
    """Add a new person even if the name is taken."""
    name = checked_player_name(name)
    with writing(actor, Role.SCORER):
        taken = Player.all_objects.filter(club=actor.club, name_key=names.key(name)).aggregate(
            last=Max("number")
        )
        player = Player.objects.create(club=actor.club, name=name, number=(taken["last"] or 0) + 1)
        audit.log(actor, "player.added", actor.club, after={"players": [player.pk]})
    return player


def rename_player(player: Player, name: str, *, actor: Actor) -> None:
    """The old name stays as an alias, so that old records and later imports still find the player."""
    name = checked_player_name(name)
    with writing(actor, Role.ORGANISER, player.club_id):
        player.refresh_from_db()
        if player.erased:
            raise Conflict("erased", _("An erased player cannot be named again."))
        if names.key(name) == player.name_key:
            audit.save_changes(actor, "player.renamed", player, {"name": name})
            return
        holders = Player.all_objects.filter(club=actor.club, name_key=names.key(name))
        if holders.exclude(merged_into=player).exists():
            message = _("The club already has a “%(name)s”. If they are one person, merge the two.")
            raise Conflict("name-taken", message % {"name": name})
        alias = Player(club=actor.club, name=player.name, number=player.number, merged_into=player)
        # Taking back a former name keeps its row, which an undone merge may need, under a later number.
        if former := holders.filter(number=1).first():
            former.number = holders.aggregate(last=Max("number"))["last"] + 1
            former.save()
        player.name, player.number = name, 1
        player.save()
        alias.save()
        audit.log(actor, "player.renamed", player, before={"name": alias.pk}, after={"name": player.pk})


def _adopt_staged(club: Club, name: str) -> Player | None:
    """A running import may already hold the name; the player then no longer waits for that import."""
    player = Player.all_objects.filter(club=club, name_key=names.key(name), erased=False).first()
    if player:
        player.batch = None
        player.save()
    return player and (player.merged_into or player)
