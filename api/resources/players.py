"""Players, their private links, and merging and erasing them."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers

from api.fields import Id, Input, Name, Output, Search
from api.paging import PageQuery
from api.resources.clubs import LinkSerializer
from api.routes import Routes
from api.visibility import find, visible
from clubs import names, search
from clubs.access import Actor, Role, writing
from clubs.errors import Conflict, Refusal
from clubs.models import Link, Player
from clubs.models.base import PUBLISHED
from clubs.services import links, players
from transfer.models import Merge
from transfer.people import erasing, merging
from transfer.people.redacting import Passage

routes = Routes("Players")

PLAYER = "players/<slug:player_id>/"
_BY_NAME = "plain_name", "number", "id"


class PlayerSerializer(Output):
    id = serializers.CharField()
    name = serializers.CharField(source="__str__", help_text="A second Sam is `Sam (2)`.")
    erased = serializers.BooleanField()


class AliasSerializer(Output):
    name = serializers.CharField(source="__str__")


class PlayerQuery(PageQuery):
    q = Search(source="key")
    name = serializers.CharField(required=False, help_text="The whole name, or a former one.")


class PlayerNameSerializer(Input):
    name = Name()


class NewPlayerSerializer(PlayerNameSerializer):
    namesake = serializers.BooleanField(default=False, help_text="A new person, even if the name is taken.")


class PlayerLinkSerializer(LinkSerializer):
    secret = serializers.CharField(help_text="As a bearer token, it acts as this player.")


class MentionSerializer(Output):
    id = serializers.CharField(help_text="It changes if the text does.")
    where = serializers.CharField(help_text="What the text belongs to, such as `penalty`.")
    people = serializers.ListField(child=serializers.CharField(), help_text="Whose it is, if they are few.")
    excerpts = serializers.SerializerMethodField()

    def get_excerpts(self, passage: Passage) -> list[str]:
        return ["".join(excerpt) for excerpt in passage.excerpts]


class ErasureSerializer(Input):
    also = serializers.ListField(
        child=serializers.CharField(), default=list, help_text="The ids of likely mentions that do mean them."
    )


class MergeSerializer(Output):
    id = serializers.CharField()
    duplicate = serializers.CharField(source="alias_id")
    name = serializers.CharField(source="alias", help_text="The duplicate's.")
    into = serializers.CharField(source="into_id")
    created_at = serializers.DateTimeField()


class MergeQuery(PageQuery):
    into = Id(Player, required=False)


class NewMergeSerializer(Input):
    duplicate = Id(Player)
    into = Id(Player)


@routes.get("players/", Role.VISITOR, takes=PlayerQuery, gives=PlayerSerializer)
def list_players(actor: Actor, name: str = "", key: str = "", **filters: Any) -> QuerySet[Player]:
    """By name. `q` also finds a player by an alias. Erased players are left out."""
    if name:
        player = players.find_player(actor.club, name, either_way=False)
        filters["pk"] = player and player.pk
    return search.players(actor.club, key).filter(erased=False, **filters).order_by(*_BY_NAME)


@routes.post("players/", Role.SCORER, takes=NewPlayerSerializer, gives=PlayerSerializer, status=201)
def add_player(actor: Actor, name: str, namesake: bool) -> Player:
    with writing(actor, Role.SCORER):
        if not players.find_player(actor.club, name):
            return players.ensure_players([name], actor=actor)[0]
        if not namesake and players.find_player(actor.club, name, either_way=False):
            message = _("The club already has a “%s”. If this is someone else, set `namesake`.")
            raise Conflict("name-taken", message % name)
        return players.add_namesake(name, actor=actor)


@routes.get(PLAYER, Role.VISITOR, gives=PlayerSerializer)
def get_player(actor: Actor, player: Player) -> Player:
    return player


@routes.patch(PLAYER, Role.ORGANISER, takes=PlayerNameSerializer, gives=PlayerSerializer)
def rename_player(actor: Actor, player: Player, name: str) -> Player:
    """The old name stays as an alias, so that old records and later imports still find the player."""
    players.rename_player(player, name, actor=actor)
    return player


@routes.get(PLAYER + "aliases/", Role.ORGANISER, takes=PageQuery, gives=AliasSerializer)
def list_aliases(actor: Actor, player: Player) -> QuerySet[Player]:
    """Former names and those of merged duplicates, by which records and imports also find the player."""
    return Player.all_objects.filter(PUBLISHED, merged_into=player, erased=False).order_by(*_BY_NAME)


@routes.post(PLAYER + "aliases/part/", Role.ORGANISER, takes=PlayerNameSerializer, gives=PlayerSerializer)
def part_alias(actor: Actor, player: Player, name: str) -> Player:
    """One of the player's aliases becomes a player of its own, with the matches that came under it."""
    for alias in Player.all_objects.filter(PUBLISHED, merged_into=player, erased=False):
        if names.key(str(alias)) == names.key(name):
            merging.part_alias(alias, actor=actor)
            return alias
    raise Refusal("no-alias", _("This player has no alias “%s”.") % name)


@routes.post(PLAYER + "link/", Role.ORGANISER, gives=PlayerLinkSerializer)
def issue_link(actor: Actor, player: Player) -> Link:
    """The player's private link, made if they have none."""
    return links.player_links([player], actor=actor)[0]


@routes.delete(PLAYER + "link/", Role.ORGANISER)
def revoke_link(actor: Actor, player: Player) -> None:
    """Signs out every phone that used it."""
    links.revoke_player_link(player, actor=actor)


@routes.get(PLAYER + "likely-mentions/", Role.ORGANISER, takes=PageQuery, gives=MentionSerializer)
def list_likely_mentions(actor: Actor, player: Player) -> list[Passage]:
    """Texts that may mean this player or someone else. Erasing changes them only if it is told to."""
    return erasing.preview(player, actor=actor).likely


@routes.post(PLAYER + "erase/", Role.ORGANISER, takes=ErasureSerializer, gives=PlayerSerializer)
def erase_player(actor: Actor, player: Player, also: list[str]) -> Player:
    """Their name leaves the database, for good. Their seats stay, so that no other rating changes."""
    erasing.erase_player(player, actor=actor, also=also)
    return find(actor, Player, player.pk)


@routes.get("merges/", Role.ORGANISER, takes=MergeQuery, gives=MergeSerializer)
def list_merges(actor: Actor, **filters: Any) -> QuerySet[Merge]:
    return visible(actor, Merge).filter(**filters).select_related("alias").order_by("-created_at", "id")


@routes.post("merges/", Role.ORGANISER, takes=NewMergeSerializer, gives=MergeSerializer, status=201)
def merge_players(actor: Actor, duplicate: Player, into: Player) -> Merge:
    """All that was the duplicate's becomes the other's. Its name and private link go on working."""
    return merging.merge_players(duplicate, into, actor=actor)


@routes.delete("merges/<slug:merge_id>/", Role.ORGANISER)
def undo_merge(actor: Actor, merge: Merge) -> None:
    merging.undo_merge(merge, actor=actor)
